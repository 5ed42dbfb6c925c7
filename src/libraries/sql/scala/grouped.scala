// What `groupBy` and `na` give.
package org.apache.spark.sql

/** `pivoted` is null, or a column and its values. */
final class RelationalGroupedDataset(frame: Dataset[Any], kind: String, keys: List[Any], pivoted: (Any, Array[Any])) {
  private def $groups: Any = (frame.$frame, kind, Column.$trees(keys), pivoted)
  private def $of(function: String, names: Seq[String]): DataFrame = Dataset.$rows($Plans.aggregateNumbers($groups, function, names.toArray))

  /** Each is a column, a pair of a column's name and a function's, or a map of such pairs. */
  def agg(first: Any, rest: Any*): DataFrame = Dataset.$rows($Plans.aggregate($groups, Column.$trees((first :: rest.toList).flatMap(it => $columns(it)))))
  private def $columns(aggregate: Any): List[Column] = aggregate match {
    case column: Column => List(column.$over(frame, value => value))
    case (name: String, function: String) => List(Column.$call(Map("mean" -> "avg", "average" -> "avg", "std" -> "stddev", "size" -> "count").getOrElse(function.toLowerCase(), function), List(new Column(name))))
    case _ => aggregate.asInstanceOf[Iterable[Any]].toList.flatMap(it => $columns(it))
  }

  def count(): DataFrame = agg(functions.count(functions.lit(1)).as("count"))
  def sum(names: String*): DataFrame = $of("sum", names)
  def avg(names: String*): DataFrame = $of("avg", names)
  def mean(names: String*): DataFrame = $of("avg", names)
  def min(names: String*): DataFrame = $of("min", names)
  def max(names: String*): DataFrame = $of("max", names)

  /** Without the values, a job finds them. */
  def pivot(column: Any): RelationalGroupedDataset =
    pivot(column, frame.select(Column.$named(column)).distinct().limit(10000).orderBy("*").collect().toList.map(row => row.get(0)))
  def pivot(column: Any, values: Seq[Any]): RelationalGroupedDataset =
    new RelationalGroupedDataset(frame, kind, keys, (Column.$named(column).$tree, Column.$trees(values.map(it => Column.$literal(it)))))
}

final class DataFrameNaFunctions(frame: DataFrame) {
  def drop(): DataFrame = drop("any")
  def drop(how: String): DataFrame = drop(how, Nil)
  def drop(minNonNulls: Int): DataFrame = drop(minNonNulls, Nil)
  def drop(names: Seq[String]): DataFrame = drop("any", names)
  def drop(minNonNulls: Int, names: Seq[String]): DataFrame = Dataset.$rows($Plans.dropNulls(frame.$frame, names.toArray, minNonNulls))
  def drop(how: String, names: Seq[String]): DataFrame = how.toLowerCase() match {
    case "any" => Dataset.$rows($Plans.dropNulls(frame.$frame, names.toArray, null))
    case "all" => drop(1, names)
    case _ => throw new IllegalArgumentException(s"how ($how) must be 'any' or 'all'")
  }

  def fill(value: Any, names: Seq[String] = Nil): DataFrame = value match {
    case values: scala.collection.Map[_, _] => Dataset.$rows($Plans.fillEach(frame.$frame, Column.$trees(values.toList.map(it => Column.$literal(it._2).as(it._1.toString())))))
    case _ => Dataset.$rows($Plans.fill(frame.$frame, names.toArray, Column.$literal(value).$tree))
  }

  def replace(names: Any, replacement: scala.collection.Map[_, _]): DataFrame = {
    val chosen = if (names == "*") Nil else if (names.isInstanceOf[String]) List(names) else names.asInstanceOf[Seq[Any]]
    val pairs = replacement.toList.map(it => (Column.$literal(it._1).$tree, Column.$literal(it._2).$tree))
    Dataset.$rows($Plans.replace(frame.$frame, chosen.toArray.asInstanceOf[Array[String]], pairs.toArray))
  }
}
