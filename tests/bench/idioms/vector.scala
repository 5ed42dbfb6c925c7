// Changing a vector at its front and in its middle.
val n = 3000
var vector = Vector.fill(n)(0)
for (i <- 0 until n) vector = i +: vector.updated(i * 7919 % n, i).init
println(vector.map(_.toLong).sum)
