// Implicit classes, conversions, parameters, context bounds and single-method lambdas.
import org.apache.spark.rdd.RDD
import scala.reflect.ClassTag
import scala.language.implicitConversions
implicit class Words(val text: String) { def words: Seq[String] = text.split(" ").toSeq }
implicit class Firsts[T: ClassTag](rdd: RDD[T]) { def firstTwo: List[T] = rdd.take(2).toList }
println("a b c".words.size + " " + sc.parallelize(1 to 9, 1).firstTwo)
trait Monoid[A] extends Serializable { def zero: A; def plus(a: A, b: A): A }
object Monoid {
  implicit val ints: Monoid[Int] = new Monoid[Int] { def zero = 0; def plus(a: Int, b: Int) = a + b }
  implicit object Texts extends Monoid[String] { val zero = ""; def plus(a: String, b: String) = a + b }
  implicit def pairs[A, B](implicit a: Monoid[A], b: Monoid[B]): Monoid[(A, B)] = new Monoid[(A, B)] {
    def zero = (a.zero, b.zero)
    def plus(x: (A, B), y: (A, B)) = (a.plus(x._1, y._1), b.plus(x._2, y._2))
  }
}
def combine[A: Monoid](xs: Seq[A]): A = { val m = implicitly[Monoid[A]]; xs.foldLeft(m.zero)(m.plus) }
println(combine(Seq((1, "a"), (2, "b"))))
case class Metres(value: Double)
implicit def toMetres(n: Int): Metres = Metres(n)
def walk(distance: Metres) = distance.value
println(walk(3))
def mean[T](xs: Seq[T])(implicit numeric: Numeric[T]): Double = numeric.toDouble(xs.sum) / xs.size
def largest[T <: Comparable[T]](a: T, b: T): T = if (a.compareTo(b) > 0) a else b
println(mean(Seq(1, 2)) + " " + largest("a", "b"))
def descending(): List[Int] = { implicit val order: Ordering[Int] = Ordering.Int.reverse; List(1, 3, 2).sorted }
println(descending())
val byLength: Ordering[String] = (a, b) => a.length - b.length
println(List("ccc", "a", "bb").sorted(byLength))
def clamp[T](x: T, low: T)(implicit order: Ordering[T]): T = { import order._; if (x < low) low else x }
println(clamp(1, 4))
