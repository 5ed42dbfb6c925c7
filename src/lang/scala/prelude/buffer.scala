// Mutable sequences, all on arrays that can grow.
package scala.collection.mutable

import scala.collection.{$ArrayBacked, $SeqFactory, $SortedSetFactory}

trait Growable[-A] {
  def addOne(element: A): Self
  def clear(): Unit
  def sizeHint(size: Int): Unit = ()
  def addAll(elements: IterableOnce[A]): Self = {
    sizeHint(elements.knownSize)
    elements.$items.foreach(element => addOne(element))
    this
  }
  def +=(element: A): Self = addOne(element)
  def +=(first: A, second: A, more: A*): Self = addOne(first).addOne(second).addAll(more)
  def ++=(elements: IterableOnce[A]): Self = addAll(elements)
}

trait Shrinkable[-A] {
  def subtractOne(element: A): Self
  def subtractAll(elements: IterableOnce[A]): Self = { elements.$items.clone().foreach(element => subtractOne(element)); this }
  def -=(element: A): Self = subtractOne(element)
  def -=(first: A, second: A, more: A*): Self = subtractOne(first).subtractOne(second).subtractAll(more)
  def --=(elements: IterableOnce[A]): Self = subtractAll(elements)
}

final class Builder[-A, +C](build: Array[A] => C) extends Growable[A] with Serializable {
  private var items: Array[A] = Array.$empty[A]
  def addOne(element: A): Self = { items.$push(element); this }
  def clear(): Unit = items = Array.$empty[A]
  def result(): C = build(items)
}
object ArrayBuilder { def make[A]: Builder[A, Array[A]] = Array.newBuilder[A] }

/** A sequence whose `$items` is its own array, and can be changed. */
trait Seq[A] extends scala.collection.Seq[A] {
  def update(index: Int, element: A): Unit
  def $replaceAll(items: Array[A]): Self = { $items.$splice(0, length, items); this }
  def mapInPlace(f: A => A): Self = $replaceAll($items.map(f))
  def sortInPlace()(implicit order: Ordering[A]): Self = $replaceAll($items.sorted(order))
  def sortInPlaceBy[B](f: A => B)(implicit order: Ordering[B]): Self = $replaceAll($items.sortBy(f)(order))
  def sortInPlaceWith(before: (A, A) => Boolean): Self = $replaceAll($items.sortWith(before))
}
object Seq extends $SeqFactory { def from[A](source: IterableOnce[A]): Seq[A] = ArrayBuffer.from(source) }

abstract class Buffer[A] extends Seq[A] with $ArrayBacked[A] with Growable[A] with Shrinkable[A] {
  override def asJava: java.util.List[A] = new java.util.$BufferView[A](this)
  protected val $array: Array[A] = Array.$empty[A]
  override def $items: Array[A] = $array
  override def length: Int = $array.length
  override def toSeq: scala.collection.Seq[A] = toList
  def clone(): Self[A] = $rebuild($items)
  def update(index: Int, element: A): Unit = $array($checked(index)) = element
  def addOne(element: A): Self = { $array.$push(element); this }
  override def +=(element: A): Self = { $array.$push(element); this }
  override def addAll(elements: IterableOnce[A]): Self = { $array.$pushAll(elements.$items); this }
  def append(elements: A*): Self = addAll(elements)
  def appendAll(elements: IterableOnce[A]): Self = addAll(elements)
  def prepend(element: A): Self = prependAll(Some(element))
  def +=:(element: A): Self = prepend(element)
  def prependAll(elements: IterableOnce[A]): Self = { insertAll(0, elements); this }
  def ++=:(elements: IterableOnce[A]): Self = prependAll(elements)
  def insert(index: Int, element: A): Unit = insertAll(index, Some(element))
  def insertAll(index: Int, elements: IterableOnce[A]): Unit = $array.$splice(if (index == length) index else $checked(index), 0, elements.$items)
  def remove(index: Int): A = { val element = apply(index); remove(index, 1); element }
  def remove(index: Int, count: Int): Unit =
    if (count > 0) { $checked(index + count - 1); $array.$splice($checked(index), count, Array.$empty[A]) }
  def subtractOne(element: A): Self = { val index = indexOf(element); if (index >= 0) remove(index, 1); this }
  def clear(): Unit = remove(0, length)
  def dropInPlace(count: Int): Self = { remove(0, count.min(length)); this }
  def dropRightInPlace(count: Int): Self = { remove((length - count).max(0), count.min(length)); this }
  def takeInPlace(count: Int): Self = dropRightInPlace(length - count)
  def trimStart(count: Int): Unit = dropInPlace(count)
  def trimEnd(count: Int): Unit = dropRightInPlace(count)
  def filterInPlace(p: A => Boolean): Self = $replaceAll($items.filter(p))
}
object Buffer extends $SeqFactory { def from[A](source: IterableOnce[A]): Buffer[A] = ArrayBuffer.from(source) }

