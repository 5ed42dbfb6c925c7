// Maps and sets that keep their keys in order, in a search tree.

package scala.collection {
  trait $SortedEntries[K, +V] extends Map[K, V] {
    def ordering: Ordering[K]
    def $tree: $SearchTree[K, V]
    def $withTree(tree: $SearchTree[K, V]): Self[(K, V)]
    override def size: Int = $SearchTree.sizeOf($tree)
    override def $prefix: String = "TreeMap"
    override def $items: Array[(K, V)] = $SearchTree.list[K, V]($tree, Array.$empty[(K, V)])
    override def iterator: Iterator[(K, V)] = { val tree = $tree; Iterator.tabulate(size)(rank => $SearchTree.at[K, V](tree, rank)) }
    override def head: (K, V) = if (isEmpty) $noElement("head") else $SearchTree.at[K, V]($tree, 0)
    override def last: (K, V) = if (isEmpty) $noElement("last") else $SearchTree.at[K, V]($tree, size - 1)
    override def $noElement(operation: String): Nothing = throw new NoSuchElementException("empty tree")
    override def slice(from: Int, until: Int): Self[(K, V)] = $withTree($SearchTree.slice[K, V]($tree, from, until))
    def $rank(key: K): Int = $SearchTree.rank[K, V]($tree, key, ordering)
    def $entry(key: K): (K, V) = $SearchTree.find[K, V]($tree, key, ordering)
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
    override def iterator: Iterator[A] = $map.keysIterator
    override def last: A = $map.last._1
    private def $isBy(order: Ordering[A]): Boolean = nonEmpty && (order eq $map.asInstanceOf[$SortedEntries[A, Any]].ordering)
    override def min(implicit order: Ordering[A]): A = if ($isBy(order)) head else super.min(order)
    override def max(implicit order: Ordering[A]): A = if ($isBy(order)) last else super.max(order)
    def firstKey: A = head
    def lastKey: A = last
    def rangeFrom(from: A): Self[A] = drop($rank(from))
    def rangeUntil(until: A): Self[A] = take($rank(until))
    def range(from: A, until: A): Self[A] = slice($rank(from), $rank(until))
  }
}

package scala.collection.immutable {
  import scala.collection.{$SearchTree, $SortedEntries, $SortedKeys, $SortedMapFactory, $SortedSetFactory}

  final class TreeMap[K, +V](val $tree: $SearchTree[K, V] = null)(implicit val ordering: Ordering[K]) extends Map[K, V] with $SortedEntries[K, V] {
    def $withTree(tree: $SearchTree[K, V]): TreeMap[K, V] = new TreeMap[K, V](tree)(ordering)
    def $withEntries[L, W](entries: Array[(L, W)]): TreeMap[L, W] = TreeMap.from(entries)($orderingFor(entries))
    def updated[W >: V](key: K, value: W): TreeMap[K, W] = $withTree($SearchTree.updated[K, V]($tree, key, value.asInstanceOf[V], ordering))
    def removed(key: K): TreeMap[K, V] = $withTree($SearchTree.removed[K, V]($tree, key, ordering))
  }
  object TreeMap extends $SortedMapFactory {
    def from[K, V](source: IterableOnce[(K, V)])(implicit order: Ordering[K]): TreeMap[K, V] = new TreeMap[K, V]($SearchTree.of[K, V](source.$items, order))(order)
  }

  final class TreeSet[A](keyed: Map[A, Any]) extends Set[A](keyed) with $SortedKeys[A] {
    override def $wrap[B](changed: Map[B, Any]): Set[B] = new TreeSet[B](changed)
    override def slice(from: Int, until: Int): TreeSet[A] = new TreeSet[A]($keyed.slice(from, until))
  }
  object TreeSet extends $SortedSetFactory {
    def from[A](source: IterableOnce[A])(implicit order: Ordering[A]): TreeSet[A] = new TreeSet[A](TreeMap.empty[A, Any](order)).$rebuild(source.$items)
  }
}

package scala.collection.mutable {
  import scala.collection.{$SearchTree, $SortedEntries, $SortedKeys, $SortedMapFactory, $SortedSetFactory}

  final class TreeMap[K, V]()(implicit val ordering: Ordering[K]) extends Map[K, V] with $SortedEntries[K, V] {
    private var $root: $SearchTree[K, V] = null
    def $tree: $SearchTree[K, V] = $root
    def $withTree(tree: $SearchTree[K, V]): TreeMap[K, V] = { val made = new TreeMap[K, V]()(ordering); made.$root = tree; made }
    def $withEntries[L, W](entries: Array[(L, W)]): TreeMap[L, W] = TreeMap.from(entries)($orderingFor(entries))
    def update(key: K, value: V): Unit = $root = $SearchTree.updated[K, V]($root, key, value, ordering)
    def $delete(key: K): Unit = $root = $SearchTree.removed[K, V]($root, key, ordering)
  }
  object TreeMap extends $SortedMapFactory {
    def from[K, V](source: IterableOnce[(K, V)])(implicit order: Ordering[K]): TreeMap[K, V] =
      new TreeMap[K, V]()(order).$withTree($SearchTree.of[K, V](source.$items, order))
  }

  final class TreeSet[A]()(implicit order: Ordering[A]) extends Set[A](new TreeMap[A, Any]()(order)) with $SortedKeys[A] {
    override def $rebuild[B](items: Array[B]): TreeSet[B] = TreeSet.from(items)($map.asInstanceOf[TreeMap[A, Any]].$orderingFor($entries(items)))
  }
  object TreeSet extends $SortedSetFactory { def from[A](source: IterableOnce[A])(implicit order: Ordering[A]): TreeSet[A] = new TreeSet[A]()(order).addAll(source) }
}
