// The way from a Dataset to the engine in `src/libraries/sql`. A Dataset holds only the number of its plan.
package org.apache.spark.sql {
  import org.apache.spark._
  import org.apache.spark.rdd.RDD

  object $Sql {
    @native("sql.local") def local(records: Array[Any], schema: Any, infersNulls: Boolean): Int
    @native("sql.rdd") def ofRdd(records: RDD[Any], origin: Any, schema: Any): Int
    @native("sql.checkpointed") def checkpointed(frame: Int, records: RDD[Any], owner: Any): Int
    @native("sql.range") def range(start: Long, end: Long, step: Long, slices: Any): Int
    @native("sql.query") def query(text: String): Int
    @native("sql.table") def table(name: String): Int

    @native("sql.assigned") def assigned(frame: Int, variable: String): Unit
    @native("sql.create_view") def createView(name: String, frame: Int, replace: Boolean): Unit
    @native("sql.drop_view") def dropView(name: String): Boolean
    @native("sql.set_level") def setLevel(frame: Int, level: Array[Any]): Unit
    @native("sql.level") def level(frame: Int): (Boolean, Boolean, Boolean, Boolean, Int)
    @native("sql.uncache_table") def uncacheTable(frame: Int): Unit
    @native("sql.refresh_by_path") def refreshByPath(path: String): Unit
    @native("sql.clear_cache") def clearCache(): Unit
    @native("sql.setting") def setting(key: String): String
    @native("sql.all_settings") def allSettings(): Array[(String, String)]
    @native("sql.default_setting") def defaultSetting(key: String): String
    @native("sql.configure") def configure(settings: Array[(String, String)]): Unit
    @native("sql.change_setting") def changeSetting(key: String, value: String): Unit
    @native("sql.new_session") def newSession(): Int
    @native("sql.use_session") def useSession(session: Int): Unit
    @native("sql.session_of") def sessionOf(frame: Int): Int
    @native("sql.set_parallelism") def setParallelism(partitions: Int): Unit

    @native("sql.column") def checkColumn(frame: Int, name: String): Unit
    @native("sql.with_parameters") def withParameters(text: String, values: Array[Any]): String
    @native("sql.heading") def heading(column: Any): String
    @native("sql.function") def function(f: Array[Any] => Any, inputs: Any, result: Any, kind: String): Int
    @native("sql.schema") def schema(frame: Int): Any
    @native("sql.parse_type") def parseType(text: String): Any
    @native("sql.type_text") def typeText(dataType: Any, style: String): String
    @native("sql.tuple") def tuple(cells: Array[Any]): Any
    @native("sql.refuse") def refuse(construct: String): Nothing
    @native("sql.cells") def cells(record: Any): Array[Any]

    @native("sql.show") def show(frame: Int, records: Array[Any], limit: Int, truncate: Int, vertical: Boolean): String
    @native("sql.explain") def explain(frame: Int, mode: String, owner: Any): String
    /** With a Dataset as its `owner`, a plan is kept for that Dataset's next action. */
    @native("sql.start") def start(frame: Int, collects: Boolean, owner: Any): Int
    @native("sql.start_tail") def startTail(frame: Int): Int
    def recordsOrRdd(frame: Int): Any = $Procedures.run(startTail(frame))
    def collect(frame: Int, owner: Any): Array[Any] = $Procedures.run(start(frame, true, owner)).asInstanceOf[Array[Any]]
    def toRdd(frame: Int, owner: Any): RDD[Any] = $Procedures.run(start(frame, false, owner)).asInstanceOf[RDD[Any]]
  }

  /** The transformations of `natives/frames.rs`. A column is a Column's `$tree`. */
  object $Plans {
    @native("sql.select") def select(input: Int, columns: Array[Any]): Int
    @native("sql.with_columns") def withColumns(input: Int, columns: Array[Any]): Int
    @native("sql.rename_column") def renameColumn(input: Int, existing: String, name: String): Int
    @native("sql.rename_all") def renameAll(input: Int, names: Array[String]): Int
    @native("sql.drop") def drop(input: Int, columns: Array[Any]): Int
    @native("sql.alias") def alias(input: Int, name: String): Int
    @native("sql.as_type") def asType(input: Int, schema: Any, byName: Boolean): Int
    @native("sql.map_partitions") def mapPartitions(input: Int, function: Int, schema: Any): Int
    @native("sql.filter") def filter(input: Int, condition: Any): Int
    @native("sql.sort") def sort(input: Int, keys: Array[Any], global: Boolean): Int
    @native("sql.limit") def limit(input: Int, count: Int): Int
    @native("sql.offset") def offset(input: Int, count: Int): Int
    @native("sql.drop_duplicates") def dropDuplicates(input: Int, names: Array[String]): Int
    @native("sql.sample") def sample(input: Int, withReplacement: Boolean, bounds: (Double, Double), seed: Long): Int
    @native("sql.fill") def fill(input: Int, names: Array[String], value: Any): Int
    @native("sql.fill_each") def fillEach(input: Int, values: Array[Any]): Int
    @native("sql.replace") def replace(input: Int, names: Array[String], pairs: Array[(Any, Any)]): Int
    @native("sql.drop_nulls") def dropNulls(input: Int, names: Array[String], least: Any): Int
    @native("sql.summary") def summary(input: Int, names: Array[String], statistics: Array[String]): Int
    @native("sql.unpivot") def unpivot(input: Int, ids: Array[Any], values: Array[Any], names: (String, String)): Int
    @native("sql.conform") def conform(input: Int, schema: Any): Int
    @native("sql.relation") def relation(input: Int, function: String, names: Array[String]): Int
    @native("sql.quantiles") def quantiles(input: Int, names: Array[String], shares: Array[Double], error: Double): Int
    @native("sql.frequent_items") def frequentItems(input: Int, names: Array[String], support: Double): Int
    @native("sql.cross_keys") def crossKeys(input: Int, first: String, second: String): Int
    @native("sql.is_local") def isLocal(input: Int): Boolean
    @native("sql.same_result") def sameResult(first: Int, second: Int): Boolean
    @native("sql.aggregate") def aggregate(groups: Any, aggregates: Array[Any]): Int
    @native("sql.aggregate_numbers") def aggregateNumbers(groups: Any, function: String, names: Array[String]): Int
    @native("sql.join") def join(left: Int, right: Int, joinType: String, condition: Any): Int
    @native("sql.join_using") def joinUsing(left: Int, right: Int, joinType: String, names: Array[String]): Int
    @native("sql.union") def union(left: Int, right: Int): Int
    @native("sql.union_by_name") def unionByName(left: Int, right: Int, allowsMissing: Boolean): Int
    @native("sql.intersect") def intersect(left: Int, right: Int, all: Boolean): Int
    @native("sql.subtract") def subtract(left: Int, right: Int, all: Boolean): Int
    @native("sql.hint") def hint(input: Int, name: String, parameters: Array[Any]): Int
    @native("sql.repartition") def repartition(input: Int, count: Any, keys: Array[Any]): Int
    @native("sql.coalesce") def coalesce(input: Int, count: Int): Int
  }

  @native class AnalysisException(message: Any = null) extends Exception(message) with SparkThrowable {
    def getSimpleMessage: String = getMessage()
  }
}

