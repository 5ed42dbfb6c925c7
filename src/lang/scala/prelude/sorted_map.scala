// Maps and sets that keep their keys in order, in a sorted array.

package scala.collection {
  trait $SortedEntries[K, +V] extends Map[K, V] {
    def ordering: Ordering[K]
    def $sorted: Array[(K, V)]
    override def size: Int = $sorted.length
    override def $prefix: String = "TreeMap"
    override def head: (K, V) = $sorted.head
    override def last: (K, V) = $sorted.last
    /** How many keys come before `key`. */
    def $rank(key: K): Int = {
      var low = 0
      var high = size
      while (low < high) { val middle = (low + high) / 2; if (ordering.lt($sorted.apply(middle)._1, key)) low = middle + 1 else high = middle }
      low
    }
    def $entry(key: K): (K, V) = { val at = $rank(key); if (at < size && ordering.equiv($sorted.apply(at)._1, key)) $sorted.apply(at) else null }
    def firstKey: K = head._1
    def lastKey: K = last._1
    def rangeFrom(from: K): Self[(K, V)] = drop($rank(from))
    def rangeUntil(until: K): Self[(K, V)] = take($rank(until))
    def range(from: K, until: K): Self[(K, V)] = slice($rank(from), $rank(until))
    /** New keys of another class cannot use our ordering, so they take their natural one. */
    def $orderingFor[L, W](entries: Array[(L, W)]): Ordering[L] =
      if (isEmpty || entries.isEmpty || entries(0)._1.$className == head._1.$className) ordering.asInstanceOf[Ordering[L]] else Ordering.$dynamic[L]
  }

  trait $SortedMapFactory extends $Factory {
    def from[K, V](source: IterableOnce[(K, V)])(implicit order: Ordering[K]): Self[(K, V)]
    def $from(source: IterableOnce[Any]): Any = from(source.asInstanceOf[IterableOnce[(Any, Any)]])(Ordering.$dynamic[Any])
    def apply[K, V](entries: (K, V)*)(implicit order: Ordering[K]): Self[(K, V)] = from(entries)(order)
    def empty[K, V](implicit order: Ordering[K]): Self[(K, V)] = from(Array.$empty[(K, V)])(order)
  }

  trait $SortedSetFactory extends $Factory {
    def from[A](source: IterableOnce[A])(implicit order: Ordering[A]): Self[A]
    def $from(source: IterableOnce[Any]): Any = from(source)(Ordering.$dynamic[Any])
    def apply[A](elements: A*)(implicit order: Ordering[A]): Self[A] = from(elements)(order)
    def empty[A](implicit order: Ordering[A]): Self[A] = from(Array.$empty[A])(order)
  }

  trait $SortedKeys[A] extends Set[A] {
    private def $rank(key: A): Int = $map.asInstanceOf[$SortedEntries[A, Any]].$rank(key)
    override def head: A = $map.head._1
    override def last: A = $map.last._1
    def firstKey: A = head
    def lastKey: A = last
    def rangeFrom(from: A): Self[A] = drop($rank(from))
    def rangeUntil(until: A): Self[A] = take($rank(until))
    def range(from: A, until: A): Self[A] = slice($rank(from), $rank(until))
  }
}

package scala.collection.immutable {
  import scala.collection.{$SortedEntries, $SortedKeys, $SortedMapFactory, $SortedSetFactory, mutable}

  final class TreeMap[K, +V](val $sorted: Array[(K, V)] = Array.$empty[(K, V)])(implicit val ordering: Ordering[K])
      extends Map[K, V] with $SortedEntries[K, V] {
    override def $items: Array[(K, V)] = $sorted
    def $withEntries[L, W](entries: Array[(L, W)]): TreeMap[L, W] = TreeMap.from(entries)($orderingFor(entries))
    def updated[W >: V](key: K, value: W): TreeMap[K, W] =
      new TreeMap[K, W]($sorted.patch[(K, W)]($rank(key), Some((key, value)), if (contains(key)) 1 else 0))(ordering)
    def removed(key: K): TreeMap[K, V] = if (contains(key)) new TreeMap[K, V]($sorted.patch[(K, V)]($rank(key), None, 1))(ordering) else this
  }
  object TreeMap extends $SortedMapFactory {
    def from[K, V](source: IterableOnce[(K, V)])(implicit order: Ordering[K]): TreeMap[K, V] =
      new TreeMap[K, V](mutable.TreeMap.from(source)(order).$sorted)(order)
  }

  final class TreeSet[A](keyed: Map[A, Any]) extends Set[A](keyed) with $SortedKeys[A] {
    override def $wrap[B](changed: Map[B, Any]): Set[B] = new TreeSet[B](changed)
  }
  object TreeSet extends $SortedSetFactory {
    def from[A](source: IterableOnce[A])(implicit order: Ordering[A]): TreeSet[A] = new TreeSet[A](TreeMap.empty[A, Any](order)).$rebuild(source.$items)
  }
}

package scala.collection.mutable {
  import scala.collection.{$SortedEntries, $SortedKeys, $SortedMapFactory, $SortedSetFactory}

  final class TreeMap[K, V]()(implicit val ordering: Ordering[K]) extends Map[K, V] with $SortedEntries[K, V] {
    val $sorted: Array[(K, V)] = Array.$empty[(K, V)]
    override def $items: Array[(K, V)] = $sorted.clone()
    def $withEntries[L, W](entries: Array[(L, W)]): TreeMap[L, W] = TreeMap.from(entries)($orderingFor(entries))
    def update(key: K, value: V): Unit = {
      val old = $entry(key)
      if (old == null) $sorted.$splice($rank(key), 0, Array((key, value))) else $sorted.update($rank(key), (old._1, value))
    }
    def $delete(key: K): Unit = $sorted.$splice($rank(key), 1, Array.$empty[(K, V)])
  }
  object TreeMap extends $SortedMapFactory {
    def from[K, V](source: IterableOnce[(K, V)])(implicit order: Ordering[K]): TreeMap[K, V] =
      new TreeMap[K, V]()(order).addAll(source.$items.sortBy(entry => entry._1)(order))
  }

  final class TreeSet[A]()(implicit order: Ordering[A]) extends Set[A](new TreeMap[A, Any]()(order)) with $SortedKeys[A] {
    override def $rebuild[B](items: Array[B]): TreeSet[B] = TreeSet.from(items)($map.asInstanceOf[TreeMap[A, Any]].$orderingFor($entries(items)))
  }
  object TreeSet extends $SortedSetFactory { def from[A](source: IterableOnce[A])(implicit order: Ordering[A]): TreeSet[A] = new TreeSet[A]()(order).addAll(source) }
}
