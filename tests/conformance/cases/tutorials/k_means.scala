// k-means on arrays of doubles, until the centres stop moving.
def distance(a: Array[Double], b: Array[Double]): Double =
  math.sqrt(a.zip(b).map { case (x, y) => math.pow(x - y, 2) }.sum)
def closest(p: Array[Double], centres: Array[Array[Double]]): Int = {
  var best = 0
  var least = Double.PositiveInfinity
  for (i <- centres.indices) {
    val d = distance(p, centres(i))
    if (d < least) { least = d; best = i }
  }
  best
}
val points = sc.parallelize(Seq("0 0", "1 0.5", "0.5 1", "8 8", "9 8.5", "8.5 9"), 2).map(_.split(' ').map(_.toDouble)).cache()
val centres = points.take(2)
var moved = 1.0
while (moved > 0.001) {
  val sums = points.map(p => (closest(p, centres), (p, 1))).reduceByKey((a, b) => (a._1.zip(b._1).map(t => t._1 + t._2), a._2 + b._2))
  val updated = sums.map { case (id, (sum, count)) => (id, sum.map(_ / count)) }.collectAsMap()
  moved = 0.0
  for (i <- 0 until 2) moved += distance(centres(i), updated(i))
  for (centre <- updated) centres(centre._1) = centre._2
}
centres.foreach(c => println(c.map(x => "%.2f".format(x)).mkString("[", ", ", "]")))
