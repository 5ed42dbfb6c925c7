// Ranges compute their elements instead of storing them.
package scala.collection.immutable

final class Range(val start: Int, val end: Int, val step: Int, val isInclusive: Boolean) extends IndexedSeq[Int] with Serializable {
  private val $count: Long = Range.$count(start, end, step, isInclusive)

  override def length: Int =
    if ($count <= 2147483647) $count.toInt
    else throw new IllegalArgumentException("" + start + $word + end + " by " + step + ": seqs cannot contain more than Int.MaxValue elements.")
  override def isEmpty: Boolean = $count == 0
  override def apply(index: Int): Int = start + step * $checked(index)
  override def $items: Array[Int] = Range.$items(start, step, length)
  override def $elements: Any = if ($count <= 1024) $items else iterator
  override def $prefix: String = "Range"
  override def $noElement(operation: String): Nothing = throw new NoSuchElementException(operation + " on empty Range")
  override def $noPart(operation: String): Nothing = $noElement(operation)
  override def $preview(limit: Int): String = toString()
  private def $word: String = if (isInclusive) " to " else " until "
  override def toString(): String = {
    val isExact = (end.toLong - start) % step == 0
    (if (isEmpty) "empty " else if (isExact) "" else "inexact ") + "Range " + start + $word + end + (if (step == 1) "" else " by " + step)
  }

  def by(step: Int): Range = new Range(start, end, step, isInclusive)
  def inclusive: Range = new Range(start, end, step, true)
  override def reverse: Range = if (isEmpty) this else new Range(last, start, -step, true)
  override def take(count: Int): Range =
    if (count <= 0 || isEmpty) new Range(start, start, step, false)
    else if (count >= $count) this
    else new Range(start, start + step * (count - 1), step, true)
  override def drop(count: Int): Range =
    if (count <= 0 || isEmpty) this
    else if (count >= $count) new Range(end, end, step, false)
    else new Range(start + step * count, end, step, isInclusive)
  override def slice(from: Int, until: Int): Range = take(until).drop(from)
  override def takeWhile(p: Int => Boolean): Range = take(segmentLength(p))
  override def dropWhile(p: Int => Boolean): Range = drop(segmentLength(p))
  override def grouped(size: Int): Iterator[Range] = 0.until(length, size).iterator.map(from => slice(from, from + size))
  override def contains(element: Any): Boolean = element match {
    case n: Int => { val offset = n.toLong - start; offset % step == 0 && offset / step >= 0 && offset / step < $count }
    case _ => super.contains(element)
  }

  override def foreach[U](f: Int => U): Unit = {
    var left = length
    var n = start
    val stride = step
    while (left > 0) { f(n); n += stride; left -= 1 }
  }
  override def foldLeft[B](zero: B)(op: (B, Int) => B): B = {
    var result = zero
    var left = length
    var n = start
    while (left > 0) { result = op(result, n); n += step; left -= 1 }
    result
  }
  override def map[B](f: Int => B): IndexedSeq[B] = new Vector1[B]($mapped(f))
  override def filter(p: Int => Boolean): IndexedSeq[Int] = {
    val passed = Array.$empty[Int]
    foreach(n => if (p(n)) passed.$push(n))
    new Vector1[Int](passed)
  }
  def $mapped[B](f: Int => B): Array[B] = {
    val numbers = $items
    val items = numbers.asInstanceOf[Array[Any]]
    val count = items.length
    var index = 0
    while (index < count) { items(index) = f(numbers(index)); index += 1 }
    items.asInstanceOf[Array[B]]
  }
}

object Range {
  type Inclusive = Range
  def apply(start: Int, end: Int): Range = start.until(end)
  def apply(start: Int, end: Int, step: Int): Range = start.until(end, step)
  def inclusive(start: Int, end: Int): Range = start.to(end)
  def inclusive(start: Int, end: Int, step: Int): Range = start.to(end, step)
  @native def $count(start: Any, end: Any, step: Any, isInclusive: Boolean): Long
  @native def $items(start: Int, step: Int, length: Int): Array[Int]
}

/** A range of Long or Char. Its elements have the type of `start`. */
final class NumericRange[T](val start: T, val end: T, val step: Long, val isInclusive: Boolean) extends IndexedSeq[T] with Serializable {
  private val $count: Long = Range.$count(start, end, step, isInclusive)

  override def length: Int = if ($count <= 2147483647) $count.toInt else throw new IllegalArgumentException("More than Int.MaxValue elements.")
  override def apply(index: Int): T = $at($checked(index))
  private def $at(index: Int): T = NumericRange.$offset(start, step * index)
  override def $prefix: String = "NumericRange"
  override def $preview(limit: Int): String = toString()
  override def toString(): String =
    (if (isEmpty) "empty " else "") + "NumericRange " + start + (if (isInclusive) " to " else " until ") + end + (if (step == 1) "" else " by " + step)
  def by(step: Long): NumericRange[T] = new NumericRange[T](start, end, step, isInclusive)
  override def slice(from: Int, until: Int): NumericRange[T] =
    if (from.max(0) >= until.min(length)) new NumericRange[T](start, start, step, false)
    else if (until >= length) new NumericRange[T]($at(from.max(0)), end, step, isInclusive)
    else new NumericRange[T]($at(from.max(0)), $at(until - 1), step, true)
  override def reverse: NumericRange[T] = if (isEmpty) this else new NumericRange[T](last, start, -step, true)
}

object NumericRange { @native def $offset[T](start: T, distance: Long): T }
