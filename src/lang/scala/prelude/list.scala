// The immutable sequences: linked lists and wrapped arrays.
package scala.collection.immutable

import scala.collection.{$ArrayBacked, $SeqFactory}

sealed abstract class List[+A] extends Seq[A] with Serializable {
  def iterator: Iterator[A] = new $ListIterator[A](this)
  @native override def $items: Array[A]
  @native def $prependAll[B](items: Array[B]): List[B]
  @native override def length: Int
  override def $elements: Any = $items
  override def $prefix: String = "List"
  override def $noElement(operation: String): Nothing = throw new NoSuchElementException(operation + " of empty list")
  override def $noPart(operation: String): Nothing = throw new UnsupportedOperationException(operation + " of empty list")
  override def toList: List[A] = this

  def ::[B >: A](element: B): List[B] = new ::[B](element, this)
  def :::[B >: A](prefix: List[B]): List[B] = $prependAll(prefix.$items)
  def reverse_:::[B >: A](prefix: List[B]): List[B] = $prependAll(prefix.$items.reverse)
  override def prepended[B >: A](element: B): List[B] = new ::[B](element, this)
  override def concat[B >: A](that: IterableOnce[B]): List[B] = that.toList.$prependAll($items)
  override def foreach[U](f: A => U): Unit = $items.foreach(f)
  override def foldLeft[B](zero: B)(op: (B, A) => B): B = $items.foldLeft(zero)(op)
  override def $reduce[B](name: String, op: (B, A) => B): B = $items.$reduce[B](name, op)
  override def indexOf(element: Any, from: Int): Int = $items.indexOf(element, from)
  @native override def drop(count: Int): List[A]
  override def dropWhile(p: A => Boolean): List[A] = drop(segmentLength(p))
  override def lengthCompare(other: Int): Int = if (other < 0 || !drop(other).isEmpty) 1 else if (other > 0 && drop(other - 1).isEmpty) -1 else 0
  override def apply(index: Int): A = {
    val rest = drop(index)
    if (index < 0 || rest.isEmpty) throw new IndexOutOfBoundsException("" + index) else rest.head
  }
}

/** Rust walks and builds these cells, so `head` and `next` must stay the first two fields. */
@native final case class ::[+A](override val head: A, next: List[A]) extends List[A] {
  override def isEmpty: Boolean = false
  override def tail: List[A] = next
}

case object Nil extends List[Nothing] { override def isEmpty: Boolean = true }

object List extends $SeqFactory { def from[A](source: IterableOnce[A]): List[A] = source.toList }

final class $ListIterator[+A](private var rest: List[A]) extends Iterator[A] {
  def hasNext: Boolean = !rest.isEmpty
  def next(): A = { val element = rest.head; rest = rest.tail; element }
}

final class ArraySeq[+A](val unsafeArray: Array[A]) extends $ArrayBacked[A] {
  override def $items: Array[A] = unsafeArray
  override def $rebuild[B](items: Array[B]): ArraySeq[B] = new ArraySeq[B](items)
  override def $prefix: String = "ArraySeq"
}

object ArraySeq extends $SeqFactory {
  def from[A](source: IterableOnce[A]): ArraySeq[A] = new ArraySeq[A](source.$items.clone())
  def unsafeWrapArray[A](array: Array[A]): ArraySeq[A] = new ArraySeq[A](array)
}

/** A string that has been passed as a sequence. */
final class WrappedString(val unwrap: String) extends IndexedSeq[Char] with Serializable {
  override def length: Int = unwrap.length
  override def apply(index: Int): Char = unwrap.charAt(index)
  override def $items: Array[Char] = unwrap.toCharArray()
  override def $rebuild[B](items: Array[B]): Self[B] =
    if (String.$areChars(items)) new WrappedString(String.$ofChars(items)) else new Vector1[B](items)
  override def map[B](f: Char => B): IndexedSeq[B] = new Vector1[B]($items.map(f))
  override def flatMap[B](f: Char => IterableOnce[B]): IndexedSeq[B] = new Vector1[B]($items.flatMap(f))
  override def toString(): String = unwrap
  override def $preview(limit: Int): String = unwrap
}
