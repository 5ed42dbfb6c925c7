// Immutable maps and sets. Up to four entries keep their order; more go into a hash trie.
package scala.collection.immutable

import scala.collection.{$IterableFactory, $MapFactory}

trait Map[K, +V] extends scala.collection.Map[K, V] {
  def updated[W >: V](key: K, value: W): Self[(K, W)]
  def removed(key: K): Self[(K, V)]
  override def +[W >: V](entry: (K, W)): Self[(K, W)] = updated(entry._1, entry._2)
  override def -(key: K): Self[(K, V)] = removed(key)
  def removedAll(keys: IterableOnce[K]): Self[(K, V)] = this -- keys
  override def concat[B >: (K, V)](that: IterableOnce[B]): Self[B] = {
    val added = that.$items
    if (added.forall(item => item.isInstanceOf[(Any, Any)])) added.foldLeft[Map[K, V]](this)((all, item) => all + item.asInstanceOf[(K, V)])
    else super.concat(added)
  }
  def updatedWith[W >: V](key: K)(f: Option[V] => Option[W]): Self[(K, W)] = f(get(key)) match {
    case Some(value) => updated(key, value)
    case None => removed(key)
  }
  def transform[W](f: (K, V) => W): Self[(K, W)] = $withEntries($items.map(entry => (entry._1, f(entry._1, entry._2))))
  def withDefault[W >: V](default: K => W): Map[K, W] = new $MapWithDefault[K, W](this, default)
  def withDefaultValue[W >: V](default: W): Map[K, W] = withDefault[W](_ => default)
  override def toMap[L, W](implicit isPair: (K, V) <:< (L, W)): Map[L, W] = this.asInstanceOf[Map[L, W]]
}

object Map extends $MapFactory {
  def from[K, V](source: IterableOnce[(K, V)]): Map[K, V] = {
    val entries = source.$items
    val hashed = if (entries.length > 4) HashMap.from(entries) else null
    if (hashed != null && hashed.size > 4) hashed
    else entries.foldLeft[Map[K, V]](new $SmallMap[K, V](Array.$empty[(K, V)]))((all, entry) => all + entry)
  }
}

/** A map that searches an array of its entries, in the order in which they came. */
sealed abstract class $ArrayMap[K, +V](entries: Array[(K, V)]) extends Map[K, V] {
  def $wrap[W](changed: Array[(K, W)]): Map[K, W]
  override def $items: Array[(K, V)] = entries
  override def size: Int = entries.length
  def $entry(key: K): (K, V) = { val at = $HashTrie.position(entries, key); if (at < 0) null else entries(at) }
  def updated[W >: V](key: K, value: W): Map[K, W] = {
    val at = $HashTrie.position(entries, key)
    $wrap[W](if (at < 0) entries.appended[(K, W)]((key, value)) else entries.updated[(K, W)](at, (entries(at)._1, value)))
  }
  def removed(key: K): Map[K, V] = $wrap[V](entries.filter(entry => entry._1 != key))
}

final class $SmallMap[K, +V](entries: Array[(K, V)]) extends $ArrayMap[K, V](entries) {
  def $wrap[W](changed: Array[(K, W)]): Map[K, W] = if (changed.length > 4) HashMap.from(changed) else new $SmallMap[K, W](changed)
  def $withEntries[L, W](changed: Array[(L, W)]): Map[L, W] = Map.from(changed)
}

final class ListMap[K, +V](entries: Array[(K, V)]) extends $ArrayMap[K, V](entries) {
  def $wrap[W](changed: Array[(K, W)]): Map[K, W] = new ListMap[K, W](changed)
  def $withEntries[L, W](changed: Array[(L, W)]): ListMap[L, W] = ListMap.from(changed)
  override def $prefix: String = "ListMap"
}

object ListMap extends $MapFactory {
  def from[K, V](source: IterableOnce[(K, V)]): ListMap[K, V] = new ListMap[K, V](scala.collection.mutable.LinkedHashMap.from(source).$items)
}

final class HashMap[K, +V](root: Any = null, count: Int = 0) extends Map[K, V] {
  override def size: Int = count
  override def $items: Array[(K, V)] = $HashTrie.entries[K, V](root)
  override def $prefix: String = "HashMap"
  override def head: (K, V) = if (isEmpty) $noElement("head") else $HashTrie.first[K, V](root)
  override def headOption: Option[(K, V)] = if (isEmpty) None else Some(head)
  override def tail: HashMap[K, V] = if (isEmpty) $noPart("tail") else removed(head._1)
  def $entry(key: K): (K, V) = $HashTrie.find[K, V](root, key)
  def $withEntries[L, W](entries: Array[(L, W)]): HashMap[L, W] = HashMap.from(entries)
  def updated[W >: V](key: K, value: W): HashMap[K, W] =
    new HashMap[K, W]($HashTrie.updated(root, (key, value)), if (contains(key)) count else count + 1)
  def removed(key: K): HashMap[K, V] = if (contains(key)) new HashMap[K, V]($HashTrie.removed(root, key), count - 1) else this
}

