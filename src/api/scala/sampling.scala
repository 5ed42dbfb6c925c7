// Random sampling. The generators and the order of their draws are Spark's, so a seed picks the same records.
package org.apache.spark.util.random

import org.apache.spark.rdd._

final class XORShiftRandom(start: Long) extends java.util.Random(0L) {
  private var state: Long = {
    val low = $Murmur.hashBytes(start, 0x3c074a61)
    ($Murmur.hashBytes(start, low).toLong << 32) | (low & 4294967295L)
  }
  override protected def next(bits: Int): Int = {
    state ^= state << 21
    state ^= state >>> 35
    state ^= state << 4
    (state & ((1L << bits) - 1L)).toInt
  }
}
object $Murmur { @native def hashBytes(value: Long, seed: Int): Int }

/** Poisson draws, from the WELL19937c generator. */
final class $Poisson(mean: Double, seed: Long) {
  private val pool: Array[Int] = Array((seed >>> 32).toInt, seed.toInt)
  private var at: Int = 0
  while (pool.length < 624) {
    val earlier = pool(pool.length - 2).toLong
    pool.$push((1812433253L * (earlier ^ (earlier >> 30)) + pool.length).toInt)
  }

  private var spareGaussian: Option[Double] = None

  def draw(): Int = if (mean < 40) byProduct(mean) else byRejection()

  /** Counts how many uniform numbers can be multiplied before the product is too small. */
  private def byProduct(mean: Double): Int = {
    val floor = math.exp(-mean)
    var count = 0
    var product = 1.0
    while (count < 1000 * mean && { product *= uniform(); product >= floor }) count += 1
    count
  }

  /** Devroye's method for a large mean: propose a distance from it, by a bell, a tail or as 0, until one is accepted. */
  private def byRejection(): Int = {
    val whole = math.floor(mean)
    val extra = if (mean > whole) byProduct(mean - whole) else 0
    val reach = math.sqrt(whole * math.log(32 * whole / math.Pi + 1))
    val spread = 2 * whole + reach
    val bell = math.sqrt(math.Pi * spread) * math.exp(1 / (8 * whole))
    val tail = spread / reach * math.exp(-reach * (1 + reach) / spread)
    val total = bell + tail + 1
    var distance: Option[Double] = None
    while (distance.isEmpty) {
      val choice = uniform()
      if (choice <= bell / total) {
        val normal = gaussian()
        val x = normal * math.sqrt(whole + reach / 2) - 0.5
        if (x <= reach && x >= -whole) {
          val proposed = if (x < 0) math.floor(x) else math.ceil(x)
          if (accepts(whole, proposed, -exponential() - normal * normal / 2 + 1 / (8 * whole))) distance = Some(proposed)
        }
      } else if (choice <= bell / total + tail / total) {
        val x = reach + spread / reach * exponential()
        if (accepts(whole, math.ceil(x), -exponential() - reach * (x + 1) / spread)) distance = Some(math.ceil(x))
      } else distance = Some(0.0)
    }
    extra + (whole + distance.get).toInt
  }

  /** Whether `height` is below the logarithm of how much likelier `whole + distance` is than `whole`. */
  private def accepts(whole: Double, distance: Double, height: Double): Boolean = {
    val between = (whole + distance.min(0.0)).toInt + 1 to (whole + distance.max(0.0)).toInt
    val ratio = between.foldLeft(0.0)((sum, count) => sum + math.log(whole / count))
    height < (if (distance < 0) -ratio else ratio)
  }

  /** By Box and Muller, whose method makes two at a time. */
  private def gaussian(): Double =
    if (spareGaussian.isDefined) { val spare = spareGaussian.get; spareGaussian = None; spare }
    else {
      val angle = 2 * math.Pi * uniform()
      val radius = math.sqrt(-2 * math.log(uniform()))
      spareGaussian = Some(radius * math.sin(angle))
      radius * math.cos(angle)
    }

