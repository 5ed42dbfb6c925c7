// The type classes for comparing and for adding.
package scala.math

trait Ordered[A] extends Comparable[A] {
  def compareTo(that: A): Int = compare(that)
  def <(that: A): Boolean = compare(that) < 0
  def <=(that: A): Boolean = compare(that) <= 0
  def >(that: A): Boolean = compare(that) > 0
  def >=(that: A): Boolean = compare(that) >= 0
}

object Ordered {
  implicit def orderingToOrdered[T](value: T)(implicit order: Ordering[T]): $OrderingOps[T] = new $OrderingOps[T](value, order)
}

final class $OrderingOps[T](value: T, order: Ordering[T]) extends Ordered[T] {
  override def compare(that: T): Int = order.compare(value, that)
  def max(that: T): T = order.max(value, that)
  def min(that: T): T = order.min(value, that)
}

trait Ordering[T] extends java.util.Comparator[T] with Serializable {
  /** True if Rust's own comparison gives this order, so that a sort need not call back. */
  def $isNatural: Boolean = false
  def lt(x: T, y: T): Boolean = compare(x, y) < 0
  def lteq(x: T, y: T): Boolean = compare(x, y) <= 0
  def gt(x: T, y: T): Boolean = compare(x, y) > 0
  def gteq(x: T, y: T): Boolean = compare(x, y) >= 0
  def equiv(x: T, y: T): Boolean = compare(x, y) == 0
  def max(x: T, y: T): T = if (compare(x, y) >= 0) x else y
  def min(x: T, y: T): T = if (compare(x, y) <= 0) x else y
  def reverse: Ordering[T] = new $Comparing[T]((x, y) => compare(y, x))
  def on[U](f: U => T): Ordering[U] = new $Comparing[U]((x, y) => compare(f(x), f(y)))
  def orElse(other: Ordering[T]): Ordering[T] = new $Comparing[T]((x, y) => { val sign = compare(x, y); if (sign != 0) sign else other.compare(x, y) })
  def orElseBy[S](f: T => S)(implicit order: Ordering[S]): Ordering[T] = orElse(order.on(f))
  implicit def mkOrderingOps(value: T): $OrderingOps[T] = new $OrderingOps[T](value, this)
}

final class $Comparing[T](sign: (T, T) => Int) extends Ordering[T] { def compare(x: T, y: T): Int = sign(x, y) }

object $Natural extends Ordering[Any] {
  def compare(x: Any, y: Any): Int = Ordering.$compare(x, y)
  override def $isNatural: Boolean = true
}

object Ordering {
  def apply[T](implicit order: Ordering[T]): Ordering[T] = order
  def by[T, S](f: T => S)(implicit order: Ordering[S]): Ordering[T] = order.on(f)
  def fromLessThan[T](before: (T, T) => scala.Boolean): Ordering[T] = new Ordering[T] {
    def compare(x: T, y: T): scala.Int = if (before(x, y)) -1 else if (before(y, x)) 1 else 0
    override def lt(x: T, y: T): scala.Boolean = before(x, y)
  }
  @native("Any.compare") def $compare(x: Any, y: Any): scala.Int

  implicit def $dynamic[T]: Ordering[T] = $Natural.asInstanceOf[Ordering[T]]
  implicit def Unit: Ordering[scala.Unit] = $dynamic[scala.Unit]
  implicit def Boolean: Ordering[scala.Boolean] = $dynamic[scala.Boolean]
  implicit def Byte: Ordering[scala.Byte] = $dynamic[scala.Byte]
  implicit def Short: Ordering[scala.Short] = $dynamic[scala.Short]
  implicit def Char: Ordering[scala.Char] = $dynamic[scala.Char]
  implicit def Int: Ordering[scala.Int] = $dynamic[scala.Int]
  implicit def Long: Ordering[scala.Long] = $dynamic[scala.Long]
  implicit def DeprecatedFloatOrdering: Ordering[scala.Float] = $dynamic[scala.Float]
  implicit def DeprecatedDoubleOrdering: Ordering[scala.Double] = $dynamic[scala.Double]
  implicit def String: Ordering[java.lang.String] = $dynamic[java.lang.String]
  implicit def ordered[T](implicit isComparable: T <:< Comparable[T]): Ordering[T] = $dynamic[T]
  def BigInt: Ordering[scala.math.BigInt] = $dynamic[scala.math.BigInt]
  def BigDecimal: Ordering[scala.math.BigDecimal] = $dynamic[scala.math.BigDecimal]
  object Double {
    implicit def TotalOrdering: Ordering[scala.Double] = $dynamic[scala.Double]
    def IeeeOrdering: Ordering[scala.Double] = new $Comparing[scala.Double]((x, y) => if (x < y) -1 else if (x > y) 1 else 0)
  }

  implicit def Option[T](implicit order: Ordering[T]): Ordering[scala.Option[T]] = new $Comparing[scala.Option[T]]((x, y) =>
    if (x.isEmpty || y.isEmpty) x.isDefined.compare(y.isDefined) else order.compare(x.get, y.get))
  implicit def Tuple2[A, B](implicit a: Ordering[A], b: Ordering[B]): Ordering[(A, B)] = $fieldByField[(A, B)](a, b)
  implicit def Tuple3[A, B, C](implicit a: Ordering[A], b: Ordering[B], c: Ordering[C]): Ordering[(A, B, C)] =
    $fieldByField[(A, B, C)](a, b, c)
  implicit def Tuple4[A, B, C, D](implicit a: Ordering[A], b: Ordering[B], c: Ordering[C], d: Ordering[D]): Ordering[(A, B, C, D)] =
    $fieldByField[(A, B, C, D)](a, b, c, d)
  implicit def Tuple5[A, B, C, D, E](implicit a: Ordering[A], b: Ordering[B], c: Ordering[C], d: Ordering[D], e: Ordering[E]): Ordering[(A, B, C, D, E)] =
    $fieldByField[(A, B, C, D, E)](a, b, c, d, e)

