// Operations that give a collection of the receiver's own kind, which `Self[B]` stands for.
// Each is written once: it works on an array or an iterator, and the class rebuilds itself from that.
package scala.collection

trait Iterable[+A] extends IterableOnce[A] {
  /** A collection of this kind. It may keep the array. */
  def $rebuild[B](items: Array[B]): Self[B] = Nil.$prependAll(items)
  /** The same from an iterator. A lazy collection calls `source` later. */
  def $derive[B](source: () => Iterator[B]): Self[B] = $rebuild(source().$items)
  def $prefix: String = "Iterable"

  override def toString(): String = mkString($prefix + "(", ", ", ")")
  def $preview(limit: Int): String = iterator.take(limit).$items.$previewAs($prefix, limit)
  override def toIterable: Iterable[A] = this
  def view: View[A] = new View[A](() => iterator, "View")
  def empty: Self[A] = $rebuild(Array.$empty[A])
  def sizeIs: Int = size
  def sizeCompare(other: Int): Int = iterator.take(other + 1).size.compare(other)
  @unsupported("parallel collections are a library of their own; use sc.parallelize") def par: Nothing

  def head: A = if (isEmpty) $noElement("head") else iterator.next()
  def last: A = if (isEmpty) $noElement("last") else reduceLeft[A]((_, x) => x)
  def headOption: Option[A] = iterator.nextOption()
  def lastOption: Option[A] = if (isEmpty) None else Some(last)
  def tail: Self[A] = if (isEmpty) $noPart("tail") else drop(1)
  def init: Self[A] = if (isEmpty) $noPart("init") else dropRight(1)
  def $noElement(operation: String): Nothing = Iterator.$exhausted
  def $noPart(operation: String): Nothing = throw new UnsupportedOperationException()

  def map[B](f: A => B): Self[B] = $rebuild($items.map(f))
  def flatMap[B](f: A => IterableOnce[B]): Self[B] = $rebuild($items.flatMap(f))
  def filter(p: A => Boolean): Self[A] = $rebuild($items.filter(p))
  def filterNot(p: A => Boolean): Self[A] = filter(x => !p(x))
  def withFilter(p: A => Boolean): Self[A] = new $WithFilter[A](this, p).asInstanceOf[Self[A]]
  def collect[B](f: PartialFunction[A, B]): Self[B] = $derive(() => iterator.collect(f))
  def flatten[B](implicit isCollection: A <:< IterableOnce[B]): Self[B] = flatMap(x => x.asInstanceOf[IterableOnce[B]])
  def tapEach[U](f: A => U): Self[A] = map(x => { f(x); x })
  def concat[B >: A](that: IterableOnce[B]): Self[B] = $rebuild($items.$concat[B](that.$items))
  def ++[B >: A](that: IterableOnce[B]): Self[B] = concat(that)
  def ++:[B >: A](that: IterableOnce[B]): Self[B] = $rebuild(that.$items.$concat[B]($items))

  def slice(from: Int, until: Int): Self[A] = $derive(() => iterator.slice(from, until))
  def take(count: Int): Self[A] = slice(0, count)
  def drop(count: Int): Self[A] = slice(count, Int.MaxValue)
  def takeRight(count: Int): Self[A] = drop(size - count.max(0))
  def dropRight(count: Int): Self[A] = take(size - count.max(0))
  def takeWhile(p: A => Boolean): Self[A] = $derive(() => iterator.takeWhile(p))
  def dropWhile(p: A => Boolean): Self[A] = $derive(() => iterator.dropWhile(p))
  def splitAt(index: Int): (Self[A], Self[A]) = (take(index), drop(index))
  def span(p: A => Boolean): (Self[A], Self[A]) = splitAt(iterator.takeWhile(p).size)
  def partition(p: A => Boolean): (Self[A], Self[A]) = {
    val passed = Array.$empty[A]
    val failed = Array.$empty[A]
    foreach(x => if (p(x)) passed.$push(x) else failed.$push(x))
    ($rebuild(passed), $rebuild(failed))
  }
  def partitionMap[L, R](f: A => Either[L, R]): (Self[L], Self[R]) = {
    val sides = $items.map(f)
    ($rebuild(sides.flatMap(side => side.swap.toOption)), $rebuild(sides.flatMap(side => side.toOption)))
  }
  def grouped(size: Int): Iterator[Self[A]] = sliding(size, size)
  def sliding(size: Int): Iterator[Self[A]] = sliding(size, 1)
  def sliding(size: Int, step: Int): Iterator[Self[A]] = iterator.sliding(size, step).map(window => $rebuild(window.toArray))
  def tails: Iterator[Self[A]] = Iterator.tabulate(size + 1)(count => drop(count))
  def inits: Iterator[Self[A]] = Iterator.tabulate(size + 1)(count => dropRight(count))