class ArrayBuffer[A](capacity: Int = 16) extends Buffer[A] {
  override def $prefix: String = "ArrayBuffer"
  override def $rebuild[B](items: Array[B]): ArrayBuffer[B] = ArrayBuffer.from(items)
}
object ArrayBuffer extends $SeqFactory { def from[A](source: IterableOnce[A]): ArrayBuffer[A] = new ArrayBuffer[A]().addAll(source) }

/** A buffer that is quick at its front too. Its array starts with a gap, which grows and shrinks so that the rest need not move. */
abstract class $GappedBuffer[A] extends Buffer[A] {
  private var $gap: Int = 0
  /** Whoever wants them all takes as long as it does to close the gap. */
  override def $items: Array[A] = { $array.$splice(0, $gap, Array.$empty[A]); $gap = 0; $array }
  override def length: Int = $array.length - $gap
  override def apply(index: Int): A = $array($gap + $checked(index))
  override def update(index: Int, element: A): Unit = $array($gap + $checked(index)) = element
  override def insertAll(index: Int, elements: IterableOnce[A]): Unit = {
    val added = elements.toArray
    if (index != 0) $array.$splice($gap + (if (index == length) index else $checked(index)), 0, added)
    else {
      if ($gap < added.length) { val more = added.length + length / 2; $array.$splice(0, 0, Array.$filled[A](more, null)); $gap += more }
      $gap -= added.length
      $array.$splice($gap, added.length, added)
    }
  }
  override def remove(index: Int, count: Int): Unit = if (count > 0) {
    $checked(index + count - 1)
    if (index != 0) $array.$splice($gap + $checked(index), count, Array.$empty[A])
    else { $array.$splice($gap, count, Array.$filled[A](count, null)); $gap += count; if ($gap > 2 * length + 16) $items }
  }
}

class ListBuffer[A] extends $GappedBuffer[A] {
  override def $prefix: String = "ListBuffer"
  override def $rebuild[B](items: Array[B]): ListBuffer[B] = ListBuffer.from(items)
  def result(): List[A] = toList
}
object ListBuffer extends $SeqFactory { def from[A](source: IterableOnce[A]): ListBuffer[A] = new ListBuffer[A]().addAll(source) }

class ArrayDeque[A] extends $GappedBuffer[A] {
  override def $prefix: String = "ArrayDeque"
  override def $rebuild[B](items: Array[B]): ArrayDeque[B] = ArrayDeque.from(items)
  def removeHead(): A = if (isEmpty) throw new NoSuchElementException("empty collection") else remove(0)
  def removeLast(): A = if (isEmpty) throw new NoSuchElementException("empty collection") else remove(length - 1)
}
object ArrayDeque extends $SeqFactory { def from[A](source: IterableOnce[A]): ArrayDeque[A] = new ArrayDeque[A]().addAll(source) }

class Queue[A] extends ArrayDeque[A] {
  override def $prefix: String = "Queue"
  override def $rebuild[B](items: Array[B]): Queue[B] = Queue.from(items)
  def enqueue(elements: A*): Self = addAll(elements)
  def enqueueAll(elements: IterableOnce[A]): Self = addAll(elements)
  def dequeue(): A = removeHead()
  def dequeueAll(p: A => Boolean): scala.collection.Seq[A] = { val sides = $items.partition(p); $replaceAll(sides._2); sides._1.toList }
  def front: A = head
}
object Queue extends $SeqFactory { def from[A](source: IterableOnce[A]): Queue[A] = new Queue[A]().addAll(source) }

