// A Dataset is a plan. A transformation adds an operator to it, and only an action makes RDDs.
package org.apache.spark.sql

import org.apache.spark.rdd.RDD
import org.apache.spark.sql.types._
import org.apache.spark.storage.StorageLevel

final class Dataset[T](val $frame: Int, val encoder: Encoder[T]) extends Serializable {
  private def $typed(frame: Int): Dataset[T] = new Dataset[T](frame, encoder)
  private def $untyped: Dataset[Any] = this.asInstanceOf[Dataset[Any]]
  def $assigned(variable: String): Unit = $Sql.assigned($frame, variable)

  // The schema.

  def schema: StructType = DataType.$of($Sql.schema($frame)).asInstanceOf[StructType]
  def printSchema(): Unit = println(schema.treeString)
  def printSchema(level: Int): Unit = println(schema.treeString(level))
  def columns: Array[String] = schema.fieldNames
  def dtypes: Array[(String, String)] = schema.fields.map(field => (field.name, field.dataType.toString()))
  def apply(name: String): Column = col(name)
  def col(name: String): Column = { $Sql.checkColumn($frame, name); new Column("of", ($frame, name), Array.$empty[Any]) }
  def colRegex(pattern: String): Column = new Column("regex", ($frame, pattern), Array.$empty[Any])
  def scalar(): Column = new Column("subquery", ($frame, false), Array.$empty[Any])
  def exists(): Column = new Column("subquery", ($frame, true), Array.$empty[Any])
  def isLocal: Boolean = $Plans.isLocal($frame)
  def isStreaming: Boolean = false
  def sameSemantics(other: Dataset[T]): Boolean = $Plans.sameResult($frame, other.$frame)
  def explain(): Unit = explain(false)
  def explain(extended: Boolean): Unit = explain(if (extended) "extended" else "simple")
  def explain(mode: String): Unit = println($Sql.explain($frame, mode, this))
  def sparkSession: SparkSession = SparkSession.$owning($frame)
  def sqlContext: SQLContext = sparkSession.sqlContext
  override def toString(): String = {
    val all = schema.fields
    val more = if (all.length > 3) s" ... ${all.length - 2} more fields" else if (all.length == 3) " ... 1 more field" else ""
    all.take(2).map(field => s"${field.name}: ${field.dataType.simpleString}").mkString("[", ", ", more + "]")
  }

  // Columns.

  def select(columns: Column*): DataFrame = Dataset.$rows($Plans.select($frame, Column.$trees(columns.map(it => it.$over($untyped, value => value)))))
  def select[U](column: TypedColumn[T, U]): Dataset[U] = {
    val one = select(List[Column](column): _*)
    (if (column.encoder.$isFlat) one else one.toDF("value").select("value.*")).as[U](column.encoder)
  }
  def select[U1, U2](a: TypedColumn[T, U1], b: TypedColumn[T, U2]): Dataset[(U1, U2)] = $selectTuple[(U1, U2)](List(a, b))
  def select[U1, U2, U3](a: TypedColumn[T, U1], b: TypedColumn[T, U2], c: TypedColumn[T, U3]): Dataset[(U1, U2, U3)] = $selectTuple[(U1, U2, U3)](List(a, b, c))
  def select[U1, U2, U3, U4](a: TypedColumn[T, U1], b: TypedColumn[T, U2], c: TypedColumn[T, U3], d: TypedColumn[T, U4]): Dataset[(U1, U2, U3, U4)] =
    $selectTuple[(U1, U2, U3, U4)](List(a, b, c, d))
  private def $selectTuple[R](columns: List[TypedColumn[_, _]]): Dataset[R] =
    select((columns: List[Column]): _*).as[R](Encoders.$of[R]("Tuple" + columns.length, columns.map(it => (it.encoder.$anyTag: Any)).toArray))
  def select(first: String, rest: String*): DataFrame = select((first +: rest).map(name => new Column(name)): _*)
  def selectExpr(expressions: String*): DataFrame = select(expressions.map(text => functions.expr(text)): _*)
  def withColumn(name: String, column: Column): DataFrame = Dataset.$rows($Plans.withColumns($frame, Column.$trees(List(column.as(name)))))
  def withColumns(columns: Map[String, Column]): DataFrame = Dataset.$rows($Plans.withColumns($frame, Column.$trees(columns.toList.map(it => it._2.as(it._1)))))
  def withColumnRenamed(existing: String, name: String): DataFrame = Dataset.$rows($Plans.renameColumn($frame, existing, name))
  def withColumnsRenamed(names: Map[String, String]): DataFrame = names.foldLeft(toDF())((frame, it) => frame.withColumnRenamed(it._1, it._2))
  def drop(columns: Any*): DataFrame = Dataset.$rows($Plans.drop($frame, Column.$trees(columns.map(it => Column.$literal(it)))))
  def toDF(): DataFrame = Dataset.$rows($frame)
  def toDF(names: String*): DataFrame = Dataset.$rows(if (names.isEmpty) $frame else $Plans.renameAll($frame, names.toArray))
  def as(alias: String): Dataset[T] = $typed($Plans.alias($frame, alias))
  def alias(alias: String): Dataset[T] = as(alias)
  def as[U](implicit other: Encoder[U]): Dataset[U] = { val typed = new Dataset[U]($frame, other); typed.$objects; typed }
  def to(schema: StructType): DataFrame = Dataset.$rows($Plans.conform($frame, schema.$form))
  def na: DataFrameNaFunctions = new DataFrameNaFunctions(toDF())
  def stat: DataFrameStatFunctions = new DataFrameStatFunctions(toDF())
  def unpivot(ids: Array[Column], values: Array[Column], variableColumnName: String, valueColumnName: String): DataFrame =
    Dataset.$rows($Plans.unpivot($frame, Column.$trees(ids.toList), if (values == null) null else Column.$trees(values.toList), (variableColumnName, valueColumnName)))
  def unpivot(ids: Array[Column], variableColumnName: String, valueColumnName: String): DataFrame = unpivot(ids, null, variableColumnName, valueColumnName)
  def melt(ids: Array[Column], values: Array[Column], variableColumnName: String, valueColumnName: String): DataFrame = unpivot(ids, values, variableColumnName, valueColumnName)
  def melt(ids: Array[Column], variableColumnName: String, valueColumnName: String): DataFrame = unpivot(ids, null, variableColumnName, valueColumnName)

