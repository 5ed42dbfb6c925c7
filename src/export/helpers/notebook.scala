// What a notebook's cells call in place of `display` and the magic commands.
// A closure that reads another cell's variable takes this along, as the shell wraps them together.
object NotebookSupport extends Serializable {
  import org.apache.spark.sql.{DataFrame, Dataset, SQLContext, SparkSession}

  private var started: Long = 0L

  def display(value: Any): Unit = value match {
    case rows: Dataset[_] => rows.show(1000, false)
    case _ => println(scala.runtime.ScalaRunTime.stringOf(value))
  }
  implicit class Displayable(rows: Dataset[_]) {
    def display(): Unit = NotebookSupport.display(rows)
  }

  def displayHTML(html: String): Unit = println(html)
  def dbutils: Nothing = refuse("dbutils")
  @transient lazy val sqlContext: SQLContext = SparkSession.active.sqlContext
  def table(name: String): DataFrame = SparkSession.active.table(name)
  @transient lazy val NotebookSparkSession = SparkSession

  def execute(statement: String): Unit = SparkSession.active.sql(statement)
  def sql(statement: String): Unit = {
    val rows = SparkSession.active.sql(statement)
    if (rows.columns.nonEmpty) display(rows)
  }

  def startClock(): Unit = started = System.nanoTime()
  def printTime(): Unit = println(f"Wall time: ${(System.nanoTime() - started) / 1e9}%.2f s")

  /** A line that installed packages. */
  def passOver(): Unit = ()
  def refuse(construct: String): Nothing = sys.error(s"$construct needs a notebook server")
}
