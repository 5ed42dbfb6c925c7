// Mutable maps and sets. A hash table here grows when Scala's does, as its size decides the order.
package scala.collection.mutable

import scala.collection.{$IterableFactory, $MapFactory}

trait Map[K, V] extends Growable[(K, V)] with Shrinkable[K] with scala.collection.Map[K, V] {
  override def asJava: java.util.Map[K, V] = new java.util.Map[K, V](this)
  def update(key: K, value: V): Unit
  /** Removes a key that is there. */
  def $delete(key: K): Unit
  override def $plain[B](items: Array[B]): scala.collection.Iterable[B] = ArrayBuffer.from(items)
  def addOne(entry: (K, V)): Self = { update(entry._1, entry._2); this }
  def subtractOne(key: K): Self = { remove(key); this }
  def put(key: K, value: V): Option[V] = { val old = get(key); update(key, value); old }
  def remove(key: K): Option[V] = { val old = get(key); if (old.isDefined) $delete(key); old }
  def clear(): Unit = filterInPlace((_, _) => false)
  def getOrElseUpdate(key: K, initial: => V): V = {
    val entry = $entry(key)
    if (entry != null) entry._2 else { val value = initial; update(key, value); value }
  }
  def updateWith(key: K)(f: Option[V] => Option[V]): Option[V] = {
    val result = f(get(key))
    if (result.isDefined) update(key, result.get) else remove(key)
    result
  }
  def filterInPlace(p: (K, V) => Boolean): Self = { foreach(entry => if (!p(entry._1, entry._2)) $delete(entry._1)); this }
  def retain(p: (K, V) => Boolean): Self = filterInPlace(p)
  def mapValuesInPlace(f: (K, V) => V): Self = { foreach(entry => update(entry._1, f(entry._1, entry._2))); this }
  def transform(f: (K, V) => V): Self = mapValuesInPlace(f)
  def clone(): Self[(K, V)] = $withEntries($items)
  def withDefault(default: K => V): Map[K, V] = new $MapWithDefault[K, V](this, default)
  def withDefaultValue(default: V): Map[K, V] = withDefault(_ => default)
}

object Map extends $MapFactory { def from[K, V](source: IterableOnce[(K, V)]): Map[K, V] = HashMap.from(source) }

class HashMap[K, V](capacity: Int = 16) extends Map[K, V] {
  private var $table: Array[Any] = $HashTable.resized(Array.$empty[Any], capacity)
  private var $count: Int = 0
  /** Java's table hashes with `hashCode` and keeps each bucket in the order of arrival. */
  def $isJava: Boolean = false
  override def size: Int = $count
  override def $items: Array[(K, V)] = $HashTable.entries[K, V]($table)
  override def $prefix: String = "HashMap"
  def $entry(key: K): (K, V) = $HashTable.find[K, V]($table, key, $isJava)
  def $withEntries[L, W](entries: Array[(L, W)]): HashMap[L, W] = {
    val built = new HashMap[L, W]()
    entries.foreach(entry => built.addOne(entry))
    built
  }
  def update(key: K, value: V): Unit = {
    val threshold = $table.length * 3 / 4
    if (if ($isJava) $count >= threshold && !contains(key) else $count + 1 >= threshold) $reserve($table.length * 2)
    if ($HashTable.put($table, (key, value), $isJava)) $count += 1
  }
  def $delete(key: K): Unit = { $HashTable.remove($table, key, $isJava); $count -= 1 }
  def $reserve(buckets: Int): Unit = if (buckets > $table.length) $table = $HashTable.resized($table, buckets)
  override def sizeHint(size: Int): Unit = $reserve($HashTable.capacityFor(size))
}

object HashMap extends $MapFactory {
  def from[K, V](source: IterableOnce[(K, V)]): HashMap[K, V] = new HashMap[K, V]($HashTable.initialCapacity(source)).addAll(source)
}

/** See hash_table.rs. */
object $HashTable {
  def capacityFor(size: Int): Int = (size + 1) * 4 / 3
  def initialCapacity(source: IterableOnce[Any]): Int = if (source.knownSize > 0) capacityFor(source.knownSize) else 16
  @native("HashTable.resized") def resized(table: Array[Any], capacity: Int): Array[Any]
  @native("HashTable.find") def find[K, V](table: Array[Any], key: K, isJava: Boolean): (K, V)
  /** True if the key is new. */
  @native("HashTable.put") def put(table: Array[Any], entry: (Any, Any), isJava: Boolean): Boolean
  @native("HashTable.remove") def remove(table: Array[Any], key: Any, isJava: Boolean): Unit
  @native("HashTable.entries") def entries[K, V](table: Array[Any]): Array[(K, V)]
}