object HashMap extends $MapFactory {
  def from[K, V](source: IterableOnce[(K, V)]): HashMap[K, V] = {
    val root = $HashTrie.of(source.$items)
    new HashMap[K, V](root, $HashTrie.entries[K, V](root).length)
  }
}

/** See hash_trie.rs. The empty trie is null. */
object $HashTrie {
  @native("HashTrie.of") def of[K, V](entries: Array[(K, V)]): Any
  @native("HashTrie.find") def find[K, V](root: Any, key: K): (K, V)
  @native("HashTrie.updated") def updated(root: Any, entry: (Any, Any)): Any
  @native("HashTrie.removed") def removed(root: Any, key: Any): Any
  @native("HashTrie.entries") def entries[K, V](root: Any): Array[(K, V)]
  @native("HashTrie.first") def first[K, V](root: Any): (K, V)
  @native("HashTrie.position") def position[K, V](entries: Array[(K, V)], key: K): Int
}

final class $MapWithDefault[K, +V](inner: Map[K, V], fallback: K => V) extends Map[K, V] {
  override def default(key: K): V = fallback(key)
  override def size: Int = inner.size
  override def $items: Array[(K, V)] = inner.$items
  def $entry(key: K): (K, V) = inner.$entry(key)
  def $withEntries[L, W](entries: Array[(L, W)]): Map[L, W] = inner.$withEntries(entries)
  override def filter(p: ((K, V)) => Boolean): Map[K, V] = inner.filter(p).withDefault(fallback)
  def updated[W >: V](key: K, value: W): Map[K, W] = inner.updated(key, value).withDefault(fallback)
  def removed(key: K): Map[K, V] = inner.removed(key).withDefault(fallback)
}

class Set[A](keyed: Map[A, Any]) extends scala.collection.Set[A] {
  def $map: scala.collection.Map[A, Any] = keyed
  /** The same elements in a map that can be updated. */
  def $keyed: Map[A, Any] = keyed
  def $wrap[B](changed: Map[B, Any]): Set[B] = if (changed.isInstanceOf[HashMap[B, Any]]) new HashSet[B](changed) else new Set[B](changed)
  override def $rebuild[B](items: Array[B]): Set[B] = $wrap($keyed.$withEntries($entries(items)))
  def incl(element: A): Self[A] = if (contains(element)) this else $wrap($keyed.updated(element, ()))
  def excl(element: A): Self[A] = $wrap($keyed.removed(element))
  override def +(element: A): Self[A] = incl(element)
  override def -(element: A): Self[A] = excl(element)
  override def concat[B >: A](that: IterableOnce[B]): Self[B] = that.foldLeft[Set[A]](this)((all, x) => all.incl(x.asInstanceOf[A]))
  override def diff(that: scala.collection.Set[A]): Self[A] =
    if (that.size < size / 8) that.foldLeft[Set[A]](this)((rest, x) => rest.excl(x)) else super.diff(that)
  override def tail: Self[A] = if (isEmpty) $noPart("tail") else excl(head)
  override def toSet: Set[A] = this
}

object Set extends $IterableFactory {
  def from[A](source: IterableOnce[A]): Set[A] = new Set[A](Map.empty[A, Any]).$rebuild(source.$items)
}

final class HashSet[A](keyed: Map[A, Any] = new HashMap[A, Any]()) extends Set[A](keyed)
object HashSet extends $IterableFactory { def from[A](source: IterableOnce[A]): HashSet[A] = new HashSet[A]().$rebuild(source.$items) }
object ListSet extends $IterableFactory { def from[A](source: IterableOnce[A]): Set[A] = new Set[A](ListMap.empty[A, Any]).$rebuild(source.$items) }

/** The keys of any map, in its order. */
final class $KeySet[A](source: scala.collection.Map[A, Any]) extends Set[A](null) {
  override def $map: scala.collection.Map[A, Any] = source
  override def $keyed: Map[A, Any] = Map.from(source)
  override def diff(that: scala.collection.Set[A]): Set[A] = filter(x => !that.contains(x))
  override def tail: Set[A] = if (isEmpty) $noPart("tail") else drop(1)
  override def $rebuild[B](items: Array[B]): Set[B] = if (source.$prefix == "TreeMap") TreeSet.from(items)(Ordering.$dynamic[B]) else Set.from(items)
  override def $prefix: String = if (source.$prefix == "TreeMap") "TreeSet" else "Set"
}
