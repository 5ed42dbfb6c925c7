// No operation changes its receiver, or shares what can change later.
// compare: output
def show(value: => Any): Unit = println(try value catch { case e: Exception => e })
import scala.collection.mutable
val array = Array(3, 1, 2)
val buffer = mutable.ArrayBuffer(3, 1, 2)
val copies = List(array.toVector, array.toList, array.toIndexedSeq, buffer.toSeq, buffer.toVector, buffer.clone(), array.toBuffer, buffer.take(3), buffer.sorted)
val arrays = List(array.updated(0, 9), array.toArray, array.sorted, array.take(3), array.drop(0), array ++ Nil, buffer.toArray, array.padTo(1, 0))
for (i <- 0 to 2) { array(i) = 0; buffer(i) = 0 }
show((copies, arrays.map(_.mkString)))
val table = mutable.Map(1 -> 1)
val frozen = table.toMap
val keys = table.keySet
for (n <- 2 to 3) table(n) = n
show((frozen, keys, table.clone() -= 1, table))
val big = (1 to 100).map(n => n -> n).toMap
show(((big + (5 -> 0))(5), (big - 7).size, big(5), big.size, (big ++ big.map(_.swap)).size))
val grid = Array.fill(2)(mutable.ListBuffer[Int]())
for (n <- 1 to 3) grid(n % 2) += n
show(grid.toList)
val seen = mutable.Set[Int]()
for (n <- Array(1, 2, 1, 3) if !seen(n)) { seen += n; print(n) }
show(List(1, 2, 1).collect { case n if seen.remove(n) => n })
def all(numbers: Int*) = numbers
show((all(1, 2), all(List(1): _*), all(array: _*), all()))
