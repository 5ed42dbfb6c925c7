// Vectors. One that is made whole is a plain array. A long one that is changed becomes a tree of short
// arrays, so that the new vector shares all but one path of them with the old.
package scala.collection.immutable

import scala.collection.{$ArrayBacked, $SeqFactory}

sealed abstract class Vector[+A] extends IndexedSeq[A] with Serializable {
  def $tree: $VectorTree[A]
  override def $prefix: String = "Vector"
  override def $noElement(operation: String): Nothing = throw new NoSuchElementException("empty." + operation)
  override def $noPart(operation: String): Nothing = throw new UnsupportedOperationException("empty." + operation)
  override def toVector: Vector[A] = this

  override def updated[B >: A](index: Int, element: B): Vector[B] =
    if (length <= 32) new Vector1[B]($items.updated[B]($checked(index), element)) else $tree.$with[B]($checked(index), element)
  override def appended[B >: A](element: B): Vector[B] =
    if (length <= 32) new Vector1[B]($items.$concat[B](Array[B](element))) else $tree.$with[B](length, element)
  override def prepended[B >: A](element: B): Vector[B] =
    if (length <= 32) new Vector1[B](Array[B](element).$concat[B]($items)) else $tree.$with[B](-1, element)
  override def concat[B >: A](that: IterableOnce[B]): Vector[B] = {
    val more = that.$items
    if (more.length < length / 64) more.foldLeft[Vector[B]](this)((all, element) => all.appended(element))
    else new Vector1[B]($items.$concat[B](more))
  }
}

object Vector extends $SeqFactory { def from[A](source: IterableOnce[A]): Vector[A] = source.toVector }

final class Vector1[+A](items: Array[A]) extends Vector[A] with $ArrayBacked[A] {
  @transient private var $asTree: $VectorTree[A] = null
  override def $items: Array[A] = items
  def $tree: $VectorTree[A] = { if ($asTree == null) $asTree = $VectorTree.of(items); $asTree }
  override def slice(from: Int, until: Int): Vector[A] =
    if (length > 64 && until.min(length).max(0) - from.max(0) > length / 2) $tree.slice(from, until) else new Vector1[A](items.slice(from, until))
}

/**
 * The places `start` to `end` of a tree whose nodes have 32 children. Each level looks at five bits of
 * a place, and the root at those from `shift` on. `held` also counts the elements that were sliced off.
 */
final class $VectorTree[+A](root: Array[Any], shift: Int, start: Int, end: Int, held: Int) extends Vector[A] {
  def $tree: $VectorTree[A] = this
  override def length: Int = end - start
  override def apply(index: Int): A = { val place = start + $checked(index); $leaf(place).apply(place & 31).asInstanceOf[A] }
  override def $items: Array[A] = $between(start, end)
  override def $elements: Any = $items

  override def slice(from: Int, until: Int): Vector[A] = {
    val first = start + from.max(0).min(length)
    val limit = (start + until.max(0).min(length)).max(first)
    if (limit - first < held / 4) new Vector1[A]($between(first, limit)) else new $VectorTree[A](root, shift, first, limit, held)
  }

  /** `index` may be one beyond either end. A tree with no room there gets a new root, and hangs in its middle. */
  def $with[B](index: Int, element: Any): Vector[B] = {
    val place = start + index
    val size = 32 << shift
    if (place < 0 || place >= size) {
      val above = Array.$filled[Any](32, null)
      above(16) = root
      new $VectorTree[A](above, shift + 5, start + 16 * size, end + 16 * size, held).$with[B](index, element)
    } else {
      val added = if (index < 0 || index == length) 1 else 0
      new $VectorTree[B]($changed(root, shift, place, element), shift, start.min(place), end.max(place + 1), held + added)
    }
  }

  private def $changed(node: Any, level: Int, place: Int, element: Any): Array[Any] = {
    val copy = if (node == null) Array.$filled[Any](32, null) else node.asInstanceOf[Array[Any]].clone()
    val child = (place >> level) & 31
    copy(child) = if (level == 0) element else $changed(copy(child), level - 5, place, element)
    copy
  }

  private def $leaf(place: Int): Array[Any] = {
    var node = root
    var level = shift
    while (level > 0) { node = node((place >> level) & 31).asInstanceOf[Array[Any]]; level -= 5 }
    node
  }

  private def $between(first: Int, limit: Int): Array[A] = {
    val items = Array.$empty[Any]
    var place = first
    while (place < limit) { items.$pushAll($leaf(place).slice(place & 31, (place & 31) + limit - place)); place = first + items.length }
    items.asInstanceOf[Array[A]]
  }
}

object $VectorTree {
  def of[A](items: Array[A]): $VectorTree[A] = {
    var nodes = parents(items.asInstanceOf[Array[Any]])
    var shift = 0
    while (nodes.length > 1) { nodes = parents(nodes); shift += 5 }
    new $VectorTree[A](nodes(0).asInstanceOf[Array[Any]], shift, 0, items.length, items.length)
  }

  private def parents(children: Array[Any]): Array[Any] = {
    val padded = children.$concat[Any](Array.$filled[Any](-children.length & 31, null))
    0.until(padded.length, 32).$mapped[Any](first => padded.slice(first, first + 32))
  }
}