  /** By Ahrens and Dieter: leading zero bits give multiples of log 2, and the least of a few uniform numbers the rest. */
  private def exponential(): Double = {
    val log2 = math.log(2.0)
    var whole = 0.0
    var bits = uniform()
    while (bits < 0.5) { whole += log2; bits *= 2 }
    val rest = bits + (bits - 1)
    if (rest <= log2) whole + rest
    else {
      var least = uniform()
      var count = 1
      var term = log2
      var sum = log2
      while (rest > sum && count < 16) { count += 1; term *= log2 / count; sum += term; least = least.min(uniform()) }
      whole + least * log2
    }
  }

  private def uniform(): Double = (((word() >>> 6).toLong << 26) | (word() >>> 6)).toDouble / 4503599627370496.0
  private def ahead(steps: Int): Int = pool((at + steps) % 624)
  private def word(): Int = {
    val joined = (ahead(623) & Int.MinValue) ^ (ahead(622) & Int.MaxValue)
    val a = ahead(0) ^ (ahead(0) << 25) ^ ahead(70) ^ (ahead(70) >>> 27)
    val b = (ahead(179) >>> 9) ^ ahead(449) ^ (ahead(449) >>> 1)
    var out = joined ^ a ^ (a << 9) ^ b ^ (b << 21) ^ (a ^ b) ^ ((a ^ b) >>> 21)
    pool(at) = a ^ b
    pool((at + 622) % 624) = ahead(622) & Int.MinValue
    at = (at + 623) % 624
    pool(at) = out
    out ^= (out << 7) & -462547200
    out ^ ((out << 15) & -1685684224)
  }
}

object $Sampling {
  def anySeed: Long = new java.util.Random().nextLong()
  def scramble(n: Int): Int = java.lang.Integer.reverseBytes(n * -1640532531) * -1640532531

  def partitionwise[T](rdd: RDD[T], withReplacement: Boolean, fraction: Double, seed: Long, preserves: Boolean): RDD[T] = {
    val seeds = new java.util.Random(seed)
    $Rdds.sampled[T](rdd, Array.fill(rdd.$slots)(seeds.nextLong()), (own, records) => {
      val copies = counter(withReplacement, fraction, own)
      records.flatMap(record => repeated[T](record, copies()))
    }, preserves)
  }
  def repeated[T](record: T, copies: Int): List[T] = if (copies == 0) Nil else record :: repeated[T](record, copies - 1)

  /** Says for record after record how often to take it. For a small fraction it is quicker to draw the gaps. */
  private def counter(withReplacement: Boolean, fraction: Double, seed: Long): () => Int = {
    val random = new XORShiftRandom(seed)
    if (fraction <= 0) () => 0
    else if (fraction <= 0.4 && withReplacement) afterGaps(random, -fraction, () => atLeastOne(random, math.exp(-fraction)))
    else if (fraction <= 0.4) afterGaps(random, math.log1p(-fraction), () => 1)
    else if (withReplacement) { val poisson = new $Poisson(fraction, seed); () => poisson.draw() }
    else () => if (fraction >= 1 || random.nextDouble() <= fraction) 1 else 0
  }
  private def afterGaps(random: XORShiftRandom, logOfMiss: Double, copies: () => Int): () => Int = {
    val gap = () => (math.log(random.nextDouble().max(5e-11)) / logOfMiss).toInt
    var toSkip = gap()
    () => if (toSkip > 0) { toSkip -= 1; 0 } else { val taken = copies(); toSkip = gap(); taken }
  }
  private def atLeastOne(random: XORShiftRandom, miss: Double): Int = {
    var product = (miss + (1 - miss) * random.nextDouble()) * random.nextDouble()
    var copies = 1
    while (product > miss) { copies += 1; product *= random.nextDouble() }
    copies
  }

  /** Up to `size` records, each as likely as any other, and how many there were. */
  @native def reservoir[T](records: Iterator[T], size: Int, seed: Long): (Array[T], Long)

