// Taking work from a stack, a set and a linked map.
import scala.collection.mutable
val n = 5000
val stack = mutable.Stack.empty[Int]
val linked = mutable.LinkedHashMap.empty[Int, Int]
var pending = (0 until n).toSet
for (i <- 0 until n) { stack.push(i); linked(i) = i }
var total = 0L
while (pending.nonEmpty) { total += stack.pop() * linked.remove(pending.head).get; pending -= pending.head }
println(total)
