// Least squares from five sums in one pass.
val xy = sc.parallelize(List((1.0, 3.0), (2.0, 5.5), (3.0, 6.5), (4.0, 9.0)), 2)
val (n, sx, sy, sxx, sxy) = xy.map { case (x, y) => (1, x, y, x * x, x * y) }
  .reduce((a, b) => (a._1 + b._1, a._2 + b._2, a._3 + b._3, a._4 + b._4, a._5 + b._5))
val slope = (n * sxy - sx * sy) / (n * sxx - sx * sx)
val intercept = (sy - slope * sx) / n
Console.printf("y = %.3f x + %.3f\n", slope, intercept)
println(f"${xy.map { case (x, y) => math.pow(y - slope * x - intercept, 2) }.mean()}%.4f")