class LinkedHashMap[K, V] extends HashMap[K, V]() {
  /** The keys in the order in which they came, and each key's place there. A removed one leaves `None`, but not at either end. */
  private val $order: ArrayDeque[Option[K]] = new ArrayDeque[Option[K]]()
  private val $places: HashMap[K, Int] = new HashMap[K, Int]()
  private var $firstPlace: Int = 0
  override def $items: Array[(K, V)] = $order.$items.filter(key => key.isDefined).map(key => $entry(key.get))
  override def $prefix: String = "LinkedHashMap"
  override def $withEntries[L, W](entries: Array[(L, W)]): LinkedHashMap[L, W] = LinkedHashMap.from(entries)
  override def head: (K, V) = if (isEmpty) $noElement("head") else $entry($order.head.get)
  override def headOption: Option[(K, V)] = if (isEmpty) None else Some(head)
  override def last: (K, V) = if (isEmpty) $noElement("last") else $entry($order.last.get)
  override def update(key: K, value: V): Unit = { super.update(key, value); if (size > $places.size) $enter(key) }
  private def $enter(key: K): Unit = { $places.update(key, $firstPlace + $order.length); $order.addOne(Some(key)) }
  override def $delete(key: K): Unit = {
    super.$delete(key)
    $order.update($places.remove(key).get - $firstPlace, None)
    while ($order.nonEmpty && $order.last.isEmpty) $order.removeLast()
    while ($order.nonEmpty && $order.head.isEmpty) { $order.removeHead(); $firstPlace += 1 }
    if ($order.length > 2 * size + 16) {
      val keys = $order.$items.filter(kept => kept.isDefined)
      $order.clear()
      keys.foreach(kept => $enter(kept.get))
    }
  }
}

object LinkedHashMap extends $MapFactory {
  def from[K, V](source: IterableOnce[(K, V)]): LinkedHashMap[K, V] = new LinkedHashMap[K, V]().addAll(source)
}

final class $MapWithDefault[K, V](inner: Map[K, V], fallback: K => V) extends Map[K, V] {
  override def default(key: K): V = fallback(key)
  override def size: Int = inner.size
  override def $items: Array[(K, V)] = inner.$items
  def $entry(key: K): (K, V) = inner.$entry(key)
  def $withEntries[L, W](entries: Array[(L, W)]): Map[L, W] = inner.$withEntries(entries)
  def update(key: K, value: V): Unit = inner.update(key, value)
  def $delete(key: K): Unit = inner.$delete(key)
}

abstract class Set[A](keyed: Map[A, Any]) extends scala.collection.Set[A] with Growable[A] with Shrinkable[A] {
  override def asJava: java.util.Set[A] = new java.util.Set[A](this)
  def $map: Map[A, Any] = keyed
  def add(element: A): Boolean = { val before = keyed.size; keyed.update(element, ()); keyed.size > before }
  def remove(element: A): Boolean = keyed.remove(element).isDefined
  def addOne(element: A): Self = { keyed.update(element, ()); this }
  def subtractOne(element: A): Self = { keyed.remove(element); this }
  def update(element: A, included: Boolean): Unit = if (included) add(element) else remove(element)
  def clear(): Unit = keyed.clear()
  def filterInPlace(p: A => Boolean): Self = { keyed.filterInPlace((key, _) => p(key)); this }
  def retain(p: A => Boolean): Self = filterInPlace(p)
  def clone(): Self[A] = $rebuild($items)
  override def sizeHint(size: Int): Unit = keyed.sizeHint(size)
}

object Set extends $IterableFactory { def from[A](source: IterableOnce[A]): Set[A] = HashSet.from(source) }

final class HashSet[A](capacity: Int = 16) extends Set[A](new HashMap[A, Any](capacity)) {
  override def $rebuild[B](items: Array[B]): HashSet[B] = items.foldLeft(new HashSet[B]())((built, item) => built.addOne(item))
}
object HashSet extends $IterableFactory {
  def from[A](source: IterableOnce[A]): HashSet[A] = new HashSet[A]($HashTable.initialCapacity(source)).addAll(source)
}

final class LinkedHashSet[A] extends Set[A](new LinkedHashMap[A, Any]()) {
  override def $rebuild[B](items: Array[B]): LinkedHashSet[B] = LinkedHashSet.from(items)
}
object LinkedHashSet extends $IterableFactory { def from[A](source: IterableOnce[A]): LinkedHashSet[A] = new LinkedHashSet[A]().addAll(source) }
