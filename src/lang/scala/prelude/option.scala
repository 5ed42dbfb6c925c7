// Values that may be missing, be one of two kinds, or have failed.

package scala {
  sealed abstract class Option[+A] extends IterableOnce[A] with Product with Serializable {
    def get: A
    def isDefined: Boolean = !isEmpty
    def iterator: Iterator[A] = $items.iterator
    override def $elements: Any = $items
    def getOrElse[B >: A](default: => B): B = if (isEmpty) default else get
    def orElse[B >: A](other: => Option[B]): Option[B] = if (isEmpty) other else this
    def orNull: A = if (isEmpty) null.asInstanceOf[A] else get
    def head: A = toList.head
    def headOption: Option[A] = this
    def map[B](f: A => B): Option[B] = if (isEmpty) None else Some(f(get))
    def flatMap[B](f: A => Option[B]): Option[B] = if (isEmpty) None else f(get)
    def flatten[B](implicit isOption: A <:< Option[B]): Option[B] = if (isEmpty) None else get.asInstanceOf[Option[B]]
    def filter(p: A => Boolean): Option[A] = if (isEmpty || p(get)) this else None
    def filterNot(p: A => Boolean): Option[A] = if (isEmpty || !p(get)) this else None
    def withFilter(p: A => Boolean): Option[A] = filter(p)
    def collect[B](f: PartialFunction[A, B]): Option[B] = flatMap(f.lift)
    override def fold[B](ifEmpty: => B)(f: A => B): B = if (isEmpty) ifEmpty else f(get)
    def contains(element: Any): Boolean = !isEmpty && get == element
    override def exists(p: A => Boolean): Boolean = !isEmpty && p(get)
    override def foreach[U](f: A => U): Unit = if (!isEmpty) f(get)
    def zip[B](that: Option[B]): Option[(A, B)] = flatMap(a => that.map(b => (a, b)))
    def ++[B >: A](that: IterableOnce[B]): Iterable[B] = toList.concat(that)
    def toRight[L](left: => L): Either[L, A] = if (isEmpty) Left(left) else Right(get)
    def toLeft[R](right: => R): Either[A, R] = if (isEmpty) Right(right) else Left(get)
    /** The natural order, for when the compiler cannot tell which Ordering is meant. */
    def compare(that: Option[Any]): Int = Ordering.Option[Any](Ordering.$dynamic[Any]).compare(this, that)
  }

  @native final case class Some[+A](value: A) extends Option[A] {
    def get: A = value
    override def isEmpty: Boolean = false
    override def $items: Array[A] = Array.$filled[A](1, value)
  }

  case object None extends Option[Nothing] {
    def get: Nothing = throw new NoSuchElementException("None.get")
    override def isEmpty: Boolean = true
    override def $items: Array[Nothing] = Array.$empty[Nothing]
  }

  object Option {
    def apply[A](value: A): Option[A] = if (value == null) None else Some(value)
    def empty[A]: Option[A] = None
    def when[A](condition: Boolean)(value: => A): Option[A] = if (condition) Some(value) else None
    def unless[A](condition: Boolean)(value: => A): Option[A] = when(!condition)(value)
  }
}

package scala.util.hashing {
  object MurmurHash3 {
    def stringHash(text: String): Int = stringHash(text, -137723950)
    @native def stringHash(text: String, seed: Int): Int
  }
}

