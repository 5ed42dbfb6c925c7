// Random numbers: Java's generator to the bit, so that a seed gives the numbers that it gives there.

package java.util {
  /** Without a seed it takes one that depends on the run's own seed and on the task. */
  class Random(seed: Long = Random.$seed()) extends Serializable {
    private var $state: Long = Random.$scramble(seed)
    private var $spareGaussian: Option[Double] = None
    def setSeed(seed: Long): Unit = { $state = Random.$scramble(seed); $spareGaussian = None }

    protected def next(bits: Int): Int = {
      $state = ($state * 25214903917L + 11L) & 281474976710655L
      ($state >>> (48 - bits)).toInt
    }
    def nextInt(): Int = next(32)
    def nextInt(bound: Int): Int =
      if (bound <= 0) throw new IllegalArgumentException("bound must be positive")
      else if ((bound & -bound) == bound) ((bound.toLong * next(31)) >> 31).toInt
      else {
        var drawn = next(31)
        while (drawn - drawn % bound + (bound - 1) < 0) drawn = next(31)
        drawn % bound
      }
    def nextLong(): Long = (next(32).toLong << 32) + next(32)
    def nextBoolean(): Boolean = next(1) != 0
    def nextFloat(): Float = next(24).toFloat / 16777216.0f
    def nextDouble(): Double = ((next(26).toLong << 27) + next(27)).toDouble / 9007199254740992.0
    def nextBytes(bytes: Array[Byte]): Unit = {
      var word = 0
      bytes.indices.foreach(at => { word = if (at % 4 == 0) nextInt() else word >> 8; bytes(at) = word.toByte })
    }
    /** The polar method, which makes two at a time. */
    def nextGaussian(): Double =
      if ($spareGaussian.isDefined) { val spare = $spareGaussian.get; $spareGaussian = None; spare }
      else {
        val x = 2 * nextDouble() - 1
        val y = 2 * nextDouble() - 1
        val square = x * x + y * y
        if (square >= 1 || square == 0) nextGaussian()
        else {
          val scale = scala.math.sqrt(-2 * scala.math.log(square) / square)
          $spareGaussian = Some(y * scale)
          x * scale
        }
      }
  }

  object Random {
    @native("Random.seed") def $seed(): Long
    def $scramble(seed: Long): Long = (seed ^ 25214903917L) & 281474976710655L
  }
}

package scala.util {
  class Random(seed: Long = java.util.Random.$seed()) extends java.util.Random(seed) {
    def self: java.util.Random = this
    def between(low: Int, high: Int): Int = { $checkBounds(low < high); low + nextInt(high - low) }
    def between(low: Long, high: Long): Long = { $checkBounds(low < high); low + nextLong(high - low) }
    def between(low: Double, high: Double): Double = { $checkBounds(low < high); nextDouble() * (high - low) + low }
    private def $checkBounds(valid: Boolean): Unit = require(valid, "Invalid bounds")
    /** Halves the range at random until it fits an Int. */
    def nextLong(bound: Long): Long = {
      require(bound > 0, "n must be positive")
      var offset = 0L
      var left = bound
      while (left >= Int.MaxValue) {
        val bits = nextInt(2)
        val half = if ((bits & 2) == 0) left >>> 1 else left - (left >>> 1)
        if ((bits & 1) == 0) offset += left - half
        left = half
      }
      offset + nextInt(left.toInt)
    }
    def nextPrintableChar(): Char = (nextInt(94) + 33).toChar
    def nextString(length: Int): String = String.$ofChars(Array.fill(length)((nextInt(55295) + 1).toChar))
    def alphanumeric: LazyList[Char] =
      LazyList.continually("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789".charAt(nextInt(62)))
    def shuffle[C <: IterableOnce[Any]](source: C): C = {
      val items = source.$items.clone()
      (items.length - 1).to(1, -1).foreach(last => {
        val other = nextInt(last + 1)
        val held = items(last)
        items(last) = items(other)
        items(other) = held
      })
      (source match {
        case _: Array[_] => scala.collection.immutable.ArraySeq.unsafeWrapArray(items)
        case collection: Iterable[_] => collection.$rebuild(items)
        case _ => items.iterator
      }).asInstanceOf[C]
    }
  }
  object Random extends Random()
}
