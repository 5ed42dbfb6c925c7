// The search tree behind sorted maps and sets. It never changes: an update copies the path to its key.
// Each node knows its size, which both keeps the tree balanced and finds an entry by its rank.
package scala.collection

final class $SearchTree[K, V](val left: $SearchTree[K, V], val entry: (K, V), val right: $SearchTree[K, V]) extends Serializable {
  val size: Int = (if (left == null) 0 else left.size) + 1 + (if (right == null) 0 else right.size)
}

/** The empty tree is null. */
object $SearchTree {
  def sizeOf[K, V](tree: $SearchTree[K, V]): Int = if (tree == null) 0 else tree.size

  def find[K, V](tree: $SearchTree[K, V], key: K, order: Ordering[K]): (K, V) =
    if (tree == null) null
    else {
      val side = order.compare(key, tree.entry._1)
      if (side == 0) tree.entry else find[K, V](if (side < 0) tree.left else tree.right, key, order)
    }

  /** How many keys come before `key`. */
  def rank[K, V](tree: $SearchTree[K, V], key: K, order: Ordering[K]): Int =
    if (tree == null) 0
    else if (order.compare(key, tree.entry._1) <= 0) rank[K, V](tree.left, key, order)
    else sizeOf(tree.left) + 1 + rank[K, V](tree.right, key, order)

  def at[K, V](tree: $SearchTree[K, V], rank: Int): (K, V) = {
    val before = sizeOf(tree.left)
    if (rank == before) tree.entry else if (rank < before) at[K, V](tree.left, rank) else at[K, V](tree.right, rank - before - 1)
  }

  def list[K, V](tree: $SearchTree[K, V], entries: Array[(K, V)]): Array[(K, V)] = {
    if (tree != null) { list[K, V](tree.left, entries); entries.$push(tree.entry); list[K, V](tree.right, entries) }
    entries
  }

  /** Of equal keys the first stays, with the last one's value. */
  def of[K, V](entries: Array[(K, V)], order: Ordering[K]): $SearchTree[K, V] = {
    val distinct = Array.$empty[(K, V)]
    entries.$sortedBy(entries.map(entry => entry._1), order).foreach(entry =>
      if (distinct.isEmpty || order.compare(distinct.last._1, entry._1) != 0) distinct.$push(entry)
      else distinct(distinct.length - 1) = (distinct.last._1, entry._2))
    def build(from: Int, until: Int): $SearchTree[K, V] =
      if (from == until) null
      else { val middle = (from + until) / 2; new $SearchTree[K, V](build(from, middle), distinct(middle), build(middle + 1, until)) }
    build(0, distinct.length)
  }

  def updated[K, V](tree: $SearchTree[K, V], key: K, value: V, order: Ordering[K]): $SearchTree[K, V] =
    if (tree == null) new $SearchTree[K, V](null, (key, value), null)
    else {
      val side = order.compare(key, tree.entry._1)
      if (side == 0) new $SearchTree[K, V](tree.left, (tree.entry._1, value), tree.right)
      else if (side < 0) balanced[K, V](updated[K, V](tree.left, key, value, order), tree.entry, tree.right)
      else balanced[K, V](tree.left, tree.entry, updated[K, V](tree.right, key, value, order))
    }

  def removed[K, V](tree: $SearchTree[K, V], key: K, order: Ordering[K]): $SearchTree[K, V] =
    if (tree == null) null
    else {
      val side = order.compare(key, tree.entry._1)
      if (side < 0) balanced[K, V](removed[K, V](tree.left, key, order), tree.entry, tree.right)
      else if (side > 0) balanced[K, V](tree.left, tree.entry, removed[K, V](tree.right, key, order))
      else if (tree.right == null) tree.left
      else balanced[K, V](tree.left, at[K, V](tree.right, 0), slice[K, V](tree.right, 1, tree.right.size))
    }

  /** The entries with these ranks. */
  def slice[K, V](tree: $SearchTree[K, V], from: Int, until: Int): $SearchTree[K, V] =
    if (tree == null || from >= until) null
    else if (from <= 0 && until >= tree.size) tree
    else {
      val through = sizeOf(tree.left) + 1
      if (until < through) slice[K, V](tree.left, from, until)
      else if (from >= through) slice[K, V](tree.right, from - through, until - through)
      else balanced[K, V](slice[K, V](tree.left, from, through - 1), tree.entry, slice[K, V](tree.right, 0, until - through))
    }

  /** Turns the tree if one side has over three times the other's weight, twice if most of that is on the inside. */
  private def balanced[K, V](left: $SearchTree[K, V], entry: (K, V), right: $SearchTree[K, V]): $SearchTree[K, V] =
    if (sizeOf(right) > 3 * sizeOf(left) + 2) {
      val inner = right.left
      if (sizeOf(inner) <= 2 * sizeOf(right.right)) node[K, V](node[K, V](left, entry, inner), right.entry, right.right)
      else node[K, V](node[K, V](left, entry, inner.left), inner.entry, node[K, V](inner.right, right.entry, right.right))
    } else if (sizeOf(left) > 3 * sizeOf(right) + 2) {
      val inner = left.right
      if (sizeOf(inner) <= 2 * sizeOf(left.left)) node[K, V](left.left, left.entry, node[K, V](inner, entry, right))
      else node[K, V](node[K, V](left.left, left.entry, inner.left), inner.entry, node[K, V](inner.right, entry, right))
    } else new $SearchTree[K, V](left, entry, right)

  private def node[K, V](left: $SearchTree[K, V], entry: (K, V), right: $SearchTree[K, V]): $SearchTree[K, V] = new $SearchTree[K, V](left, entry, right)
}
