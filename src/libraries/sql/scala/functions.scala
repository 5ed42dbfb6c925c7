// `org.apache.spark.sql.functions`. Here are those that are more than a call of one of SQL's.
// `functions/wrappers.rs` writes the others, as `$BuiltInFunctions`.
package org.apache.spark.sql

import scala.reflect.TypeTag

object functions extends $Functions

trait $Functions extends $UserFunctions with $BuiltInFunctions {
  private def $distinct(name: String, columns: Seq[Any]): Column = new Column("distinct", name, Column.$trees(columns))

  def col(name: String): Column = new Column(name)
  def column(name: String): Column = new Column(name)
  def lit(value: Any): Column = Column.$literal(value)
  def typedLit[T](value: T)(implicit tag: TypeTag[T]): Column = Column.$typedLiteral(value, tag.asInstanceOf[TypeTag[Any]])
  def typedlit[T](value: T)(implicit tag: TypeTag[T]): Column = typedLit[T](value)(tag)
  def expr(text: String): Column = { val parsed = new Column("sql", text, Array.$empty[Any]); parsed.toString(); parsed }
  def broadcast[T](data: Dataset[T]): Dataset[T] = data.hint("broadcast")
  def call_function(name: String, columns: Column*): Column = Column.$call(name, columns)
  def call_udf(name: String, columns: Column*): Column = Column.$call(name, columns)
  def callUDF(name: String, columns: Column*): Column = Column.$call(name, columns)

  def asc(name: String): Column = col(name).asc
  def desc(name: String): Column = col(name).desc
  def asc_nulls_first(name: String): Column = col(name).asc_nulls_first
  def asc_nulls_last(name: String): Column = col(name).asc_nulls_last
  def desc_nulls_first(name: String): Column = col(name).desc_nulls_first
  def desc_nulls_last(name: String): Column = col(name).desc_nulls_last

  def count(column: Column): Column = Column.$of("count", column)
  def count(name: String): TypedColumn[Any, Long] = count(col(name)).as[Long](Encoders.scalaLong)
  def countDistinct(columns: Any*): Column = $distinct("count", columns)
  def count_distinct(columns: Any*): Column = $distinct("count", columns)
  def sumDistinct(columns: Any*): Column = $distinct("sum", columns)
  def sum_distinct(columns: Any*): Column = $distinct("sum", columns)

  def when(condition: Column, value: Any): Column = Column.$of("when", condition, value)
  def make_timestamp(parts: Column*): Column = Column.$call("make_timestamp", parts)
  def not(column: Column): Column = Column.$of("not", column)
  def map(columns: Column*): Column = Column.$call("map", columns)
  def log(column: Any): Column = Column.$of("ln", Column.$operand(column))
  def log(base: Double, column: Any): Column = Column.$of("log", base, Column.$operand(column))
  def trim(column: Column): Column = Column.$of("trim", column)
  def ltrim(column: Column): Column = Column.$of("ltrim", column)
  def rtrim(column: Column): Column = Column.$of("rtrim", column)
  def trim(column: Column, characters: Any): Column = Column.$of("trim", characters, column)
  def ltrim(column: Column, characters: Any): Column = Column.$of("ltrim", characters, column)
  def rtrim(column: Column, characters: Any): Column = Column.$of("rtrim", characters, column)

  /** The seed belongs to the Column, so each use of it draws the same numbers. */
  def rand(seed: Long = new java.util.Random().nextLong()): Column = Column.$of("rand", seed)
  def randn(seed: Long = new java.util.Random().nextLong()): Column = Column.$of("randn", seed)
}