class Stack[A] extends ArrayDeque[A] {
  override def $prefix: String = "Stack"
  override def $rebuild[B](items: Array[B]): Stack[B] = Stack.from(items)
  def push(elements: A*): Self = pushAll(elements)
  def pushAll(elements: IterableOnce[A]): Self = prependAll(elements.$items.reverse)
  def pop(): A = removeHead()
  def top: A = head
}
object Stack extends $SeqFactory { def from[A](source: IterableOnce[A]): Stack[A] = new Stack[A]().addAll(source) }

/** A binary heap with the greatest element first. */
class PriorityQueue[A]()(implicit val ord: Ordering[A]) extends scala.collection.Iterable[A] with Growable[A] with Serializable {
  private val heap: Array[A] = Array.$empty[A]
  def iterator: Iterator[A] = heap.iterator
  override def size: Int = heap.length
  override def $prefix: String = "PriorityQueue"
  override def $noElement(operation: String): Nothing = throw new NoSuchElementException("queue is empty")
  override def $rebuild[B](items: Array[B]): scala.collection.Iterable[B] = ArrayBuffer.from(items)
  def clear(): Unit = heap.$splice(0, size, Array.$empty[A])
  def clone(): PriorityQueue[A] = PriorityQueue.from(heap)(ord)
  def enqueue(elements: A*): Unit = addAll(elements)
  def addOne(element: A): Self = { heap.$push(element); rise(size - 1); this }
  override def addAll(elements: IterableOnce[A]): Self = {
    val before = size
    heap.$pushAll(elements.$items)
    if (before <= 1) (size / 2 - 1).to(0, -1).foreach(at => sink(at)) else before.until(size).foreach(at => rise(at))
    this
  }
  def dequeue(): A = {
    if (isEmpty) throw new NoSuchElementException("no element to remove from heap")
    val greatest = heap(0)
    swap(0, size - 1)
    heap.$splice(size - 1, 1, Array.$empty[A])
    sink(0)
    greatest
  }
  def dequeueAll: scala.collection.Seq[A] = scala.collection.immutable.ArraySeq.fill(size)(dequeue())

  private def swap(a: Int, b: Int): Unit = { val held = heap(a); heap(a) = heap(b); heap(b) = held }
  private def rise(at: Int): Unit = if (at > 0 && ord.lt(heap((at - 1) / 2), heap(at))) { swap(at, (at - 1) / 2); rise((at - 1) / 2) }
  private def sink(at: Int): Unit = {
    val left = 2 * at + 1
    val child = if (left + 1 < size && ord.lt(heap(left), heap(left + 1))) left + 1 else left
    if (child < size && ord.lt(heap(at), heap(child))) { swap(at, child); sink(child) }
  }
}
object PriorityQueue extends $SortedSetFactory {
  def from[A](source: IterableOnce[A])(implicit order: Ordering[A]): PriorityQueue[A] = new PriorityQueue[A]()(order).addAll(source)
}

/** `initial` is a string, or a capacity, which means nothing here. */
class StringBuilder(initial: Any = "") extends Buffer[Char] {
  if (initial.isInstanceOf[String]) append(initial)
  override def $rebuild[B](items: Array[B]): Self[B] = if (String.$areChars(items)) new StringBuilder(String.$ofChars(items)) else ArrayBuffer.from(items)
  override def toString(): String = String.$ofChars($items)
  override def $preview(limit: Int): String = toString()
  def result(): String = toString()
  override def append(values: Any*): Self = addAll(values.mkString)
  override def insert(index: Int, value: Any): Self = { insertAll(index, "" + value); this }
  override def indexOf(part: Any, from: Int): Int = toString().indexOf(part, from)
  def charAt(index: Int): Char = apply(index)
  def setCharAt(index: Int, c: Char): Self = { update(index, c); this }
  def deleteCharAt(index: Int): Self = delete(index, index + 1)
  def delete(from: Int, until: Int): Self = { remove(from, until.min(length) - from); this }
  def replace(from: Int, until: Int, text: String): Self = delete(from, until).insert(from, text)
  def setLength(wanted: Int): Unit = if (wanted <= length) takeInPlace(wanted) else addAll(Array.$filled[Char](wanted - length, 0.toChar))
  def substring(from: Int): String = substring(from, length)
  def substring(from: Int, until: Int): String =
    if (from < 0 || from > until || until > length) toString().substring(from, until) else String.$ofChars($items.slice(from, until))
}
object StringBuilder { def newBuilder: StringBuilder = new StringBuilder() }
