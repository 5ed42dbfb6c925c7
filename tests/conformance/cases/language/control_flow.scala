// Early exits, finally, closures over loop variables, local laziness and mutual recursion.
import scala.util.control.Breaks._
import scala.util.control.NonFatal
def firstNegative(xs: Seq[Int]): Option[Int] = { xs.foreach(x => if (x < 0) return Some(x)); None }
def root(n: Int): Int = { for (i <- 1 to n) if (i * i >= n) return i; -1 }
def guarded(): Int = try { return 1 } finally { println("cleanup") }
println(firstNegative(Seq(1, -2, -3)) + " " + root(50) + " " + guarded())
breakable { for (i <- 0 until 9) { if (i == 3) break; print(i) } }
println()
var thunks = List.empty[() => Int]
for (i <- 1 to 3) { var twice = i * 2; thunks :+= (() => { twice += 1; twice }) }
println(thunks.map(_()) + " " + thunks.map(f => f()))
def parity(n: Int): String = {
  var calls = 0
  lazy val label = { calls += 100; "calls" }
  def even(k: Int): Boolean = { calls += 1; k == 0 || odd(k - 1) }
  def odd(k: Int): Boolean = k != 0 && even(k - 1)
  s"${even(n)} $label $label $calls"
}
println(parity(7))
class Oops(message: String, val code: Int) extends Exception(message)
def risky(n: Int) = try { if (n > 0) throw new Oops("big", n) else 10 / n } catch {
  case e: Oops if e.code > 1 => e.code
  case NonFatal(e) => -1
}
println(List(0, 1, 2, -5).map(risky))
def repeat(times: Int)(body: => Unit) { if (times > 0) { body; repeat(times - 1)(body) } }
repeat(2) { print("x") }
println()
def box(width: Int = 2, fill: Char = '*')(height: Int = width) = (fill.toString * width + "|") * height
println(box(fill = '#')() + box(3)(1))
var a, b = 1
while (a < 50) { val (x, y) = (b, a + b); a = x; b = y }
println((a, b))
println(for (i <- Int.MaxValue - 1 to Int.MaxValue) yield i)
val mixed = if (a > 0) 1 else 2.5
println(mixed)
try { (1: Any).asInstanceOf[String].length } catch { case _: ClassCastException => println("no string") }