  private def $fieldByField[T](parts: Any*): Ordering[T] = {
    val orders = parts.toArray.asInstanceOf[Array[Ordering[Any]]]
    if (orders.forall(order => order.$isNatural)) $dynamic[T]
    else new $Comparing[T]((x, y) => $firstDifference(x.asInstanceOf[Product].$fields, y.asInstanceOf[Product].$fields, at => orders(at)))
  }
  private def $firstDifference(xs: Array[Any], ys: Array[Any], order: scala.Int => Ordering[Any]): scala.Int = {
    var sign = 0
    var at = 0
    while (sign == 0 && at < xs.length && at < ys.length) { sign = order(at).compare(xs(at), ys(at)); at += 1 }
    if (sign != 0) sign else xs.length.compare(ys.length)
  }

  object Implicits {
    implicit def infixOrderingOps[T](value: T)(implicit order: Ordering[T]): $OrderingOps[T] = new $OrderingOps[T](value, order)
    implicit def seqOrdering[T](implicit order: Ordering[T]): Ordering[Seq[T]] = new $Comparing[Seq[T]]((x, y) =>
      $firstDifference(x.$items.asInstanceOf[Array[Any]], y.$items.asInstanceOf[Array[Any]], _ => order.asInstanceOf[Ordering[Any]]))
  }
}

trait Numeric[T] extends Ordering[T] {
  def plus(x: T, y: T): T
  def minus(x: T, y: T): T
  def times(x: T, y: T): T
  def negate(x: T): T
  def fromInt(n: Int): T
  def toInt(x: T): Int
  def toLong(x: T): Long
  def toDouble(x: T): Double
  def zero: T = fromInt(0)
  def one: T = fromInt(1)
  def abs(x: T): T = if (lt(x, zero)) negate(x) else x
  def $addition: (T, T) => T = (x: T, y: T) => plus(x, y)
  implicit def mkNumericOps(value: T): $NumericOps[T] = new $NumericOps[T](value, this)
}
trait Integral[T] extends Numeric[T] { def quot(x: T, y: T): T; def rem(x: T, y: T): T }
trait Fractional[T] extends Numeric[T] { def div(x: T, y: T): T }

final class $NumericOps[T](value: T, numeric: Numeric[T]) {
  def +(that: T): T = numeric.plus(value, that)
  def -(that: T): T = numeric.minus(value, that)
  def *(that: T): T = numeric.times(value, that)
  def toInt: Int = numeric.toInt(value)
  def toLong: Long = numeric.toLong(value)
  def toDouble: Double = numeric.toDouble(value)
}

/** Serves every built-in number, because the VM's operators look at their operands. `N` stands for any of them. */
final class $Arithmetic[T](convert: Int => T) extends Integral[T] with Fractional[T] {
  private def number[N](x: T): N = x.asInstanceOf[N]
  def compare(x: T, y: T): Int = Ordering.$compare(x, y)
  def plus(x: T, y: T): T = number(x) + number(y)
  def minus(x: T, y: T): T = number(x) - number(y)
  def times(x: T, y: T): T = number(x) * number(y)
  def div(x: T, y: T): T = number(x) / number(y)
  def quot(x: T, y: T): T = div(x, y)
  def rem(x: T, y: T): T = number(x) % number(y)
  def negate(x: T): T = minus(zero, x)
  def fromInt(n: Int): T = convert(n)
  def toInt(x: T): Int = number(x).toInt
  def toLong(x: T): Long = number(x).toLong
  def toDouble(x: T): Double = number(x).toDouble
  override def $addition: (T, T) => T = ((x, y) => x + y).asInstanceOf[(T, T) => T]
}

object Numeric {
  def apply[T](implicit numeric: Numeric[T]): Numeric[T] = numeric
  implicit def $dynamic[T]: $Arithmetic[T] = new $Arithmetic[T](n => n.asInstanceOf[T])
  implicit def IntIsIntegral: $Arithmetic[Int] = $dynamic[Int]
  implicit def ShortIsIntegral: $Arithmetic[Short] = new $Arithmetic[Short](n => n.toShort)
  implicit def ByteIsIntegral: $Arithmetic[Byte] = new $Arithmetic[Byte](n => n.toByte)
  implicit def LongIsIntegral: $Arithmetic[Long] = new $Arithmetic[Long](n => n.toLong)
  implicit def FloatIsFractional: $Arithmetic[Float] = new $Arithmetic[Float](n => n.toFloat)
  implicit def DoubleIsFractional: $Arithmetic[Double] = new $Arithmetic[Double](n => n.toDouble)
  implicit def BigIntIsIntegral: $Arithmetic[BigInt] = new $Arithmetic[BigInt](n => BigInt(n))
  implicit def BigDecimalIsFractional: $Arithmetic[BigDecimal] = new $Arithmetic[BigDecimal](n => BigDecimal(n))
  object Implicits {
    implicit def infixNumericOps[T](value: T)(implicit numeric: Numeric[T]): $NumericOps[T] = new $NumericOps[T](value, numeric)
  }
}
