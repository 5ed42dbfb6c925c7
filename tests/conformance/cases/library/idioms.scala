// Everyday ways of using collections.
// compare: output
def show(value: => Any): Unit = println(try value catch { case e: Exception => e })
import scala.collection.mutable
import scala.collection.immutable.{HashMap, ListMap, TreeMap}
val words = Array("to", "be", "or", "not", "to", "be")
show((words.groupBy(identity).view.mapValues(_.length).toMap, words.groupBy(_.length).mapValues(_.size).toList, words.toList.groupBy(_.head).map(g => g._1 -> g._2.size)))
show(words.foldLeft(Map.empty[String, Int].withDefaultValue(0))((m, w) => m.updated(w, m(w) + 1)))
show(words.foldLeft(Map[String, Int]())((m, w) => m + (w -> (m.getOrElse(w, 0) + 1))).toSeq.sortWith(_._2 > _._2))
show(ListMap(words.distinct.map(w => w -> w.length).sortBy(-_._2).toSeq: _*))
show((TreeMap(words.zipWithIndex.toSeq: _*), HashMap(1 -> 2), words.map(_.length).sum.toDouble / words.length, words.maxBy(_.length), words.sorted.mkString("<", " ", ">")))
show((words.zipWithIndex.filter(_._2 % 2 == 0).map(_._1).toList, words.indices.map(words(_).head), words.lastOption, words.lift(1), words.contains("or"), words.indexOf("be"), words.reverse.head))
show((words.flatMap(_.toList).distinct.mkString, words.flatten.length, words.map(_.toCharArray).flatMap(x => x).size, words.slice(1, 3).toList, words.splitAt(2)._2.length, words.zip(1 to 2).toMap))
show((words.map(Option(_)).flatten.length, words.collect { case "be" => 1 }.sum, words.sliding(2).map(_.mkString).toList, words.count(Set("to", "or")), words.exists(_.isEmpty)))
show((for ((k, v) <- Map(1 -> "a", 2 -> "b") if k > 1) yield v, for ((k, v) <- Map(1 -> "a")) yield (v, k), for (s <- Set(1, 2); t <- Set(1, 2)) yield s + t, for (c <- "ab") yield c.toUpper))
show((Map(1 -> List(1)).flatMap { case (k, vs) => vs.map(v => k + v) }, Map(1 -> 2).collect { case (k, v) if v > 1 => v -> k }, Map(1 -> 2).keys.toList, Map(1 -> 2).exists(_._2 == 2), Map(1 -> 2, 3 -> 4).foldLeft(0)(_ + _._2)))
show((Map("a" -> 1).values.max, Map("a" -> 1).keySet + "b", Map("a" -> 1).keys.map(_ * 2), Map("a" -> 1).head, Map("a" -> 1).toArray.length, Map("a" -> 1).get("a").contains(1), Map("a" -> 1).filterNot(_._2 > 0)))
show((Seq(1, 2) ++ Some(3), Some(1) ++ Some(2), Seq(Some(1), None).flatten.sum, Option(2).map(_ * 2).filter(_ > 1).getOrElse(0), Option("a").mkString, Some(1).size, Option(1).forall(_ > 0), Some(3).fold(0)(_ + 1)))
show((List(1.5, 2.5).sum / 2, List(1, 2).map(_.toDouble).max, Seq(1L, 2L).min, List("a").map(_.length).product, List((1, "b"), (1, "a")).min, List(true, false).sorted, List('b', 'a').sorted))
show((List(1, 2, 3).reduceOption(_ + _), List(1, 2, 3).fold(0)(_ + _), List(1, 2).zip("ab"), List(1, 2).contains(2L), List(3, 1).sortBy(n => (n % 2, -n)), List("b", "A").sortBy(_.toLowerCase)(Ordering[String].reverse)))
show((Iterator(1, 2, 3).drop(1).next(), Iterator("a").zipWithIndex.toList, Iterator(1, 2).size, Iterator(1, 2).toArray.length, Iterator(1, 2).flatMap(n => Seq(n, n)).mkString, Iterator(3, 4).max, Iterator.continually(1).take(2).sum, Iterator(1, 2, 3).sliding(2).withPartial(false).size))
val counter = new Iterator[Int] { var n = 0; def hasNext = n < 3; def next() = { n += 1; n } }
show(counter.map(_ * 2).toList)
val nested = mutable.Map.empty[String, mutable.Map[String, Int]]
for (w <- words) nested.getOrElseUpdate(w.take(1), mutable.Map().withDefaultValue(0))(w) += 1
show(nested)
val builder = List.newBuilder[Int]
for (n <- 1 to 2) builder += n
show((builder.result(), mutable.ArrayBuffer.fill(2)(0), mutable.ArrayBuffer.empty[Int].isEmpty, mutable.HashMap(1 -> 2).map { case (k, v) => (k, v + 1) }, mutable.Set(1) ++ Set(2), mutable.Map(1 -> 1) ++= List(2 -> 2)))
var set = Set.empty[Int]
var list = List[Int]()
var vector = Vector[Int]()
for (n <- 1 to 3) { set += n; list ::= n; vector :+= n }
show((set, list, vector, list.last, list.zipWithIndex.map { case (n, i) => n * i }))
show((Array(1, 2).getClass.getSimpleName, Array("a").getClass.getSimpleName, (1, 2).getClass.getSimpleName.take(6), 1.5.toString.length, 1234567.891.toLong, (10.0 / 3).round, 1e-4, 100L.toString, 'a'.toInt.toString))
show(("a,b".split(",") match { case Array(a, b) => b + a }, "a b".split(" ").head, "Ab".head.isUpper, "ab".last, "a".nonEmpty, "abc".slice(1, 9), "abc".tail.init, "a-b".split("-").last, "aab".distinct, "abc".exists(_ == 'b'), "abc".grouped(2).toList, "ab".zip("cd"), "ab".toCharArray.map(_.toInt).sum))
show(("x".padTo(3, '-').reverse, "%-4s|".format("a") * 2, "Hello".filterNot("lo".contains(_)), "a1".forall(_.isLetterOrDigit), "a".concat("b"), "ab".foldLeft(0)(_ + _), "ab".mkString("-"), "AB".toLowerCase.capitalize))
show((BigDecimal("0.0") to BigDecimal("0.2") by BigDecimal("0.1")).toList)
show((scala.util.hashing.MurmurHash3.stringHash("spark"), Integer.valueOf(3), Integer.MAX_VALUE, java.lang.Double.parseDouble("2"), Long.MaxValue.toDouble, java.util.Objects.hash("a", "b")))
