// Lists that compute each cell when it is first needed, and remember it.
package scala.collection.immutable

import scala.collection.{$Generator, $Lazy, $SeqFactory}

/** `compute` gives the head and the tail, or null at the end. */
class LazyList[+A](private var compute: () => (A, LazyList[A])) extends $Lazy[A] with Serializable {
  private var cell: (A, LazyList[A]) = null
  def $cell: (A, LazyList[A]) = {
    if (compute != null) { cell = compute(); compute = null }
    cell
  }
  def $isComputed: Boolean = compute == null

  override def isEmpty: Boolean = $cell == null
  override def head: A = if (isEmpty) throw new NoSuchElementException("head of empty lazy list") else cell._1
  override def tail: LazyList[A] = if (isEmpty) throw new UnsupportedOperationException("tail of empty lazy list") else cell._2
  def iterator: Iterator[A] = {
    var rest: LazyList[A] = this
    new $Generator[A](() => if (rest.isEmpty) $Missing else { val element = rest.head; rest = rest.tail; element })
  }
  override def $rebuild[B](items: Array[B]): LazyList[B] = LazyList.from(items)
  override def $derive[B](source: () => Iterator[B]): LazyList[B] = new LazyList[B](() => LazyList.from(source()).$cell)
  def lazyAppendedAll[B >: A](that: => IterableOnce[B]): LazyList[B] = $derive(() => iterator.concat(that))
  def force: LazyList[A] = { foreach(_ => ()); this }
  override def toString(): String = {
    val shown = Array.$empty[Any]
    var rest: LazyList[A] = this
    while (rest.$isComputed && !rest.isEmpty) { shown.$push(rest.head); rest = rest.tail }
    if (!rest.$isComputed) shown.$push("<not computed>")
    shown.mkString($prefix + "(", ", ", ")")
  }
  override def $prefix: String = "LazyList"
}

trait $LazyFactory extends $SeqFactory {
  def continually[A](element: => A): Self[A] = from(Iterator.continually(element))
  def iterate[A](start: A)(f: A => A): Self[A] = from(Iterator.iterate(start)(f))
  def from[A](source: IterableOnce[A]): Self[A]
  def from(start: Int): Self[Int] = from(Iterator.from(start))
  def from(start: Int, step: Int): Self[Int] = from(Iterator.from(start, step))
}

object LazyList extends $LazyFactory {
  def from[A](source: IterableOnce[A]): LazyList[A] = {
    val it = source.iterator
    new LazyList[A](() => if (it.hasNext) (it.next(), from(it)) else null)
  }
  def cons[A](head: => A, tail: => LazyList[A]): LazyList[A] = new LazyList[A](() => (head, new LazyList[A](() => tail.$cell)))

  /** Takes the right side of `#::` by name. */
  implicit def toDeferrer[A](tail: => LazyList[A]): $Deferrer[A] = new $Deferrer[A](() => tail)
}

final class $Deferrer[A](tail: () => LazyList[A]) {
  def #::[B >: A](head: => B): LazyList[B] = LazyList.cons[B](head, tail())
  def #:::[B >: A](prefix: LazyList[B]): LazyList[B] = prefix.lazyAppendedAll[B](tail())
}

object #:: { def unapply[A](all: LazyList[A]): Option[(A, LazyList[A])] = Option(all.$cell) }

/** The older name. A Stream always knows its head. */
final class Stream[+A](source: LazyList[A]) extends LazyList[A](() => source.$cell) {
  override def $prefix: String = "Stream"
  override def $rebuild[B](items: Array[B]): Stream[B] = Stream.from(items)
  override def $derive[B](next: () => Iterator[B]): Stream[B] = Stream.from(next())
  override def toString(): String = { $cell; super.toString() }
}

object Stream extends $LazyFactory {
  def from[A](source: IterableOnce[A]): Stream[A] = new Stream[A](LazyList.from(source))
  def cons[A](head: A, tail: => LazyList[A]): Stream[A] = new Stream[A](LazyList.cons(head, tail))
}