package org.apache.spark.sql.catalyst.parser {
  @native class ParseException(message: Any = null) extends org.apache.spark.sql.AnalysisException(message)
}

package org.apache.spark {
  @native class SparkArithmeticException(message: Any = null) extends ArithmeticException(message) with SparkThrowable
  @native class SparkArrayIndexOutOfBoundsException(message: Any = null) extends ArrayIndexOutOfBoundsException(message) with SparkThrowable
  @native class SparkClassNotFoundException(message: Any = null) extends Exception(message) with SparkThrowable
  @native class SparkDateTimeException(message: String = null) extends java.time.DateTimeException(message) with SparkThrowable
  @native class SparkIllegalArgumentException(message: Any = null) extends IllegalArgumentException(message) with SparkThrowable
  @native class SparkNumberFormatException(message: Any = null) extends NumberFormatException(message) with SparkThrowable
  @native class SparkUpgradeException(message: Any = null) extends RuntimeException(message) with SparkThrowable
  @native class SparkRuntimeException(message: Any = null) extends RuntimeException(message) with SparkThrowable
}

package org.apache.spark.rdd {
  @native final class FileScanRDD[T] private (number: Int) extends $BuiltInRDD[T](number)
  @native final class SQLPartitioningAwareUnionRDD[T] private (number: Int) extends $BuiltInRDD[T](number)
  @native final class ShuffledRowRDD[T] private (number: Int) extends $BuiltInRDD[T](number)
}
