// Enumerations.
package scala

abstract class Enumeration(initial: Int = 0) extends Serializable {
  private val $all: Array[Value] = Array.$empty[Value]
  private var $nextId: Int = initial

  class Value(val id: Int, private var name: String) extends Ordered[Value] with Serializable {
    override def compare(that: Value): Int = id.compare(that.id)
    /** The compiler tells a value the name of the `val` that holds it. */
    def $named(label: String): Value = { if (name == null) name = label; this }
    override def toString(): String = name
    override def hashCode(): Int = id
    override def equals(that: Any): Boolean = that.isInstanceOf[Value] && compare(that.asInstanceOf[Value]) == 0
  }

  protected def Value: Value = Value($nextId, null)
  /** By its id or its name. */
  protected def Value(label: Any): Value = if (label.isInstanceOf[Int]) Value(label.asInstanceOf[Int], null) else Value($nextId, "" + label)
  protected def Value(id: Int, name: String): Value = {
    val value = new Value(id, name)
    $all.$push(value)
    $nextId = id + 1
    value
  }

  def values: Set[Value] = collection.immutable.TreeSet.from($all)(Ordering.$dynamic[Value])
  def maxId: Int = $all.foldLeft(initial)((most, value) => most.max(value.id + 1))
  def apply(id: Int): Value = $all.find(value => value.id == id).getOrElse(throw new NoSuchElementException("key not found: " + id))
  def withName(name: String): Value =
    $all.find(value => value.toString() == name).getOrElse(throw new NoSuchElementException("No value found for '" + name + "'"))
  override def toString(): String = getClass().getSimpleName().stripSuffix("$")
}
