// Seeded changes to collections that are large enough to share or move their parts.
import scala.collection.immutable.{TreeMap, TreeSet}
import scala.collection.mutable
val random = new scala.util.Random(1)

var vector = Vector.range(0, 1100)
var versions = List(vector)
for (i <- 1 to 1500) {
  vector = random.nextInt(9) match {
    case 0 | 1 => vector :+ i
    case 2 | 3 => i +: vector
    case 4 => vector.updated(random.nextInt(vector.length), -i)
    case 5 => vector.tail
    case 6 => vector.init
    case 7 => vector ++ List(i, i)
    case _ => vector.slice(1, vector.length - 1)
  }
  if (i % 300 == 0) versions ::= vector
}
versions.foreach(v => println(s"${v.length} ${v.head} ${v(v.length / 2)} ${v.last} ${v.hashCode}"))
println((vector.take(3), vector.takeRight(3), vector.drop(5000), vector.slice(-2, 2), vector.dropRight(40).size))
println((1 to 70).foldLeft(Vector.empty[Int])((v, i) => i +: v))
println(scala.util.Try(vector.updated(vector.length, 0)).isFailure)
println(sc.parallelize(Seq(vector), 1).map(v => (v :+ 1).sum).first())

var sorted = TreeMap.empty[Int, Int]
val changing = mutable.TreeMap.empty[Int, Int]
val linked = mutable.LinkedHashMap.empty[Int, Int]
for (i <- 1 to 1500) {
  val key = random.nextInt(300)
  if (random.nextInt(3) > 0) { sorted += key -> i; changing(key) = i; linked(key) = i }
  else { sorted -= key; changing -= key; linked -= key }
  if (i % 50 == 0) { sorted = sorted.tail; linked -= linked.head._1; linked -= linked.last._1 }
}
println((sorted.size, sorted.head, sorted.last, sorted.range(100, 110), sorted.toList.hashCode))
println((changing.size, changing.firstKey, changing.take(3), changing.toList.hashCode))
println((linked.size, linked.head, linked.last, linked.toList.hashCode))
println(TreeMap("b" -> 1, "a" -> 2, "b" -> 3))
val numbers = TreeSet(5, 1, 9, 7, 3)
println((numbers.tail, numbers.drop(2), numbers.min, numbers.max(Ordering[Int].reverse), numbers.rangeFrom(4), numbers - 5))

val queue = mutable.ArrayDeque.empty[Int]
val buffer = mutable.ListBuffer.empty[Int]
for (i <- 1 to 900) random.nextInt(7) match {
  case 0 | 1 => queue.prepend(i); i +=: buffer
  case 2 => queue += i; buffer += i
  case 3 if queue.nonEmpty => queue.removeHead(); buffer.remove(0)
  case 4 if queue.nonEmpty => queue(queue.length / 2) = -i; buffer.insert(buffer.length / 2, -i)
  case 5 if i % 10 == 0 => queue.filterInPlace(_ % 7 != 0); buffer ++= buffer.take(2)
  case _ =>
}
println((queue.length, queue.headOption, queue.toList.hashCode, buffer.length, buffer.toList.hashCode))

var work = (1 to 40).toSet
var order = List.empty[Int]
while (work.nonEmpty) { order ::= work.head; work = work.tail -- Set(order.head * 2) }
println(order)

val text = "aé数😀" * 200
println((text.length, text.charAt(703).toInt, text.charAt(704).toInt, text.substring(500, 505), text.indexOf("数", 604), text.lastIndexOf("é")))
println((text.startsWith("é", 901), text.indexWhere(_ == 'a', 17), List(1, 1, 2, 1).dropWhile(_ == 1)))
