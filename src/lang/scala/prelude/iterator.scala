// Iterators. Each step wraps the one before and does no work until it is asked for an element.
package scala.collection

trait Iterator[+A] extends IterableOnce[A] {
  def hasNext: Boolean
  def next(): A
  def iterator: Iterator[A] = this
  def nextOption(): Option[A] = if (hasNext) Some(next()) else None
  def length: Int = size
  override def toString(): String = "<iterator>"

  def map[B](f: A => B): Iterator[B] = new $MappedIterator[A, B](this, f)
  def tapEach[U](f: A => U): Iterator[A] = map(x => { f(x); x })
  def filter(p: A => Boolean): Iterator[A] = $choose[A](x => if (p(x)) x else $Missing)
  def filterNot(p: A => Boolean): Iterator[A] = filter(x => !p(x))
  def withFilter(p: A => Boolean): Iterator[A] = filter(p)
  def collect[B](f: PartialFunction[A, B]): Iterator[B] = $choose[B](x => f.$attempt(x))
  def flatMap[B](f: A => IterableOnce[B]): Iterator[B] = new $FlatIterator[A, B](this, f)
  def flatten[B](implicit isCollection: A <:< IterableOnce[B]): Iterator[B] = flatMap(x => x.asInstanceOf[IterableOnce[B]])
  def concat[B >: A](that: => IterableOnce[B]): Iterator[B] = new $ConcatIterator[B](this).concat(that)
  def ++[B >: A](that: => IterableOnce[B]): Iterator[B] = concat(that)

  /** The results of `f` that are not `$Missing`. */
  def $choose[B](f: A => Any): Iterator[B] = new $Generator[B](() => {
    var found: Any = $Missing
    while (found.isInstanceOf[$Absence] && hasNext) found = f(next())
    found
  })

  def take(count: Int): Iterator[A] = {
    var left = count
    new $Cursor[A](() => left > 0 && hasNext, () => { left -= 1; next() })
  }
  def drop(count: Int): Iterator[A] = {
    var left = count
    new $Cursor[A](() => { while (left > 0 && hasNext) { next(); left -= 1 }; hasNext }, () => next())
  }
  def slice(from: Int, until: Int): Iterator[A] = drop(from).take(until.max(0) - from.max(0))
  def takeWhile(p: A => Boolean): Iterator[A] = new $Generator[A](() => {
    if (!hasNext) $Missing else { val x = next(); if (p(x)) x else $Missing }
  })
  def dropWhile(p: A => Boolean): Iterator[A] = {
    var dropping = true
    filter(x => { dropping = dropping && p(x); !dropping })
  }
  def distinct: Iterator[A] = distinctBy(x => x)
  def distinctBy[B](f: A => B): Iterator[A] = {
    val seen = new mutable.HashSet[B]()
    filter(x => seen.add(f(x)))
  }
  def padTo[B >: A](length: Int, padding: B): Iterator[B] = {
    var count = 0
    new $Cursor[B](() => hasNext || count < length, () => { count += 1; if (hasNext) next() else padding })
  }
  def scanLeft[B](zero: B)(op: (B, A) => B): Iterator[B] = {
    var total = zero
    Iterator.single(zero).concat(map(x => { total = op(total, x); total }))
  }

  def zip[B](that: IterableOnce[B]): Iterator[(A, B)] = {
    val other = that.iterator
    new $Cursor[(A, B)](() => hasNext && other.hasNext, () => (next(), other.next()))
  }
  def zipAll[B, C >: A](that: IterableOnce[B], mine: C, theirs: B): Iterator[(C, B)] = {
    val other = that.iterator
    new $Cursor[(C, B)](() => hasNext || other.hasNext, () => (if (hasNext) next() else mine, if (other.hasNext) other.next() else theirs))
  }
  def zipWithIndex: Iterator[(A, Int)] = {
    var index = -1
    map(x => { index += 1; (x, index) })
  }

  def grouped(size: Int): $Windows[A] = sliding(size, size)
  def sliding(size: Int): $Windows[A] = sliding(size, 1)
  def sliding(size: Int, step: Int): $Windows[A] = new $Windows[A](this, size, step)
  def buffered: BufferedIterator[A] = new $Generator[A](() => if (hasNext) next() else $Missing)

  def duplicate: (Iterator[A], Iterator[A]) = {
    val remembered = LazyList.from(this)
    (remembered.iterator, remembered.iterator)
  }
  def partition(p: A => Boolean): (Iterator[A], Iterator[A]) = { val both = duplicate; (both._1.filter(p), both._2.filterNot(p)) }
  def span(p: A => Boolean): (Iterator[A], Iterator[A]) = { val both = duplicate; (both._1.takeWhile(p), both._2.dropWhile(p)) }
  def splitAt(index: Int): (Iterator[A], Iterator[A]) = { val both = duplicate; (both._1.take(index), both._2.drop(index)) }

  def contains(element: Any): Boolean = exists(x => x == element)
  def indexOf(element: Any): Int = indexWhere(x => x == element)
  def indexWhere(p: A => Boolean): Int = zipWithIndex.find(pair => p(pair._1)).fold(-1)(pair => pair._2)
}

abstract class AbstractIterator[+A] extends Iterator[A]

