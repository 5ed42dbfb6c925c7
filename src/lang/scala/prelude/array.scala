// Arrays. The other collections do most of their work on them, so these loops are the hot ones.
package scala

import scala.collection.{$SeqFactory, immutable, mutable}
import scala.reflect.ClassTag

final class Array[T] extends mutable.Seq[T] with collection.IndexedSeq[T] with Serializable {
  @native("Any.toString") override def toString(): String
  @native("Any.hashCode") override def hashCode(): Int
  @native("Any.equals") override def equals(that: Any): Boolean
  @native override def length: Int
  override def size: Int = this.length
  override def apply(index: Int): T = this(index)
  def update(index: Int, element: T): Unit = this(index) = element
  @native def clone(): Array[T]

  override def $items: Array[T] = this
  override def $elements: Any = this
  /** Each element with each of `others`. */
  @native def $pairs[B](others: Array[B]): Array[(T, B)]
  override def $rebuild[B](items: Array[B]): Array[B] = items
  override def iterator: Iterator[T] = new collection.$ArrayIterator[T](this)
  override def toSeq: Seq[T] = toIndexedSeq
  override def toIterable: Iterable[T] = toIndexedSeq
  override def toIndexedSeq: IndexedSeq[T] = new immutable.ArraySeq[T](clone())
  override def $prefix: String = "array"
  override def $noPart(operation: String): Nothing = throw new UnsupportedOperationException(operation + " of empty array")
  override def groupBy[K](key: T => K): Map[K, Array[T]] = groupMap(key)(x => x)

  override def foreach[U](f: T => U): Unit = {
    var index = 0
    while (index < this.length) { f(this(index)); index += 1 }
  }
  override def map[B](f: T => B): Array[B] = {
    val results = clone().asInstanceOf[Array[B]]
    val end = results.length
    var index = 0
    while (index < end) { results(index) = f(this(index)); index += 1 }
    results
  }
  override def flatMap[B](f: T => IterableOnce[B]): Array[B] = {
    val results = Array.$empty[B]
    var index = 0
    while (index < this.length) { results.$pushAll(f(this(index)).$items); index += 1 }
    results
  }
  override def filter(p: T => Boolean): Array[T] = {
    val results = Array.$empty[T]
    var index = 0
    while (index < this.length) { val x = this(index); if (p(x)) results.$push(x); index += 1 }
    results
  }
  override def foldLeft[B](zero: B)(op: (B, T) => B): B = $foldFrom(0, zero, op)
  override def $reduce[B](name: String, op: (B, T) => B): B =
    if (this.length == 0) throw new UnsupportedOperationException("empty." + name) else $foldFrom(1, this(0).asInstanceOf[B], op)
  private def $foldFrom[B](start: Int, zero: B, op: (B, T) => B): B = {
    var result = zero
    var index = start
    while (index < this.length) { result = op(result, this(index)); index += 1 }
    result
  }

  override def sorted(implicit order: Ordering[T]): Array[T] = {
    val isPrimitive = this.length > 0 && (this(0) match { case _: Int | _: Long | _: Double | _: Float | _: Char => true; case _ => false })
    if (isPrimitive && this.length < 32 && !order.$isNatural) $InsertionSort.sorted[T](this, order) else $sortedBy(this, order)
  }
  /** A stable sort by the keys at the same positions. */
  def $sortedBy[K](keys: Array[K], order: Ordering[K]): Array[T] =
    if (order.$isNatural) $sortedNaturally(keys)
    else {
      val sort = new $TimSort[Int]((a, b) => order.compare(keys(a), keys(b)) < 0, (a, b) => order.compare(keys(a), keys(b)) > 0)
      sort.sorted(Array.tabulate(keys.length)(at => at)).map(at => this(at))
    }

  @native override def slice(from: Int, until: Int): Array[T]
  @native override def reverse: Array[T]
  @native override def indexOf(element: Any, from: Int): Int
  @native def $push(element: T): Unit
  @native def $pushAll(elements: Array[T]): Unit
  /** Replaces `count` elements, starting at `from`. */
  @native def $splice(from: Int, count: Int, elements: Array[T]): Unit
  @native def $concat[B](that: Array[B]): Array[B]
  @native def $join(separator: String): String
  @native def $previewAs(prefix: String, limit: Int): String
  @native def $sortedNaturally[K](keys: Array[K]): Array[T]
  @native def $orderedHash: Int
  @native def $unorderedHash(seed: Int): Int
}

object Array extends $SeqFactory {
  def from[A](source: IterableOnce[A]): Array[A] = source.$items.clone()
  def $new[A](length: Int)(implicit tag: ClassTag[A]): Array[A] = $filled[A](length, tag.$zero)
  def ofDim[A](length: Int)(implicit tag: ClassTag[A]): Array[A] = $filled[A](length, tag.$zero)
  def ofDim[A](rows: Int, columns: Int)(implicit tag: ClassTag[A]): Array[Array[A]] = fill(rows)($filled[A](columns, tag.$zero))
  def ofDim[A](planes: Int, rows: Int, columns: Int)(implicit tag: ClassTag[A]): Array[Array[Array[A]]] =
    fill(planes)(fill(rows)($filled[A](columns, tag.$zero)))
  def copyOf[A](original: Array[A], length: Int)(implicit tag: ClassTag[A]): Array[A] =
    original.take(length).padTo(length, tag.$zero.asInstanceOf[A])
  def copy[A](from: Array[A], start: Int, to: Array[A], at: Int, count: Int): Unit =
    if (start.min(at).min(count) < 0 || start + count > from.length || at + count > to.length)
      throw new ArrayIndexOutOfBoundsException("arraycopy: a range is out of bounds")
    else to.$splice(at, count, from.slice(start, start + count))

  @native def $empty[A]: Array[A]
  @native def $filled[A](length: Int, element: Any): Array[A]
  /** Whether a program could tell how often the function is called. */
  @native def $hasEffects(function: Any): Boolean
}
