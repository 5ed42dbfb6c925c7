// What collections, iterators and options share: the operations that consume their elements.
package scala.collection

trait IterableOnce[+A] {
  def iterator: Iterator[A]
  /** The size if it takes no counting, else -1. */
  def knownSize: Int = -1

  /** The elements in an array, which may be the collection's own: read it, but never change or keep it. */
  def $items: Array[A] = {
    val items = Array.$empty[A]
    val it = iterator
    while (it.hasNext) items.$push(it.next())
    items
  }
  /** How the engine reads what a flatMap function returns: an array or an iterator. */
  def $elements: Any = iterator

  def foreach[U](f: A => U): Unit = {
    val it = iterator
    while (it.hasNext) f(it.next())
  }
  def isEmpty: Boolean = !iterator.hasNext
  def nonEmpty: Boolean = !isEmpty
  def size: Int = if (knownSize >= 0) knownSize else foldLeft(0)((n, _) => n + 1)
  def count(p: A => Boolean): Int = foldLeft(0)((n, x) => if (p(x)) n + 1 else n)
  def exists(p: A => Boolean): Boolean = find(p).isDefined
  def forall(p: A => Boolean): Boolean = !exists(x => !p(x))
  def find(p: A => Boolean): Option[A] = iterator.filter(p).nextOption()
  def collectFirst[B](f: PartialFunction[A, B]): Option[B] = iterator.collect(f).nextOption()
  def corresponds[B](that: IterableOnce[B])(p: (A, B) => Boolean): Boolean = {
    val these = iterator
    val those = that.iterator
    var same = true
    while (same && these.hasNext && those.hasNext) same = p(these.next(), those.next())
    same && !these.hasNext && !those.hasNext
  }
  def sameElements[B](that: IterableOnce[B]): Boolean = corresponds(that)((a, b) => a == b)

  def foldLeft[B](zero: B)(op: (B, A) => B): B = {
    var result = zero
    val it = iterator
    while (it.hasNext) result = op(result, it.next())
    result
  }
  def foldRight[B](zero: B)(op: (A, B) => B): B = $items.reverse.foldLeft(zero)((b, a) => op(a, b))
  def fold[B >: A](zero: B)(op: (B, B) => B): B = foldLeft(zero)(op)
  def /:[B](zero: B)(op: (B, A) => B): B = foldLeft(zero)(op)
  def :\[B](zero: B)(op: (A, B) => B): B = foldRight(zero)(op)
  def aggregate[B](zero: B)(add: (B, A) => B, merge: (B, B) => B): B = foldLeft(zero)(add)
  def reduce[B >: A](op: (B, B) => B): B = $reduce[B]("reduceLeft", op)
  def reduceLeft[B >: A](op: (B, A) => B): B = $reduce[B]("reduceLeft", op)
  def reduceRight[B >: A](op: (A, B) => B): B = $items.reverse.$reduce[B]("reduceRight", (b, a) => op(a, b))
  def reduceOption[B >: A](op: (B, B) => B): Option[B] = reduceLeftOption[B](op)
  def reduceLeftOption[B >: A](op: (B, A) => B): Option[B] = if (isEmpty) None else Some(reduceLeft[B](op))
  def $reduce[B](name: String, op: (B, A) => B): B = {
    val it = iterator
    if (!it.hasNext) throw new UnsupportedOperationException("empty." + name)
    it.foldLeft(it.next().asInstanceOf[B])(op)
  }

  def sum(implicit numeric: Numeric[A]): A = if (isEmpty) numeric.zero else $reduce[A]("sum", numeric.$addition)
  def product(implicit numeric: Numeric[A]): A = if (isEmpty) numeric.one else $reduce[A]("product", (a, b) => numeric.times(a, b))
  def max(implicit order: Ordering[A]): A = $reduce[A]("max", (a, b) => order.max(a, b))
  def min(implicit order: Ordering[A]): A = $reduce[A]("min", (a, b) => order.min(a, b))
  def maxBy[B](f: A => B)(implicit order: Ordering[B]): A =
    iterator.map(x => (x, f(x))).$reduce[(A, B)]("maxBy", (a, b) => if (order.gt(b._2, a._2)) b else a)._1
  def minBy[B](f: A => B)(implicit order: Ordering[B]): A =
    iterator.map(x => (x, f(x))).$reduce[(A, B)]("minBy", (a, b) => if (order.lt(b._2, a._2)) b else a)._1
  def maxOption(implicit order: Ordering[A]): Option[A] = if (isEmpty) None else Some(max(order))
  def minOption(implicit order: Ordering[A]): Option[A] = if (isEmpty) None else Some(min(order))
  def maxByOption[B](f: A => B)(implicit order: Ordering[B]): Option[A] = if (isEmpty) None else Some(maxBy(f)(order))
  def minByOption[B](f: A => B)(implicit order: Ordering[B]): Option[A] = if (isEmpty) None else Some(minBy(f)(order))

  def mkString: String = mkString("")
  def mkString(separator: String): String = $items.$join(separator)
  def mkString(start: String, separator: String, end: String): String = start + mkString(separator) + end
  def addString(builder: StringBuilder, separator: String): StringBuilder = builder.append(mkString(separator))

  def toArray: Array[A] = $items.clone()
  def toList: List[A] = Nil.$prependAll($items)
  def toSeq: Seq[A] = toList
  def toVector: Vector[A] = new immutable.Vector1[A](toArray)
  def toIndexedSeq: IndexedSeq[A] = toVector
  def toIterable: Iterable[A] = toList
  def toIterator: Iterator[A] = iterator
  def toStream: Stream[A] = Stream.from(this)
  def toBuffer: mutable.Buffer[A] = new mutable.ArrayBuffer[A]().addAll(this)
  def toSet: immutable.Set[A] = immutable.Set.from(this)
  def toMap[K, V](implicit isPair: A <:< (K, V)): immutable.Map[K, V] =
    immutable.Map.from(this.asInstanceOf[IterableOnce[(K, V)]])
  def to[C](factory: $Factory): C = factory.$from(this).asInstanceOf[C]
  def copyToArray[B](target: Array[B]): Int = copyToArray(target, 0)
  def copyToArray[B](target: Array[B], start: Int): Int = {
    val items = iterator.take(target.length - start).$items
    Array.copy[Any](items, 0, target, start, items.length)
    items.length
  }
}

/** A companion object, as in `xs.to(List)`. */
trait $Factory extends Serializable { def $from(source: IterableOnce[Any]): Any }
