// A sum and a maximum from each row to the end of its window.
import org.apache.spark.sql.expressions.Window
import org.apache.spark.sql.functions._
val n = 1000
val rest = Window.orderBy("id").rowsBetween(Window.currentRow, Window.unboundedFollowing)
val ahead = spark.range(n).select((sum("id").over(rest) + max("id").over(rest)).as("ahead"))
println(ahead.agg(sum("ahead")).first().getLong(0))
