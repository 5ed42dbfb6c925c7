// Parse log lines into options, and count the ones that fail.
// chaos: skip
case class Request(hour: Int, level: String, path: String, status: Int, bytes: Long)
object Request extends Serializable {
  private val Line = """^\S+ (\d\d):\S+ (\w+) \w+ \w+ (\S+) (\d{3}) (\d+)$""".r
  def parse(line: String): Option[Request] = line match {
    case Line(hour, level, path, status, bytes) => Some(Request(hour.toInt, level, path, status.toInt, bytes.toLong))
    case _ => None
  }
}
val bad = sc.longAccumulator("bad lines")
val requests = sc.textFile("data/rdd-server.log").flatMap { line =>
  val parsed = Request.parse(line)
  if (parsed.isEmpty) bad.add(1)
  parsed
}.cache()
val sizes = requests.map(_.bytes)
println("Average %d, least %d, most %d".format(sizes.reduce(_ + _) / sizes.count, sizes.min, sizes.max))
println(requests.map(_.status).countByValue().toSeq.sorted)
println(s"${bad.value} bad")