  def scanLeft[B](zero: B)(op: (B, A) => B): Self[B] = $derive(() => iterator.scanLeft(zero)(op))
  def scan[B >: A](zero: B)(op: (B, B) => B): Self[B] = scanLeft(zero)(op)
  def scanRight[B](zero: B)(op: (A, B) => B): Self[B] = $rebuild($items.reverse.scanLeft(zero)((b, a) => op(a, b)).reverse)

  def zip[B](that: IterableOnce[B]): Self[(A, B)] = $derive(() => iterator.zip(that))
  def zipAll[B, C >: A](that: IterableOnce[B], mine: C, theirs: B): Self[(C, B)] = $derive(() => iterator.zipAll(that, mine, theirs))
  def zipWithIndex: Self[(A, Int)] = $derive(() => iterator.zipWithIndex)
  def lazyZip[B](that: Iterable[B]): $LazyZip[A, B] = new $LazyZip[A, B](zip(that))
  def unzip[L, R](implicit isPair: A <:< (L, R)): (Self[L], Self[R]) =
    (map(x => x.asInstanceOf[(L, R)]._1), map(x => x.asInstanceOf[(L, R)]._2))
  def unzip3[L, M, R](implicit isTriple: A <:< (L, M, R)): (Self[L], Self[M], Self[R]) =
    (map(x => x.asInstanceOf[(L, M, R)]._1), map(x => x.asInstanceOf[(L, M, R)]._2), map(x => x.asInstanceOf[(L, M, R)]._3))
  def transpose[B](implicit isCollection: A <:< IterableOnce[B]): Self[Self[B]] = {
    val rows = $items.map(row => row.asInstanceOf[IterableOnce[B]].$items)
    if (rows.exists(row => row.length != rows(0).length))
      throw new IllegalArgumentException("transpose requires all collections have the same size")
    $rebuild(Array.tabulate(if (rows.isEmpty) 0 else rows(0).length)(column => $rebuild(rows.map(row => row(column)))))
  }

  def groupBy[K](key: A => K): immutable.Map[K, Self[A]] = immutable.HashMap.from($groups(key, (x: A) => x))
  def groupMap[K, B](key: A => K)(f: A => B): immutable.Map[K, Self[B]] = immutable.Map.from($groups(key, f))
  def groupMapReduce[K, B](key: A => K)(f: A => B)(merge: (B, B) => B): immutable.Map[K, B] = {
    val totals = new mutable.HashMap[K, B]()
    foreach(x => { val k = key(x); totals.update(k, totals.get(k).fold(f(x))(total => merge(total, f(x)))) })
    immutable.Map.from(totals)
  }
  def $groups[K, B](key: A => K, f: A => B): Array[(K, Self[B])] = {
    val groups = new mutable.HashMap[K, Array[B]]()
    foreach(x => groups.getOrElseUpdate(key(x), Array.$empty[B]).$push(f(x)))
    groups.$items.map(group => (group._1, $rebuild(group._2)))
  }
}