  // Rows.

  def filter(condition: Column): Dataset[T] = $typed($Plans.filter($frame, condition.$tree))
  def filter(condition: String): Dataset[T] = filter(functions.expr(condition))
  def where(condition: Column): Dataset[T] = filter(condition)
  def where(condition: String): Dataset[T] = filter(condition)
  def orderBy(columns: Column*): Dataset[T] = $typed($Plans.sort($frame, Column.$trees(columns), true))
  def orderBy(first: String, rest: String*): Dataset[T] = orderBy((first +: rest).map(name => new Column(name)): _*)
  def sort(columns: Column*): Dataset[T] = $typed($Plans.sort($frame, Column.$trees(columns), true))
  def sort(first: String, rest: String*): Dataset[T] = sort((first +: rest).map(name => new Column(name)): _*)
  def sortWithinPartitions(columns: Column*): Dataset[T] = $typed($Plans.sort($frame, Column.$trees(columns), false))
  def sortWithinPartitions(first: String, rest: String*): Dataset[T] = sortWithinPartitions((first +: rest).map(name => new Column(name)): _*)
  def limit(count: Int): Dataset[T] = $typed($Plans.limit($frame, count))
  def offset(count: Int): Dataset[T] = $typed($Plans.offset($frame, count))
  def distinct(): Dataset[T] = dropDuplicates(List.empty[String])
  def dropDuplicates(): Dataset[T] = distinct()
  def dropDuplicates(first: String, rest: String*): Dataset[T] = dropDuplicates(first +: rest)
  def dropDuplicates(names: Seq[String]): Dataset[T] = $typed($Plans.dropDuplicates($frame, names.toArray))
  def sample(fraction: Double): Dataset[T] = sample(fraction, new java.util.Random().nextLong())
  def sample(fraction: Double, seed: Long): Dataset[T] = sample(false, fraction, seed)
  def sample(withReplacement: Boolean, fraction: Double): Dataset[T] = sample(withReplacement, fraction, new java.util.Random().nextLong())
  def sample(withReplacement: Boolean, fraction: Double, seed: Long): Dataset[T] = $typed($Plans.sample($frame, withReplacement, (0.0, fraction), seed))
  /** Each part draws the same numbers for the same sorted rows, and keeps its own interval. */
  def randomSplit(weights: Array[Double], seed: Long = new java.util.Random().nextLong()): Array[Dataset[T]] = {
    val (sorted, edges) = (sortWithinPartitions("*"), weights.scanLeft(0.0)((edge, weight) => edge + weight / weights.sum))
    Array.tabulate(weights.length)(part => $typed($Plans.sample(sorted.$frame, false, (edges(part), edges(part + 1)), seed)))
  }