  /** A fraction that almost surely gives at least `wanted` of `total` records. */
  def fractionFor(wanted: Int, total: Long, withReplacement: Boolean): Double =
    if (withReplacement) (wanted + margin(wanted.toDouble)) / total
    else {
      val share = wanted.toDouble / total
      val slack = -math.log(1e-4) / total
      (share + slack + math.sqrt(slack * slack + 2 * slack * share)).min(1.0)
    }
  /** How far a Poisson number with this mean can be expected to stray at most. */
  def margin(mean: Double): Double = (if (mean < 6) 12.0 else if (mean < 16) 9.0 else 6.0) * math.sqrt(mean)

  def shuffled[T](records: Array[T], random: java.util.Random): Array[T] = {
    (records.length - 1).to(1, -1).foreach(last => {
      val other = random.nextInt(last + 1)
      val held = records(other)
      records(other) = records(last)
      records(last) = held
    })
    records
  }
}

/** The random numbers of one partition in a sample by key. */
final class $Draws(seed: Long) {
  val uniform: XORShiftRandom = new XORShiftRandom(seed)
  private val poissons: scala.collection.mutable.HashMap[Double, $Poisson] = new scala.collection.mutable.HashMap[Double, $Poisson]()
  def poisson(mean: Double): Int = if (mean <= 0) 0 else poissons.getOrElseUpdate(mean, new $Poisson(mean, seed)).draw()
}

/** Sampling with a fraction for each key. */
object $Strata {
  def sample[K, V](rdd: RDD[(K, V)], withReplacement: Boolean, fractions: scala.collection.Map[K, Double], seed: Long): RDD[(K, V)] = {
    require(fractions.values.forall(fraction => fraction >= 0), "Negative sampling rates.")
    repeat[K, V](rdd, seed, (draws, key) =>
      if (withReplacement) draws.poisson(fractions(key)) else if (draws.uniform.nextDouble() < fractions(key)) 1 else 0)
  }

  /** Deals each record lottery tickets. A first job finds the ticket up to which exactly enough win; the sample replays the deal. */
  def sampleExactly[K, V](rdd: RDD[(K, V)], withReplacement: Boolean, fractions: scala.collection.Map[K, Double], seed: Long): RDD[(K, V)] = {
    val counts: Map[K, Long] = if (withReplacement) rdd.countByKey() else Map[K, Long]()
    val deal = (draws: $Draws, key: K) => if (!withReplacement) List(draws.uniform.nextDouble()) else {
      val wanted = math.ceil(counts(key) * fractions(key))
      val sure = (wanted - $Sampling.margin(wanted)).max(1e-15)
      val winners = List.fill(draws.poisson(sure / counts(key)))(-1.0)
      winners ::: List.fill(draws.poisson((wanted + $Sampling.margin(wanted) - sure) / counts(key)))(draws.uniform.nextDouble())
    }
    val dealt = rdd.$mapAll[(K, List[Double])]("sample", false, (index, pairs) => {
      val draws = new $Draws(seed + index)
      pairs.map(pair => (pair._1, deal(draws, pair._1)))
    }).collect()
    val firstLoser: Map[K, Double] = dealt.groupBy(record => record._1).map(stratum => {
      val tickets = stratum._2.flatMap(record => record._2).sorted
      val wanted = math.ceil(stratum._2.length * fractions(stratum._1)).toInt
      (stratum._1, if (wanted < tickets.length) tickets(wanted) else 1.0)
    })
    repeat[K, V](rdd, seed, (draws, key) => deal(draws, key).count(ticket => ticket < firstLoser(key)))
  }

  private def repeat[K, V](rdd: RDD[(K, V)], seed: Long, copies: ($Draws, K) => Int): RDD[(K, V)] =
    rdd.$mapInOrder[(K, V)]("sample", true, (index, pairs) => {
      val draws = new $Draws(seed + index)
      pairs.flatMap(pair => $Sampling.repeated[(K, V)](pair, copies(draws, pair._1)))
    })
}