package scala.util {
  import scala.util.control.NonFatal

  sealed abstract class Either[+A, +B] extends Product with Serializable {
    def fold[C](ifLeft: A => C, ifRight: B => C): C
    def isRight: Boolean = fold(_ => false, _ => true)
    def isLeft: Boolean = !isRight
    def swap: Either[B, A] = fold[Either[B, A]](a => Right(a), b => Left(b))
    def map[C](f: B => C): Either[A, C] = flatMap[A, C](b => Right(f(b)))
    def flatMap[L >: A, C](f: B => Either[L, C]): Either[L, C] = fold[Either[L, C]](a => Left(a), f)
    def filterOrElse[L >: A](p: B => Boolean, otherwise: => L): Either[L, B] = if (forall(p)) this else Left(otherwise)
    def getOrElse[C >: B](default: => C): C = toOption.getOrElse(default)
    def orElse[L >: A, C >: B](other: => Either[L, C]): Either[L, C] = if (isRight) this else other
    def foreach[U](f: B => U): Unit = toOption.foreach(f)
    def exists(p: B => Boolean): Boolean = toOption.exists(p)
    def forall(p: B => Boolean): Boolean = toOption.forall(p)
    def contains(element: Any): Boolean = toOption.contains(element)
    def toOption: Option[B] = fold[Option[B]](_ => None, b => Some(b))
    def toSeq: Seq[B] = toOption.toList
    def toTry: Try[B] = fold[Try[B]](a => Failure(a.asInstanceOf[Throwable]), b => Success(b))
    def merge[C]: C = fold[Any](a => a, b => b).asInstanceOf[C]
    def left: LeftProjection[A, B] = LeftProjection(this)
    def right: RightProjection[A, B] = RightProjection(this)
  }
  final case class Left[+A, +B](value: A) extends Either[A, B] { def fold[C](ifLeft: A => C, ifRight: B => C): C = ifLeft(value) }
  final case class Right[+A, +B](value: B) extends Either[A, B] { def fold[C](ifLeft: A => C, ifRight: B => C): C = ifRight(value) }
  object Either { def cond[A, B](test: Boolean, right: => B, left: => A): Either[A, B] = if (test) Right(right) else Left(left) }

  final case class LeftProjection[+A, +B](either: Either[A, B]) {
    def toOption: Option[A] = either.swap.toOption
    def get: A = getOrElse(throw new NoSuchElementException("Either.left.get on Right"))
    def getOrElse[C >: A](default: => C): C = toOption.getOrElse(default)
    def map[C](f: A => C): Either[C, B] = either.swap.map(f).swap
    def foreach[U](f: A => U): Unit = toOption.foreach(f)
  }
  final case class RightProjection[+A, +B](either: Either[A, B]) {
    def toOption: Option[B] = either.toOption
    def get: B = getOrElse(throw new NoSuchElementException("Either.right.get on Left"))
    def getOrElse[C >: B](default: => C): C = toOption.getOrElse(default)
    def map[C](f: B => C): Either[A, C] = either.map(f)
    def foreach[U](f: B => U): Unit = toOption.foreach(f)
  }

  sealed abstract class Try[+T] extends Product with Serializable {
    def get: T
    def toEither: Either[Throwable, T]
    def fold[U](ifFailure: Throwable => U, ifSuccess: T => U): U = toEither.fold(ifFailure, ifSuccess)
    def isSuccess: Boolean = this.isInstanceOf[Success[Any]]
    def isFailure: Boolean = !isSuccess
    def toOption: Option[T] = if (isSuccess) Some(get) else None
    def getOrElse[U >: T](default: => U): U = if (isSuccess) get else default
    def orElse[U >: T](other: => Try[U]): Try[U] = if (isSuccess) this else Try(other.get)
    def foreach[U](f: T => U): Unit = if (isSuccess) f(get)
    def map[U](f: T => U): Try[U] = Try(f(get))
    def flatMap[U](f: T => Try[U]): Try[U] = Try(f(get).get)
    def flatten[U](implicit isTry: T <:< Try[U]): Try[U] = flatMap(inner => inner.asInstanceOf[Try[U]])
    def filter(p: T => Boolean): Try[T] = map(x => if (p(x)) x else throw new NoSuchElementException("Predicate does not hold for " + x))
    def withFilter(p: T => Boolean): Try[T] = filter(p)
    def recover[U >: T](f: PartialFunction[Throwable, U]): Try[U] =
      fold[Try[U]](error => Try(f.applyOrElse[U](error, _ => throw error)), _ => this)
    def recoverWith[U >: T](f: PartialFunction[Throwable, Try[U]]): Try[U] =
      fold[Try[U]](error => Try(f.applyOrElse[Try[U]](error, _ => this).get), _ => this)
    def failed: Try[Throwable] = fold[Try[Throwable]](error => Success(error), _ => Failure(new UnsupportedOperationException("Success.failed")))
  }
  final case class Success[+T](value: T) extends Try[T] { def get: T = value; def toEither: Either[Throwable, T] = Right(value) }
  final case class Failure[+T](exception: Throwable) extends Try[T] { def get: T = throw exception; def toEither: Either[Throwable, T] = Left(exception) }
  object Try { def apply[T](body: => T): Try[T] = try Success(body) catch { case error: Throwable if NonFatal(error) => Failure(error) } }

  object Using {
    def apply[R, A](open: => R)(body: R => A): Try[A] = Try(resource(open)(body))
    def resource[R, A](opened: R)(body: R => A): A = try body(opened) finally opened.asInstanceOf[AutoCloseable].close()
  }

  object Sorting {
    def quickSort[T](array: Array[T])(implicit order: Ordering[T]): Unit = array.sortInPlace()(order)
    def stableSort[T](array: Array[T])(implicit order: Ordering[T]): Unit = array.sortInPlace()(order)
  }

  object Properties { def versionNumberString: String = "2.13.18"; def versionString: String = "version " + versionNumberString }
}
