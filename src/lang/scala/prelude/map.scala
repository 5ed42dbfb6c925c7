// What all maps and all sets have. A set is the keys of a map.
package scala.collection

trait Map[K, +V] extends Iterable[(K, V)] with PartialFunction[K, V] with Serializable {
  /** The stored pair, or null. */
  def $entry(key: K): (K, V)
  /** A map of this kind. */
  def $withEntries[L, W](entries: Array[(L, W)]): Self[(L, W)]
  def iterator: Iterator[(K, V)] = $items.iterator
  override def $elements: Any = $items
  override def knownSize: Int = size
  override def isEmpty: Boolean = size == 0
  override def foreach[U](f: ((K, V)) => U): Unit = $items.foreach(f)
  /** Pairs make a map again; anything else makes a sequence. */
  override def $rebuild[B](items: Array[B]): Self[B] =
    if (items.forall(item => item.isInstanceOf[(Any, Any)])) $withEntries(items.asInstanceOf[Array[(Any, Any)]]) else $plain(items)
  def $plain[B](items: Array[B]): Iterable[B] = items.toList
  override def zip[B](that: IterableOnce[B]): Iterable[((K, V), B)] = $plain($items.zip(that))
  override def zipWithIndex: Iterable[((K, V), Int)] = $plain($items.zipWithIndex)
  override def unzip[L, R](implicit isPair: (K, V) <:< (L, R)): (Iterable[L], Iterable[R]) = $plain($items).unzip(isPair)

  def get(key: K): Option[V] = { val entry = $entry(key); if (entry == null) None else Some(entry._2) }
  def getOrElse[W >: V](key: K, default: => W): W = { val entry = $entry(key); if (entry == null) default else entry._2 }
  def apply(key: K): V = { val entry = $entry(key); if (entry == null) this.default(key) else entry._2 }
  def default(key: K): V = throw new NoSuchElementException("key not found: " + key)
  def contains(key: K): Boolean = $entry(key) != null
  def isDefinedAt(key: K): Boolean = contains(key)
  def keySet: immutable.Set[K] = new immutable.$KeySet[K](this)
  def keys: Iterable[K] = keySet
  def values: Iterable[V] = new $Values[V]($items.map(entry => entry._2))
  def keysIterator: Iterator[K] = iterator.map(entry => entry._1)
  def valuesIterator: Iterator[V] = iterator.map(entry => entry._2)
  def asJava: java.util.Map[K, V] = new java.util.$FrozenMap[K, V](this)
  def foreachEntry[U](f: (K, V) => U): Unit = foreach(entry => f(entry._1, entry._2))
  override def view: MapView[K, V] = new MapView[K, V](() => iterator, key => $entry(key))
  def mapValues[W](f: V => W): MapView[K, W] = new MapView[K, W](
    () => iterator.map(entry => (entry._1, f(entry._2))),
    key => { val entry = $entry(key); if (entry == null) null else (entry._1, f(entry._2)) })
  def filterKeys(p: K => Boolean): MapView[K, V] =
    new MapView[K, V](() => iterator.filter(entry => p(entry._1)), key => if (p(key)) $entry(key) else null)

  def +[W >: V](entry: (K, W)): Self[(K, W)] = $withEntries($items.appended[(K, W)](entry))
  def +[W >: V](first: (K, W), second: (K, W), more: (K, W)*): Self[(K, W)] = (this + first + second).concat(more)
  def -(key: K): Self[(K, V)] = filter(entry => entry._1 != key)
  def --(keys: IterableOnce[K]): Self[(K, V)] = keys.foldLeft[Map[K, V]](this)((rest, key) => rest - key)

  override def $prefix: String = "Map"
  override def mkString(separator: String): String = $items.map(entry => "" + entry._1 + " -> " + entry._2).$join(separator)
  override def $preview(limit: Int): String =
    iterator.take(limit).map(entry => Predef.$show(entry._1, limit) + " -> " + Predef.$show(entry._2, limit)).mkString($prefix + "(", ", ", ")")
  override def hashCode(): Int = $items.$unorderedHash("Map".hashCode())
  override def equals(that: Any): Boolean = that match {
    case other: Map[_, _] => size == other.size && forall(entry => other.asInstanceOf[Map[K, V]].$entry(entry._1) == entry)
    case _ => false
  }
}

