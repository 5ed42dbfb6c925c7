// What Jupyter and Databricks give a notebook beside Spark, and what its magic commands call.
package org.apache.spark.shell

import org.apache.spark.sql.{DataFrame, Dataset, SQLContext, SparkSession}

object NotebookSupport {
  private var $started: Long = 0L

  def display[T](rows: Dataset[T]): Unit = rows.show(1000, false)
  def display(value: Any): Unit = value match {
    case items: Array[_] => println(items.mkString("Array(", ", ", ")"))
    case _ => println(value)
  }
  implicit def Displayable[T](rows: Dataset[T]): $Displayable[T] = new $Displayable[T](rows)

  def displayHTML(html: String): Unit = $unsupported("displayHTML")
  @unsupported("it needs a Databricks workspace") def dbutils: Any
  lazy val sqlContext: SQLContext = SparkSession.active.sqlContext
  def table(name: String): DataFrame = SparkSession.active.table(name)
  /** As the Almond kernel calls it. */
  val NotebookSparkSession = SparkSession

  def execute(statement: String): Unit = SparkSession.active.sql(statement)
  def sql(statement: String): Unit = {
    val rows = SparkSession.active.sql(statement)
    if (rows.columns.nonEmpty) display(rows)
  }

  def startClock(): Unit = $started = System.nanoTime()
  def printTime(): Unit = {
    val millis = (System.nanoTime() - $started) / 1000000L
    val shown = if (millis < 1000L) s"$millis ms" else "%.2f s".format(millis / 1000.0)
    println(s"Wall time: $shown (modelled)")
  }

  def passOver(): Unit = org.apache.spark.$Hints.give("PipPassedOver")
  def refuse(construct: String): Unit = $unsupported(construct)
}

final class $Displayable[T](rows: Dataset[T]) {
  def display(): Unit = NotebookSupport.display(rows)
}