  def groupBy(columns: Column*): RelationalGroupedDataset = new RelationalGroupedDataset($untyped, "groupBy", columns.toList, null)
  def groupBy(first: String, rest: String*): RelationalGroupedDataset = groupBy((first +: rest).map(name => new Column(name)): _*)
  def rollup(columns: Column*): RelationalGroupedDataset = new RelationalGroupedDataset($untyped, "rollup", columns.toList, null)
  def rollup(first: String, rest: String*): RelationalGroupedDataset = rollup((first +: rest).map(name => new Column(name)): _*)
  def cube(columns: Column*): RelationalGroupedDataset = new RelationalGroupedDataset($untyped, "cube", columns.toList, null)
  def cube(first: String, rest: String*): RelationalGroupedDataset = cube((first +: rest).map(name => new Column(name)): _*)
  def agg(first: Any, rest: Any*): DataFrame = groupBy().agg(first, rest: _*)
  def describe(names: String*): DataFrame = Dataset.$rows($Plans.summary($frame, names.toArray, Array("count", "mean", "stddev", "min", "max")))
  def summary(statistics: String*): DataFrame =
    Dataset.$rows($Plans.summary($frame, Array.$empty[String], if (statistics.isEmpty) Array("count", "mean", "stddev", "min", "25%", "50%", "75%", "max") else statistics.toArray))

  // Two Datasets.

  /** `on` is a condition, a column's name or several names. */
  def join(right: Dataset[_], on: Any = null, joinType: String = "inner"): DataFrame = Dataset.$rows(on match {
    case name: String => $Plans.joinUsing($frame, right.$frame, joinType, Array(name))
    case names: Seq[_] => $Plans.joinUsing($frame, right.$frame, joinType, names.toArray.asInstanceOf[Array[String]])
    case null => $Plans.join($frame, right.$frame, joinType, null)
    case _ => $Plans.join($frame, right.$frame, joinType, on.asInstanceOf[Column].$tree)
  })
  /** Each side keeps its columns for the condition, and has them once more as one object. */
  def joinWith[U](other: Dataset[U], condition: Column, joinType: String = "inner"): Dataset[(T, U)] = {
    if (joinType.toLowerCase().endsWith("semi") || joinType.toLowerCase().endsWith("anti"))
      throw new AnalysisException(s"[INVALID_JOIN_TYPE_FOR_JOINWITH] Invalid join type in joinWith: ${joinType.toUpperCase()}. SQLSTATE: 42613")
    val pairs = withColumn("$1", $whole).join(other.withColumn("$2", other.$whole), condition, joinType).select(new Column("$1").as("_1"), new Column("$2").as("_2"))
    new Dataset[(T, U)](pairs.$frame, Encoders.$of[(T, U)]("Tuple2", Array[Any](encoder.$anyTag, other.encoder.$anyTag)))
  }
  def $whole: Column = if (encoder.$isFlat) col(s"`${columns(0)}`") else functions.struct("*")
  def crossJoin(right: Dataset[_]): DataFrame = join(right, null, "cross")
  def hint(name: String, parameters: Any*): Dataset[T] =
    $typed($Plans.hint($frame, name, Column.$trees(parameters.map(it => if (it.isInstanceOf[String]) it else Column.$literal(it)))))
  def union(other: Dataset[T]): Dataset[T] = $typed($Plans.union($frame, other.$frame))
  def unionAll(other: Dataset[T]): Dataset[T] = union(other)
  def unionByName(other: Dataset[T], allowMissingColumns: Boolean = false): Dataset[T] = $typed($Plans.unionByName($frame, other.$frame, allowMissingColumns))
  def intersect(other: Dataset[T]): Dataset[T] = $typed($Plans.intersect($frame, other.$frame, false))
  def intersectAll(other: Dataset[T]): Dataset[T] = $typed($Plans.intersect($frame, other.$frame, true))
  def except(other: Dataset[T]): Dataset[T] = $typed($Plans.subtract($frame, other.$frame, false))
  def exceptAll(other: Dataset[T]): Dataset[T] = $typed($Plans.subtract($frame, other.$frame, true))

  // Partitions, caching and names.

