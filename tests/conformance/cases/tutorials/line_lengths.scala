// The first steps: count, first, filter, and the longest line.
val text = sc.textFile("data/rdd-harbour.txt")
println(text.count() + " lines, the first is: " + text.first())
println(text.filter(line => line.contains("tide")).count())
println(text.map(line => line.split(" ").size).reduce((a, b) => if (a > b) a else b))
import java.lang.Math
println(text.map(s => s.length).reduce((a, b) => Math.max(a, b)))
