// Statistics of an RDD of numbers. Each is one pass, in which partial results are merged.

package org.apache.spark.rdd {
  import org.apache.spark.partial._
  import org.apache.spark.util.StatCounter

  final class DoubleRDDFunctions(self: RDD[Double]) extends Serializable {
    def sum(): Double = self.fold(0.0)((a, b) => a + b)
    def stats(): StatCounter =
      self.$mapAll[StatCounter]("stats", false, (_, numbers) => Iterator.single(new StatCounter(numbers))).reduce((a, b) => a.merge(b))
    def mean(): Double = stats().mean
    def variance(): Double = stats().variance
    def stdev(): Double = stats().stdev
    def popVariance(): Double = variance()
    def popStdev(): Double = stdev()
    def sampleVariance(): Double = stats().sampleVariance
    def sampleStdev(): Double = stats().sampleStdev
    def sumApprox(timeout: Long, confidence: Double = 0.95): PartialResult[BoundedDouble] = new PartialResult[BoundedDouble](BoundedDouble.$exactly(sum()))
    def meanApprox(timeout: Long, confidence: Double = 0.95): PartialResult[BoundedDouble] = {
      val all = self.aggregate[StatCounter](new StatCounter())((stats, n) => stats.merge(n), (a, b) => a.merge(b))
      new PartialResult[BoundedDouble](BoundedDouble.$exactly(all.mean))
    }

    /** Two jobs: one finds the range, one counts. */
    def histogram(bucketCount: Int): (Array[Double], Array[Long]) = {
      val range = stats()
      if (range.min.isNaN || range.max.isNaN || range.min.isInfinity || range.max.isInfinity)
        throw new UnsupportedOperationException("Histogram on either an empty RDD or RDD containing +/-infinity or NaN")
      val buckets = if (range.min == range.max) 1 else bucketCount
      val edges = Array.tabulate(buckets + 1)(at => if (at == buckets) range.max else range.min + at * (range.max - range.min) / buckets)
      (edges, histogram(edges, true))
    }
    /** A bucket holds its left edge. The last holds its right edge too. */
    def histogram(buckets: Array[Double], evenBuckets: Boolean = false): Array[Long] = {
      require(buckets.length >= 2, "buckets array must have at least two elements")
      val count = buckets.length - 1
      val bucketOf = (n: Double) =>
        if (evenBuckets) ((n - buckets.head) / (buckets.last - buckets.head) * count).toInt else buckets.lastIndexWhere(edge => edge <= n)
      if (self.getNumPartitions == 0) Array.fill(count)(0L)
      else self.$mapAll[Array[Long]]("histogram", false, (_, numbers) => {
        val counts = Array.fill(count)(0L)
        numbers.foreach(n => if (n >= buckets.head && n <= buckets.last) counts(if (n == buckets.last) count - 1 else bucketOf(n).min(count - 1)) += 1L)
        Iterator.single(counts)
      }).reduce((a, b) => Array.tabulate(count)(at => a(at) + b(at)))
    }
  }
}

package org.apache.spark.util {
  /** Keeps the mean and the squared deviations from it, which loses fewer digits than a sum of squares. */
  class StatCounter(@transient values: IterableOnce[Double] = Nil) extends Serializable {
    var count: Long = 0L
    var mean: Double = 0.0
    var $deviations: Double = 0.0
    var max: Double = Double.NegativeInfinity
    var min: Double = Double.PositiveInfinity
    values.foreach(value => merge(value))

    def merge(value: Double): StatCounter = {
      val distance = value - mean
      count += 1L
      mean += distance / count
      $deviations += distance * (value - mean)
      $widen(value, value)
    }
    def merge(other: StatCounter): StatCounter = if (other.count == 0L) this else {
      val distance = other.mean - mean
      val total = count + other.count
      $deviations += other.$deviations + distance * distance * count * other.count / total
      mean =
        if (count == 0L) other.mean
        else if (other.count * 10 < count) mean + distance * other.count / total
        else if (count * 10 < other.count) other.mean - distance * count / total
        else (mean * count + other.mean * other.count) / total
      count = total
      $widen(other.min, other.max)
    }
    private def $widen(low: Double, high: Double): StatCounter = { min = math.min(min, low); max = math.max(max, high); this }

    def sum: Double = count * mean
    def variance: Double = if (count == 0L) Double.NaN else $deviations / count
    def popVariance: Double = variance
    def sampleVariance: Double = if (count <= 1L) Double.NaN else $deviations / (count - 1L)
    def stdev: Double = math.sqrt(variance)
    def popStdev: Double = stdev
    def sampleStdev: Double = math.sqrt(sampleVariance)
    override def toString(): String = "(count: %d, mean: %f, stdev: %f, max: %f, min: %f)".format(count, mean, stdev, max, min)
  }
  object StatCounter { def apply(values: Double*): StatCounter = new StatCounter(values) }
}