  def repartition(arguments: Any*): Dataset[T] = $repartition(arguments, column => column)
  def repartitionByRange(arguments: Any*): Dataset[T] = $repartition(arguments, column => if (column.$tag == "order") column else column.asc)
  private def $repartition(arguments: Seq[Any], key: Column => Column): Dataset[T] = {
    val count = arguments.headOption.filter(it => it.isInstanceOf[Int])
    val keys = arguments.drop(count.size).map(it => key(Column.$named(it)))
    $typed($Plans.repartition($frame, count.orNull, Column.$trees(keys)))
  }
  def coalesce(numPartitions: Int): Dataset[T] = $typed($Plans.coalesce($frame, numPartitions))
  def cache(): Dataset[T] = persist()
  def persist(level: StorageLevel = StorageLevel.MEMORY_AND_DISK): Dataset[T] = { $Sql.setLevel($frame, level.$fields); this }
  def unpersist(blocking: Boolean = false): Dataset[T] = { $Sql.setLevel($frame, null); this }
  def storageLevel: StorageLevel = {
    val level = $Sql.level($frame)
    if (level == null) StorageLevel.NONE else StorageLevel(level._1, level._2, level._3, level._4, level._5)
  }
  def checkpoint(): Dataset[T] = checkpoint(true)
  def checkpoint(eager: Boolean): Dataset[T] = $cut(eager, rows => rows.checkpoint())
  def localCheckpoint(): Dataset[T] = localCheckpoint(true)
  def localCheckpoint(eager: Boolean): Dataset[T] = $cut(eager, rows => { rows.localCheckpoint(); () })
  def localCheckpoint(eager: Boolean, storageLevel: StorageLevel): Dataset[T] = $cut(eager, rows => { rows.persist(storageLevel).localCheckpoint(); () })
  /** The new Dataset's plan is only a scan of the RDD that `mark` has marked. */
  private def $cut(eager: Boolean, mark: RDD[Any] => Unit): Dataset[T] = {
    val rows = $Sql.toRdd($frame, this).$map[Any]("copy", record => record)
    mark(rows)
    if (eager) rows.$dueCheckpoints().foreach(marked => marked.$writeCheckpoint(false))
    $typed($Sql.checkpointed($frame, rows, this))
  }
  def createTempView(name: String): Unit = $Sql.createView(name, $frame, false)
  def createOrReplaceTempView(name: String): Unit = $Sql.createView(name, $frame, true)
  def createGlobalTempView(name: String): Unit = createTempView("global_temp." + name)
  def createOrReplaceGlobalTempView(name: String): Unit = createOrReplaceTempView("global_temp." + name)
  def registerTempTable(name: String): Unit = createOrReplaceTempView(name)
  def transform[U](f: Dataset[T] => Dataset[U]): Dataset[U] = f(this)
  def inputFiles: Array[String] = DataFrameReader.inputFiles($frame).split("\n").filter(path => path.nonEmpty)
  def write: DataFrameWriter[T] = new DataFrameWriter[T](toDF())

  // Functions on objects. The optimizer sees nothing of what they do.

  /** The plan whose columns are the fields of `T`. */
  lazy val $objects: Int = if (encoder.$isRow) $frame else $Plans.asType($frame, encoder.schema.$form, encoder.$tag.$make != null)
  private def $decoder(frame: Int): Any => T = {
    val (known, fields) = (encoder, Dataset.$rows(frame).schema)
    record => known.$decode(record, fields)
  }
  def mapPartitions[U](f: Iterator[T] => Iterator[U])(implicit result: Encoder[U]): Dataset[U] = {
    val input = Dataset.$rows($objects)
    val decode = $decoder(input.$frame)
    val function = $Sql.function(records => f(records.iterator.map(decode)).map(value => result.$encode(value)).toArray, null, ("", "void", true), "OnObjects")
    new Dataset[U]($Plans.mapPartitions(input.$frame, function, (if (result.$isRow && result.$rowSchema == null) schema else result.schema).$form), result)
  }
  def map[U](f: T => U)(implicit result: Encoder[U]): Dataset[U] = mapPartitions[U](values => values.map(f))(result)
  def flatMap[U](f: T => IterableOnce[U])(implicit result: Encoder[U]): Dataset[U] = mapPartitions[U](values => values.flatMap(f))(result)
  def filter(f: T => Boolean): Dataset[T] = filter($apply(value => f(value), BooleanType, true))
  def groupByKey[K](f: T => K)(implicit key: Encoder[K]): KeyValueGroupedDataset[K, T] =
    new KeyValueGroupedDataset[K, T]($untyped, f.asInstanceOf[Any => K], null, key, if (encoder.$isRow) Encoders.row(schema).asInstanceOf[Encoder[T]] else encoder)
  def toJSON: Dataset[String] = select(functions.to_json(functions.struct("*")).as("value")).as[String]
  /** A column that calls `f` on the object in each row. */
  def $apply(f: T => Any, result: DataType, nullable: Boolean): Column = {
    val decode = $objectOfCells
    val function = $Sql.function(cells => $Cells.of(f(decode(cells))), $objectFields, ("", result.$form, nullable), "OnObjects")
    new Column("udf", ("func", function), Column.$trees($objectColumns))
  }
  /** For a function on the objects: its arguments, what they are cast to, and the way from their cells to an object. */
  def $objectColumns: List[Column] =
    if (encoder.$isRow || encoder.$tag.$make == null) List(new Column("*")) else encoder.schema.fieldNames.toList.map(name => new Column(s"`$name`"))
  def $objectFields: Any = Dataset.$rows($objects).schema.fields.map(field => field.copy(nullable = true).$form)
  def $objectOfCells: Array[Any] => T = { val decode = $decoder($objects); cells => decode($Sql.tuple(cells)) }