/** The companion of a kind of map. Here `Self` is that map. */
trait $MapFactory extends $Factory {
  def from[K, V](source: IterableOnce[(K, V)]): Self[(K, V)]
  def $from(source: IterableOnce[Any]): Any = from(source.asInstanceOf[IterableOnce[(Any, Any)]])
  def apply[K, V](entries: (K, V)*): Self[(K, V)] = from(entries)
  def empty[K, V]: Self[(K, V)] = from(Array.$empty[(K, V)])
  def newBuilder[K, V]: mutable.Builder[(K, V), Self[(K, V)]] = new mutable.Builder[(K, V), Self[(K, V)]](entries => from(entries))
}

object Map extends $MapFactory { def from[K, V](source: IterableOnce[(K, V)]): Map[K, V] = immutable.Map.from(source) }

/** What `mapValues` gives. It computes a value anew on every look. */
final class MapView[K, +V](source: () => Iterator[(K, V)], lookUp: K => (K, V)) extends Map[K, V] {
  def $entry(key: K): (K, V) = lookUp(key)
  def $withEntries[L, W](entries: Array[(L, W)]): Map[L, W] = immutable.ListMap.from(entries).view
  override def iterator: Iterator[(K, V)] = source()
  override def $items: Array[(K, V)] = source().$items
  override def size: Int = source().size
  override def map[B](f: ((K, V)) => B): View[B] = new View[B](() => source().map(f), "View")
  override def toString(): String = "MapView(<not computed>)"
  override def $preview(limit: Int): String = toString()
}

trait Set[A] extends Iterable[A] with Function1[A, Boolean] with Serializable {
  /** Holds the elements as its keys. */
  def $map: Map[A, Any]
  def contains(element: A): Boolean = $map.$entry(element) != null
  def apply(element: A): Boolean = contains(element)
  def iterator: Iterator[A] = $items.iterator
  override def $items: Array[A] = $map.$items.map(entry => entry._1)
  override def $elements: Any = $items
  override def size: Int = $map.size
  override def knownSize: Int = size
  override def isEmpty: Boolean = size == 0
  override def head: A = $map.head._1
  override def headOption: Option[A] = $map.headOption.map(entry => entry._1)
  override def $prefix: String = $map.$prefix.replace("Map", "Set")
  def $entries[B](items: Array[B]): Array[(B, Any)] = items.map[(B, Any)](item => (item, ()))

  def +(element: A): Self[A] = concat(Some(element))
  def +(first: A, second: A, more: A*): Self[A] = (this + first + second).concat(more)
  def -(element: A): Self[A] = filter(x => x != element)
  def -(first: A, second: A, more: A*): Self[A] = (this - first - second) -- more
  def --(that: IterableOnce[A]): Self[A] = diff(that.toSet)
  def union(that: Set[A]): Self[A] = concat(that)
  def intersect(that: Set[A]): Self[A] = filter(x => that.contains(x))
  def diff(that: Set[A]): Self[A] = filter(x => !that.contains(x))
  def |(that: Set[A]): Self[A] = union(that)
  def &(that: Set[A]): Self[A] = intersect(that)
  def &~(that: Set[A]): Self[A] = diff(that)
  def asJava: java.util.Set[A] = new java.util.$FrozenSet[A](this)
  def subsetOf(that: Set[A]): Boolean = forall(x => that.contains(x))
  def subsets(count: Int): Iterator[Self[A]] = $items.combinations(count).map(chosen => $rebuild(chosen))
  def subsets(): Iterator[Self[A]] = Iterator.range(0, size + 1).flatMap(count => subsets(count))

  override def hashCode(): Int = $items.$unorderedHash("Set".hashCode())
  override def equals(that: Any): Boolean = that match {
    case other: Set[_] => size == other.size && subsetOf(other.asInstanceOf[Set[A]])
    case _ => false
  }
}

object Set extends $IterableFactory { def from[A](source: IterableOnce[A]): Set[A] = immutable.Set.from(source) }
