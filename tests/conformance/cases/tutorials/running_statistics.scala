// A mutable summary that aggregate fills and merges.
class Summary(var count: Long = 0, var sum: Double = 0, var largest: Double = Double.MinValue) extends Serializable {
  def add(x: Double): this.type = { count += 1; sum += x; largest = largest max x; this }
  def merge(that: Summary): Summary = new Summary(count + that.count, sum + that.sum, math.max(largest, that.largest))
  override def toString = f"n=$count mean=${sum / count}%.1f max=$largest"
}
val numbers = sc.parallelize(1 to 10, 3)
println(numbers.aggregate(new Summary)(_ add _, _ merge _))
println(numbers.map(_.toDouble).stats())
