// Sequences: collections whose elements have positions.
package scala.collection

trait Seq[+A] extends Iterable[A] with PartialFunction[Int, A] {
  def length: Int = iterator.size
  def apply(index: Int): A = {
    val rest = iterator.drop(index)
    if (index < 0 || !rest.hasNext) throw new IndexOutOfBoundsException("" + index)
    rest.next()
  }
  override def size: Int = length
  override def toSeq: Seq[A] = this
  override def view: View[A] = new View[A](() => iterator, "SeqView")
  override def $prefix: String = "Seq"
  def isDefinedAt(index: Int): Boolean = index >= 0 && lengthCompare(index) > 0
  def lengthCompare(other: Int): Int = sizeCompare(other)
  def lengthIs: Int = length
  def asJava: java.util.List[A] = new java.util.$FrozenList[A](this)
  def indices: Range = 0.until(length)

  override def hashCode(): Int = $items.$orderedHash
  override def equals(that: Any): Boolean = that match {
    case _: Array[_] | _: String => false
    case other: Seq[_] => (this eq other) || sameElements(other)
    case _ => false
  }

  def contains(element: Any): Boolean = indexOf(element) >= 0
  def indexOf(element: Any): Int = indexOf(element, 0)
  def indexOf(element: Any, from: Int): Int = indexWhere(x => x == element, from)
  def indexWhere(p: A => Boolean): Int = indexWhere(p, 0)
  def indexWhere(p: A => Boolean, from: Int): Int = {
    val found = iterator.drop(from).indexWhere(p)
    if (found < 0) -1 else found + from.max(0)
  }
  def lastIndexOf(element: Any): Int = lastIndexWhere(x => x == element)
  def lastIndexWhere(p: A => Boolean): Int = {
    val found = reverseIterator.indexWhere(p)
    if (found < 0) -1 else length - 1 - found
  }
  def findLast(p: A => Boolean): Option[A] = reverseIterator.find(p)
  def segmentLength(p: A => Boolean): Int = iterator.takeWhile(p).size
  def prefixLength(p: A => Boolean): Int = segmentLength(p)
  def startsWith[B](that: IterableOnce[B]): Boolean = { val start = that.$items; iterator.take(start.length).sameElements(start) }
  def endsWith[B](that: Iterable[B]): Boolean = takeRight(that.size).sameElements(that)
  def indexOfSlice[B](that: Seq[B]): Int = {
    val items = $items
    0.to(items.length - that.length).indexWhere(at => items.slice(at, at + that.length).sameElements(that))
  }
  def containsSlice[B](that: Seq[B]): Boolean = indexOfSlice(that) >= 0

  def appended[B >: A](element: B): Self[B] = concat(Array[B](element))
  def prepended[B >: A](element: B): Self[B] = $rebuild(Array[B](element).$concat[B]($items))
  def :+[B >: A](element: B): Self[B] = appended(element)
  def +:[B >: A](element: B): Self[B] = prepended(element)
  def appendedAll[B >: A](that: IterableOnce[B]): Self[B] = concat(that)
  def prependedAll[B >: A](that: IterableOnce[B]): Self[B] = this.++:(that)
  def :++[B >: A](that: IterableOnce[B]): Self[B] = concat(that)
  def union[B >: A](that: Seq[B]): Self[B] = concat(that)
  def padTo[B >: A](length: Int, padding: B): Self[B] = $derive(() => iterator.padTo(length, padding))
  def updated[B >: A](index: Int, element: B): Self[B] = {
    val items = toArray.asInstanceOf[Array[B]]
    items(items.$checked(index)) = element
    $rebuild(items)
  }
  def patch[B >: A](from: Int, other: IterableOnce[B], replaced: Int): Self[B] =
    $rebuild($items.take(from).$concat[B](other.$items).$concat[B]($items.drop(from.max(0) + replaced.max(0))))

  def reverse: Self[A] = $rebuild($items.reverse)
  def reverseIterator: Iterator[A] = $items.reverse.iterator
  def distinct: Self[A] = distinctBy(x => x)
  def distinctBy[B](f: A => B): Self[A] = $derive(() => iterator.distinctBy(f))
  def diff[B](that: Seq[B]): Self[A] = filterNot($crossOff(that))
  def intersect[B](that: Seq[B]): Self[A] = filter($crossOff(that))
  /** A test that holds as many times for a value as `that` has it. */
  private def $crossOff[B](that: Seq[B]): Any => Boolean = {
    val left = new mutable.HashMap[Any, Int]()
    that.foreach(x => left.update(x, left.getOrElse(x, 0) + 1))
    (x: Any) => { val count = left.getOrElse(x, 0); if (count > 0) left.update(x, count - 1); count > 0 }
  }

  def sorted(implicit order: Ordering[A]): Self[A] = { val items = $items; $rebuild(items.$sortedBy(items, order)) }
  def sortBy[B](f: A => B)(implicit order: Ordering[B]): Self[A] = {
    val items = $items
    // Scala calls `f` twice for each comparison. Once for each element is quicker, where it cannot show.
    if (items.length < 2) $rebuild(items.clone())
    else if (Array.$hasEffects(f)) sorted(order.on(f))
    else $rebuild(items.$sortedBy(items.map(f), order))
  }
  def sortWith(before: (A, A) => Boolean): Self[A] =
    if (Array.$hasEffects(before)) sorted(Ordering.fromLessThan(before))
    else $rebuild(new $TimSort[A](before, (x, y) => !before(x, y) && before(y, x)).sorted($items))