/** The companion of a collection with one type parameter. Here `Self` is that collection. */
trait $IterableFactory extends $Factory {
  def from[A](source: IterableOnce[A]): Self[A]
  def $from(source: IterableOnce[Any]): Any = from(source)
  def apply[A](elements: A*): Self[A] = from(elements)
  def empty[A]: Self[A] = from(Array.$empty[A])
  def newBuilder[A]: mutable.Builder[A, Self[A]] = new mutable.Builder[A, Self[A]](items => from(items))
  def concat[A](parts: Iterable[A]*): Self[A] = from(parts.$items.flatMap(part => part))
  def fill[A](count: Int)(element: => A): Self[A] = tabulate(count)(_ => element)
  def fill[A](rows: Int, columns: Int)(element: => A): Self[Self[A]] = fill(rows)(fill(columns)(element))
  def tabulate[A](count: Int)(f: Int => A): Self[A] = from(0.until(count).$mapped(f))
  def tabulate[A](rows: Int, columns: Int)(f: (Int, Int) => A): Self[Self[A]] =
    tabulate(rows)(row => tabulate(columns)(column => f(row, column)))
  def range[A](start: A, end: A): Self[A] = range(start, end, 1.asInstanceOf[A])
  def range[A](start: A, end: A, step: A): Self[A] =
    from(new immutable.NumericRange[A](start, end, step.asInstanceOf[Int].toLong, false))
  def iterate[A](start: A, length: Int)(f: A => A): Self[A] = from(Iterator.iterate(start)(f).take(length))
  def unfold[A, S](start: S)(f: S => Option[(A, S)]): Self[A] = from(Iterator.unfold(start)(f))
}

object Iterable extends $IterableFactory {
  def from[A](source: IterableOnce[A]): Iterable[A] = source.toList
  def single[A](element: A): Iterable[A] = element :: Nil
}

/** The guard of a `for`. It tests each element just before the body sees it. */
final class $WithFilter[+A](source: Iterable[A], test: A => Boolean) {
  def map[B](f: A => B): Iterable[B] = source.$derive(() => source.iterator.filter(test).map(f))
  def flatMap[B](f: A => IterableOnce[B]): Iterable[B] = source.$derive(() => source.iterator.filter(test).flatMap(f))
  def foreach[U](f: A => U): Unit = source.foreach(x => if (test(x)) f(x))
  def withFilter(p: A => Boolean): $WithFilter[A] = new $WithFilter[A](source, x => test(x) && p(x))
}

final class $LazyZip[+A, +B](pairs: Iterable[(A, B)]) {
  def map[C](f: (A, B) => C): Seq[C] = pairs.map(pair => f(pair._1, pair._2)).asInstanceOf[Seq[C]]
  def foreach[U](f: (A, B) => U): Unit = pairs.foreach(pair => f(pair._1, pair._2))
  def forall(p: (A, B) => Boolean): Boolean = pairs.forall(pair => p(pair._1, pair._2))
  def exists(p: (A, B) => Boolean): Boolean = pairs.exists(pair => p(pair._1, pair._2))
  def toList: List[(A, B)] = pairs.toList
}

/** A collection that holds only its iterator's recipe, and runs it anew for each use. */
class View[+A](source: () => Iterator[A], name: String) extends $Lazy[A] with Serializable {
  def iterator: Iterator[A] = source()
  override def $rebuild[B](items: Array[B]): View[B] = items.view
  override def $derive[B](next: () => Iterator[B]): View[B] = new View[B](next, name)
  override def toString(): String = name + "(<not computed>)"
  def force: IndexedSeq[A] = toVector
}

/** Sends the operations that usually work on arrays through `$derive` too. */
trait $Lazy[+A] extends Seq[A] {
  override def map[B](f: A => B): Self[B] = $derive(() => iterator.map(f))
  override def flatMap[B](f: A => IterableOnce[B]): Self[B] = $derive(() => iterator.flatMap(f))
  override def filter(p: A => Boolean): Self[A] = $derive(() => iterator.filter(p))
  override def concat[B >: A](that: IterableOnce[B]): Self[B] = $derive(() => iterator.concat(that))
  override def $preview(limit: Int): String = toString()
}

/** A plain collection of an array's elements, such as the values of a map. */
final class $Values[+A](items: Array[A]) extends Iterable[A] with Serializable {
  def iterator: Iterator[A] = items.iterator
  override def $items: Array[A] = items
  override def size: Int = items.length
}
