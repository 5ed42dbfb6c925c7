// Gradient descent with a small vector class.
import scala.math.exp
case class Vec(values: Vector[Double]) {
  def +(that: Vec) = Vec(values.lazyZip(that.values).map(_ + _).toVector)
  def -(that: Vec) = this + that * -1
  def *(k: Double) = Vec(values.map(_ * k))
  def dot(that: Vec): Double = (values zip that.values).map(p => p._1 * p._2).sum
}
case class Example(x: Vec, y: Double)
val data = sc.parallelize(0 until 20, 2).map { i =>
  val y = if (i % 2 == 0) -1 else 1
  Example(Vec(Vector(y * 0.5 + i / 20.0, y - i / 40.0)), y)
}.cache()
var w = Vec(Vector.fill(2)(0.1))
for (i <- 1 to 3) {
  val gradient = data.map(p => p.x * ((1 / (1 + exp(-p.y * (w dot p.x))) - 1) * p.y)).reduce(_ + _)
  w -= gradient * 0.1
}
println(w.values.map(v => f"$v%.4f").mkString(" "))