  def combinations(count: Int): Iterator[Self[A]] = {
    def choose(from: List[A], wanted: Int): Iterator[List[A]] =
      if (wanted == 0) Iterator.single[List[A]](Nil)
      else if (wanted < 0 || from.lengthCompare(wanted) < 0) Iterator.empty[List[A]]
      else choose(from.tail, wanted - 1).map(rest => from.head :: rest).concat(choose(from.dropWhile(x => x == from.head), wanted))
    choose($equalsTogether, count).map(chosen => $rebuild(chosen.$items))
  }
  def permutations: Iterator[Self[A]] = {
    def arrange(from: List[A]): Iterator[List[A]] =
      if (from.isEmpty) Iterator.single[List[A]](Nil)
      else from.iterator.distinct.flatMap(first => arrange(from.patch(from.indexOf(first), Nil, 1)).map(rest => first :: rest))
    arrange($equalsTogether).map(arranged => $rebuild(arranged.$items))
  }
  private def $equalsTogether: List[A] = {
    val ranks = new mutable.HashMap[A, Int]()
    toList.sortBy(x => ranks.getOrElseUpdate(x, ranks.size))(Ordering.Int)
  }
}

/** A sequence whose `length` and `apply` take constant time. */
trait IndexedSeq[+A] extends Seq[A] {
  def iterator: Iterator[A] = new $IndexIterator[A](this)
  override def $rebuild[B](items: Array[B]): Self[B] = new immutable.Vector1[B](items)
  override def knownSize: Int = length
  override def isEmpty: Boolean = length == 0
  override def lengthCompare(other: Int): Int = length.compare(other)
  override def view: View[A] = new View[A](() => iterator, "IndexedSeqView")
  override def head: A = if (length == 0) $noElement("head") else apply(0)
  override def last: A = if (length == 0) $noElement("last") else apply(length - 1)
  override def headOption: Option[A] = if (isEmpty) None else Some(head)
  override def indexWhere(p: A => Boolean, from: Int): Int = {
    var index = from.max(0)
    while (index < length && !p(apply(index))) index += 1
    if (index < length) index else -1
  }
  override def reverseIterator: Iterator[A] = (length - 1).to(0, -1).iterator.map(index => apply(index))
  override def $noElement(operation: String): Nothing = throw new NoSuchElementException(operation + " of empty " + $prefix)
  def $checked(index: Int): Int =
    if (index >= 0 && index < length) index
    else throw new IndexOutOfBoundsException("" + index + " is out of bounds (min 0, max " + (length - 1) + ")")
}

final class $IndexIterator[+A](source: IndexedSeq[A]) extends Iterator[A] {
  private val end: Int = source.length
  private var index: Int = 0
  def hasNext: Boolean = index < end
  def next(): A = if (index < end) { index += 1; source.apply(index - 1) } else Iterator.$exhausted
}

/** A sequence that keeps exactly its elements in `$items`. */
trait $ArrayBacked[+A] extends IndexedSeq[A] with Serializable {
  override def length: Int = $items.length
  override def apply(index: Int): A = $items.apply($checked(index))
  override def iterator: Iterator[A] = new $ArrayIterator[A]($items)
  override def $elements: Any = $items
  override def $preview(limit: Int): String = $items.$previewAs($prefix, limit)
  override def foreach[U](f: A => U): Unit = $items.foreach(f)
  override def foldLeft[B](zero: B)(op: (B, A) => B): B = $items.foldLeft(zero)(op)
  override def $reduce[B](name: String, op: (B, A) => B): B = $items.$reduce[B](name, op)
  override def indexOf(element: Any, from: Int): Int = $items.indexOf(element, from)
  override def slice(from: Int, until: Int): Self[A] = $rebuild($items.slice(from, until))
}

/** The values of one key after `groupByKey` or `cogroup`. */
@native final class $BufferSeq[+A](val array: Array[A]) extends $ArrayBacked[A] {
  override def $items: Array[A] = array
  override def size: Int = array.length
  override def $rebuild[B](items: Array[B]): Seq[B] = Nil.$prependAll(items)
}

trait $SeqFactory extends $IterableFactory { def unapplySeq[A](all: Self[A]): Option[Seq[A]] = Some(all) }
object Seq extends $SeqFactory { def from[A](source: IterableOnce[A]): Seq[A] = source.toList }
object IndexedSeq extends $SeqFactory { def from[A](source: IterableOnce[A]): IndexedSeq[A] = source.toVector }

object +: { def unapply[A](all: Seq[A]): Option[(A, Seq[A])] = if (all.isEmpty) None else Some((all.head, all.tail)) }
object :+ { def unapply[A](all: Seq[A]): Option[(Seq[A], A)] = if (all.isEmpty) None else Some((all.init, all.last)) }
