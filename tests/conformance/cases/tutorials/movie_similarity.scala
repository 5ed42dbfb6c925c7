// Cosine similarity from a self-join.
type Rating = (Int, Double)
def cosine(pairs: Iterable[(Double, Double)]): (Double, Int) = {
  var xx, yy, xy = 0.0
  var n: Int = 0
  for ((x, y) <- pairs) { xx += x * x; yy += y * y; xy += x * y; n += 1 }
  return (xy / (Math.sqrt(xx) * Math.sqrt(yy)), n)
}
def isOrdered(row: (String, (Rating, Rating))): Boolean = row._2._1._1 < row._2._2._1
val ratings = sc.parallelize(Seq(("a", (1, 5.0)), ("a", (2, 3.0)), ("b", (1, 4.0)), ("b", (2, 4.0)), ("b", (3, 1.0))), 2)
val similar = ratings.join(ratings).filter(isOrdered).map { case (_, ((m, r), (k, s))) => ((m, k), (r, s)) }.groupByKey().mapValues(cosine)
similar.collect().sortBy(_._1).foreach(r => println(r._1 + "\t" + "%.3f".format(r._2._1) + "\t" + r._2._2))