  // Actions.

  /** The engine's records, for a data source to write. */
  def $rows: RDD[Any] = $Sql.toRdd($frame, null)
  @transient lazy val rdd: RDD[T] = { val input = $objects; $Sql.toRdd(input, null).$map[T]("toObject", $decoder(input)) }
  def collect(): Array[T] = { val input = $objects; $Sql.collect(input, this).map($decoder(input)) }
  def collectAsList(): java.util.List[T] = java.util.Arrays.asList[T](collect(): _*)
  def count(): Long = groupBy().count().collect()(0).getLong(0)
  def take(count: Int): Array[T] = limit(count).collect()
  def takeAsList(count: Int): java.util.List[T] = limit(count).collectAsList()
  def head(count: Int): Array[T] = take(count)
  def head(): T = take(1).headOption.getOrElse(throw new NoSuchElementException("head of empty array"))
  def first(): T = head()
  /** Like `take`, but from the last partition backwards. */
  def tail(count: Int): Array[T] = if (count <= 0) take(count) else {
    val input = $objects
    val records = $Sql.recordsOrRdd(input) match {
      case rdd: RDD[_] => Dataset.$lastOf(rdd.asInstanceOf[RDD[Any]], count)
      case all => all.asInstanceOf[Array[Any]]
    }
    records.takeRight(count).map($decoder(input))
  }
  def isEmpty: Boolean = select().take(1).isEmpty
  def reduce(f: (T, T) => T): T = rdd.reduce(f)
  def foreach(f: T => Unit): Unit = rdd.foreach(f)
  def foreachPartition(f: Iterator[T] => Unit): Unit = rdd.foreachPartition(f)
  def toLocalIterator(): Iterator[T] = rdd.toLocalIterator

  def show(): Unit = show(20)
  def show(truncate: Boolean): Unit = show(20, truncate)
  /** `truncate` is a width, or true for 20. */
  def show(numRows: Int = 20, truncate: Any = true, vertical: Boolean = false): Unit = {
    val count = numRows.max(0).min(Int.MaxValue - 1)
    val width = if (truncate.isInstanceOf[Boolean]) (if (truncate == true) 20 else 0) else truncate.asInstanceOf[Int]
    println($Sql.show($frame, $Sql.collect(limit(count + 1).$frame, null), count, width, vertical))
  }

  def queryExecution: execution.QueryExecution = new execution.QueryExecution($Sql.explain($frame, "extended", this))
  @unsupported("Structured Streaming is left out") def writeStream: Any
}

object Dataset {
  def $rows(frame: Int): DataFrame = new Dataset[Row](frame, new Encoder[Row](null))

  /** Each job tries up to four times as many partitions as have been read. */
  def $lastOf(rdd: RDD[Any], count: Int): Array[Any] = {
    var found: Array[Any] = Array.$empty[Any]
    var left = rdd.getNumPartitions
    while (left > 0 && found.length < count) {
      val scanned = rdd.getNumPartitions - left
      val guess = if (found.isEmpty) left else math.ceil(1.5 * (count - found.length) * scanned / found.length).toInt
      val chosen = (0 until left).reverse.take(guess.min(scanned * 4).max(1))
      for (part <- rdd.sparkContext.runJob(rdd, (records: Iterator[Any]) => records.toArray.takeRight(count), chosen)) found = part ++ found
      left -= chosen.length
    }
    found
  }
}
