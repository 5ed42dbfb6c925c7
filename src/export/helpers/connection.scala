// rddscope's Connection, ConnectionPool and ExternalStore, for a real Spark on one machine.
// The store is a file in the working directory, and holds each row as text.

// A default argument would give it a companion object, which spark-shell would try to ship.
class Connection(handshake: Boolean) {
  def this() = this(true)
  private var open = true
  if (handshake) { Thread.sleep(200); ExternalStore.log("open") }

  def send(record: Any): Unit = write("send", "", record)
  def put(key: Any, value: Any): Unit = write("put", key, (key, value))
  def close(): Unit = open = false
  def isClosed: Boolean = !open

  private def write(operation: String, key: Any, row: Any): Unit = {
    if (!open) throw new IllegalStateException("The connection is closed")
    Thread.sleep(5)
    ExternalStore.log(operation, key, row)
  }
}

object createNewConnection extends Serializable { def apply(): Connection = new Connection }

// spark-shell wraps a pasted object in an instance, and each task gets a copy of that. So the pool
// keeps its state where the whole JVM sees it: a property lists since when each connection is idle.
object ConnectionPool extends Serializable {
  private def change[A](update: List[Long] => (List[Long], A)): A = System.getProperties.synchronized {
    val idle = System.getProperty("rddscope.pool", "").split(",").filter(_.nonEmpty).map(_.toLong).toList
    val (kept, result) = update(idle.filter(_ + 5000 > System.currentTimeMillis))
    System.setProperty("rddscope.pool", kept.mkString(","))
    result
  }

  def getConnection(): Connection = new Connection(handshake = change(idle => (idle.drop(1), idle.isEmpty)))
  def returnConnection(connection: Connection): Unit =
    if (!connection.isClosed) change(idle => (System.currentTimeMillis :: idle, ()))
}

object ExternalStore extends Serializable {
  import java.nio.file.{Files, Path, StandardOpenOption}

  private def file = Path.of(s"external-store-${org.apache.spark.SparkEnv.get.conf.getAppId}.log")
  private def entries: List[Array[String]] =
    if (Files.exists(file)) Files.readString(file).linesIterator.map(_.split("\t", -1).map(java.net.URLDecoder.decode(_, "UTF-8"))).toList
    else Nil

  def log(fields: Any*): Unit = {
    val line = fields.map(field => java.net.URLEncoder.encode("" + field, "UTF-8")).mkString("", "\t", "\n")
    Files.writeString(file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND)
  }

  def rows: List[Any] = {
    val table = scala.collection.mutable.LinkedHashMap[Any, String]()
    for ((entry, index) <- entries.zipWithIndex if entry(0) != "open") table(if (entry(0) == "put") entry(1) else index) = entry(2)
    table.values.toList
  }
  def connectionsOpened: Int = entries.count(_(0) == "open")
}
