// Linearization, stackable traits, auxiliary constructors, abstract members and setters.
trait Base { def describe: String = "base" }
trait Loud extends Base { override def describe = super.describe.toUpperCase }
trait Polite extends Base { val suffix = ", please"; override def describe = super.describe + suffix }
class Both extends Base with Loud with Polite
println(new Both().describe + " / " + (new Base with Polite with Loud).describe)
class Account(val owner: String, private var cents: Long) {
  def this(owner: String) = { this(owner, 0); cents += 5 }
  def balance: Double = cents / 100.0
  def balance_=(amount: Double): Unit = cents = (amount * 100).toLong
  def +(more: Int): Account = new Account(owner, cents + more)
  def unary_- : Account = new Account(owner, -cents)
  override def toString = s"$owner:$cents"
}
val account = new Account("ana")
account.balance = 2
account.balance += 1.5
println(account + 7)
println(-account)
trait Counter { var count: Int; def tick(): this.type = { count += 1; this } }
class Clicks extends Counter { var count = 10; var label: String = _; var ratio: Double = _ }
val clicks = new Clicks
println(clicks.tick().tick().count + " " + clicks.label + " " + clicks.ratio)
class Stack[T] { private var items = List.empty[T]; def push(x: T): Unit = items ::= x; def pop(): T = { val top = items.head; items = items.tail; top } }
val stack = new Stack[Double]; stack.push(1); stack.push(2)
println(stack.pop() / 4)
class Outer(val n: Int) { class Inner(k: Int) { def sum = n + k }; def make(k: Int) = new Inner(k); object Twice { val value = n * 2 } }
println(new Outer(3).make(4).sum + " " + new Outer(5).Twice.value)
class Printer { def show(x: Int) = "int"; def show(x: String) = "string"; def show(x: Double) = "double"; def show(xs: Int*) = "many" }
val printer = new Printer
println(List(printer.show(1), printer.show("a"), printer.show(1.5), printer.show(2L), printer.show(1, 2)))
object Color extends Enumeration { type Color = Value; val Red, Green = Value }
import Color._
def warm(color: Color): Boolean = color match { case Red => true; case _ => false }
println(Color.values.toList.map(c => (c, c.id, warm(c))))