trait BufferedIterator[+A] extends Iterator[A] {
  def head: A
  def headOption: Option[A] = if (hasNext) Some(head) else None
}

object Iterator extends $Factory {
  def apply[A](elements: A*): Iterator[A] = elements.iterator
  def empty[A]: Iterator[A] = Array.$empty[A].iterator
  def single[A](element: A): Iterator[A] = apply(element)
  def continually[A](element: => A): Iterator[A] = new $Cursor[A](() => true, () => element)
  def fill[A](count: Int)(element: => A): Iterator[A] = tabulate(count)(_ => element)
  def tabulate[A](count: Int)(f: Int => A): Iterator[A] = range(0, count).map(f)
  def range(start: Int, end: Int): Iterator[Int] = range(start, end, 1)
  def range(start: Int, end: Int, step: Int): Iterator[Int] = start.until(end, step).iterator
  def from(start: Int): Iterator[Int] = from(start, 1)
  def from(start: Int, step: Int): Iterator[Int] = iterate(start)(n => n + step)
  def iterate[A](start: A)(f: A => A): Iterator[A] = {
    var last: Any = $Missing
    continually[A]({ last = if (last.isInstanceOf[$Absence]) start else f(last.asInstanceOf[A]); last.asInstanceOf[A] })
  }
  def unfold[A, S](start: S)(f: S => Option[(A, S)]): Iterator[A] = {
    var state = start
    new $Generator[A](() => f(state).fold[Any]($Missing)(step => { state = step._2; step._1 }))
  }
  def concat[A](parts: IterableOnce[A]*): Iterator[A] = parts.iterator.flatMap(part => part)
  def $from(source: IterableOnce[Any]): Any = source.iterator
  def $exhausted: Nothing = throw new NoSuchElementException("next on empty iterator")
}

final class $Cursor[+A](more: () => Boolean, step: () => A) extends Iterator[A] {
  def hasNext: Boolean = more()
  def next(): A = if (more()) step() else Iterator.$exhausted
}

/** Looks one element ahead. `produce` gives `$Missing` at the end, and is not called again. */
final class $Generator[+A](produce: () => Any) extends BufferedIterator[A] {
  private var ready: Boolean = false
  private var ahead: Any = null
  def hasNext: Boolean = {
    if (!ready) { ahead = produce(); ready = true }
    !ahead.isInstanceOf[$Absence]
  }
  def head: A = if (hasNext) ahead.asInstanceOf[A] else Iterator.$exhausted
  def next(): A = { val element = head; ready = false; element }
}

final class $ArrayIterator[+A](items: Array[A]) extends Iterator[A] {
  private var index: Int = 0
  def hasNext: Boolean = index < items.length
  def next(): A = if (index < items.length) { index += 1; items(index - 1) } else Iterator.$exhausted
  override def knownSize: Int = items.length - index
  override def size: Int = { val left = knownSize; index = items.length; left }
}

final class $MappedIterator[A, +B](source: Iterator[A], f: A => B) extends Iterator[B] {
  def hasNext: Boolean = source.hasNext
  def next(): B = f(source.next())
}

final class $FlatIterator[A, +B](source: Iterator[A], f: A => IterableOnce[B]) extends Iterator[B] {
  private var current: Iterator[B] = Iterator.empty[B]
  def hasNext: Boolean = {
    var found = current.hasNext
    while (!found && source.hasNext) { current = f(source.next()).iterator; found = current.hasNext }
    found
  }
  def next(): B = if (hasNext) current.next() else Iterator.$exhausted
}

/** Keeps its parts in one queue, so that `++` in a loop does not nest. */
final class $ConcatIterator[+A](private var current: Iterator[A]) extends Iterator[A] {
  private val parts: Array[() => IterableOnce[A]] = Array.$empty[() => IterableOnce[A]]
  private var started: Int = 0
  def hasNext: Boolean = {
    var found = current.hasNext
    while (!found && started < parts.length) {
      val part = parts(started)
      started += 1
      current = part().iterator
      found = current.hasNext
    }
    found
  }
  def next(): A = if (hasNext) current.next() else Iterator.$exhausted
  override def concat[B >: A](that: => IterableOnce[B]): Iterator[B] = { parts.$push(() => that); this }
}

/** What `grouped` and `sliding` give. */
final class $Windows[+A](source: Iterator[A], width: Int, step: Int) extends Iterator[Seq[A]] {
  require(width >= 1 && step >= 1, "size=" + width + " and step=" + step + ", but both must be positive")
  private var partial: Boolean = true
  private var window: Array[A] = null
  private val windows: Iterator[Seq[A]] = new $Generator[Seq[A]](() => advance())
  def hasNext: Boolean = windows.hasNext
  def next(): Seq[A] = windows.next()
  def withPartial(allowed: Boolean): $Windows[A] = { partial = allowed; this }

  private def advance(): Any = {
    val rest = if (window == null) source else source.drop(step - width)
    window = if (window == null) Array.$empty[A] else window.drop(step)
    val kept = window.length
    while (window.length < width && rest.hasNext) window.$push(rest.next())
    if (window.length == kept || (window.length < width && !partial)) $Missing else new immutable.ArraySeq[A](window)
  }
}
