// Maps and sets print in the order of their hash tries and tables.
// compare: output
def show(value: => Any): Unit = println(try value catch { case e: Exception => e })
import scala.collection.mutable
import scala.collection.immutable.{ListMap, SortedMap, TreeSet}
val words = "the quick brown fox jumps over a lazy dog and runs far away from home today".split(" ").toList
val small = Map("b" -> 2, "a" -> 1)
val big = words.zipWithIndex.toMap
show(big)
show((big - "fox" - "dog" + ("cat" -> 1), big.filter(_._2 < 3), big.map { case (k, v) => (v % 3, 0) }))
show(((1 to 40).toSet, (1 to 40).toSet -- (3 to 38), Set(5, 4, 3, 2) + 1, Set(1, 1, 2, 2, 3)))
show((Set("Aa", "BB", "AaAa", "BBBB", "AaBB", "x") - "BBBB").toList.sorted)
show((small.keys, small.keySet, small.values, small.values.map(_ + 1), small.map(_._2), small.toList, small.toSeq, big.keys.take(2), big.keySet))
show((small.view.mapValues(_ * 2), small.view.mapValues(_ * 2).toMap, small.view.filterKeys(_ == "a").toMap, small.transform((_, v) => -v)))
show((small ++ Map("a" -> 9, "c" -> 3), small.updatedWith("a")(_ => None), small.withDefaultValue(0)("z"), small.getOrElse("z", -1), small.maxBy(_._2), small.mkString(";")))
show((small.groupBy(_._2 % 2), small.partition(_._2 > 1), small.unzip, small.zipWithIndex, small == Map("a" -> 1, "b" -> 2), List("a", "b").map(small)))
show(small("z"))
show((Set(1, 2) | Set(3), Set(1, 2) & Set(2), Set(1, 2) &~ Set(2), Set(1).subsetOf(Set(1, 2)), Set(1, 2, 3).subsets(2).toList, Set(1, 2).map(_ % 1)))
show((ListMap(3 -> 1, 1 -> 2, 2 -> 3), SortedMap(3 -> 1, 1 -> 2) + (2 -> 0), TreeSet(3, 1, 2).map(-_), TreeSet(1, 5, 9).rangeFrom(4), TreeSet(1, 2)(Ordering[Int].reverse) + 3))
val counts = mutable.Map[String, Int]()
for (word <- words) counts(word) = counts.getOrElse(word, 0) + word.length
show(counts)
show((counts.remove("fox"), counts.put("a", 7), counts.filter(_._2 > 4), counts.map(_._2).take(3), counts.toMap.size))
show((mutable.Map(words.take(5).map(w => w -> 1): _*), mutable.Set(words: _*), mutable.Set(100, 17, 33, 1) += 49, mutable.HashSet.empty[Int] ++= (1 to 50 by 7)))
show((mutable.LinkedHashMap(3 -> 1, 1 -> 2) += (2 -> 0) -= 3, mutable.LinkedHashSet(3, 1, 2), mutable.TreeMap(2 -> 1, 1 -> 2), mutable.SortedSet(2, 1)))
val heap = mutable.PriorityQueue(3, 9, 1, 7)
for (n <- Seq(8, 2)) heap.enqueue(n)
show((heap.toString, heap.dequeue(), heap.head, heap.dequeueAll))
val buffer = mutable.ArrayBuffer(5, 3, 8)
for (_ <- 1 to 1) { buffer.insert(1, 0); buffer.prepend(4); buffer.append(6); buffer.sortInPlace(); buffer.dropRightInPlace(1) }
show((buffer, buffer.map(_ + 1), buffer.toSeq, mutable.ListBuffer(1) ++= Seq(2), mutable.Stack(1, 2).push(3), mutable.Queue(1).enqueue(2, 3)))
show(buffer(9))
show(mutable.Queue.empty[Int].dequeue())
import scala.jdk.CollectionConverters._
val table = new java.util.HashMap[String, Int]()
for (word <- words) table.put(word, word.length)
show((table, table.get("fox"), java.util.Arrays.asList(1, 2), java.util.Arrays.asList(1, 2).asScala, List(1, 2).asJava.size))
