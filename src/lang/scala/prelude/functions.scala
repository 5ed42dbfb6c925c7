// Functions and partial functions.
package scala

trait Function0[+R] { def apply(): R }

trait Function1[-A, +R] {
  def apply(a: A): R
  def andThen[S](next: R => S): A => S = (a: A) => next(apply(a))
  def compose[Z](first: Z => A): Z => R = (z: Z) => apply(first(z))
}

trait Function2[-A, -B, +R] {
  def apply(a: A, b: B): R
  def curried: A => B => R = (a: A) => (b: B) => apply(a, b)
  def tupled: ((A, B)) => R = (t: (A, B)) => apply(t._1, t._2)
}

trait Function3[-A, -B, -C, +R] {
  def apply(a: A, b: B, c: C): R
  def curried: A => B => C => R = (a: A) => (b: B) => (c: C) => apply(a, b, c)
  def tupled: ((A, B, C)) => R = (t: (A, B, C)) => apply(t._1, t._2, t._3)
}

trait Function4[-A, -B, -C, -D, +R] {
  def apply(a: A, b: B, c: C, d: D): R
  def tupled: ((A, B, C, D)) => R = (t: (A, B, C, D)) => apply(t._1, t._2, t._3, t._4)
}

trait Function5[-A, -B, -C, -D, -E, +R] { def apply(a: A, b: B, c: C, d: D, e: E): R }
trait Function6[-A, -B, -C, -D, -E, -F, +R] { def apply(a: A, b: B, c: C, d: D, e: E, f: F): R }
trait Function7[-A, -B, -C, -D, -E, -F, -G, +R] { def apply(a: A, b: B, c: C, d: D, e: E, f: F, g: G): R }
trait Function8[-A, -B, -C, -D, -E, -F, -G, -H, +R] { def apply(a: A, b: B, c: C, d: D, e: E, f: F, g: G, h: H): R }

object Function {
  def const[A, B](value: A)(ignored: B): A = value
  def tupled[A, B, R](f: (A, B) => R): ((A, B)) => R = f.tupled
  def chain[A](steps: Seq[A => A]): A => A = (start: A) => steps.foldLeft(start)((value, step) => step(value))
}

trait PartialFunction[-A, +B] extends Function1[A, B] {
  def isDefinedAt(a: A): Boolean
  /** The result, or `$Missing`. One call, so that a guard runs only once. */
  def $attempt(a: A): Any = if (isDefinedAt(a)) apply(a) else $Missing
  def applyOrElse[C >: B](a: A, default: A => C): C = {
    val result = $attempt(a)
    if (result.isInstanceOf[$Absence]) default(a) else result.asInstanceOf[C]
  }
  def lift: A => Option[B] = (a: A) => {
    val result = $attempt(a)
    if (result.isInstanceOf[$Absence]) None else Some(result.asInstanceOf[B])
  }
  def orElse[C >: B](other: PartialFunction[A, C]): PartialFunction[A, C] = new $Cases[A, C]((a: A, run: Boolean) =>
    if (run) applyOrElse[Any](a, (same: A) => other.$attempt(same))
    else if (isDefinedAt(a) || other.isDefinedAt(a)) ()
    else $Missing)
  override def andThen[C](next: B => C): PartialFunction[A, C] = new $Cases[A, C]((a: A, run: Boolean) =>
    if (!isDefinedAt(a)) $Missing else if (run) next(apply(a)) else ())
}

/** A `{ case ... }` literal. `cases` gives `$Missing` if none matches, and runs the body only when told to. */
final class $Cases[-A, +B](cases: (A, Boolean) => Any) extends PartialFunction[A, B] with Serializable {
  def isDefinedAt(a: A): Boolean = !cases(a, false).isInstanceOf[$Absence]
  def apply(a: A): B = applyOrElse[B](a, (unmatched: A) => throw new MatchError(unmatched))
  override def $attempt(a: A): Any = cases(a, true)
  override def toString(): String = "<function1>"
}

/** Stands for "no value" where null is a value and an Option would cost an allocation. */
sealed class $Absence extends Serializable
object $Missing extends $Absence
