// Monte Carlo, with a generator seeded for each partition.
import scala.util.Random
val slices = 4
val n = math.min(1000L * slices, Int.MaxValue).toInt
val inside = sc.parallelize(1 to n, slices).mapPartitionsWithIndex { (index, points) =>
  val random = new Random(index)
  points.map { _ =>
    val x = random.nextDouble() * 2 - 1
    val y = random.nextDouble() * 2 - 1
    if (x * x + y * y <= 1) 1 else 0
  }
}.reduce(_ + _)
println(s"Pi is roughly ${4.0 * inside / n}")
