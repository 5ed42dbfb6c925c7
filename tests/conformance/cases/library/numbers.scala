// Mathematics, big numbers, seeded random numbers and wrappers of results.
// compare: output
def show(value: => Any): Unit = println(try value catch { case e: Exception => e })
show((math.abs(-2), math.abs(-2.5), math.max(1, 2L), math.min(1.5, 2), math.signum(-3.0), math.round(2.5f), Math.floorDiv(-7, 2), math.hypot(3, 4), math.log(10), math.exp(2), math.log10(1000), math.sin(1)))
show((3 max 7, 2.5.round, 2.5.floor, -3.abs, 7.compare(9), 1.5.isWhole, Double.NaN.isNaN, 5.toFloat / 2, 65.toChar, Int.MaxValue.toLong + 1, Double.MinPositiveValue, Float.MaxValue))
show(Math.addExact(Int.MaxValue, 1))
show(((1 to 25).map(BigInt(_)).product, BigInt("123456789012345678901234567890") % 97, BigInt(-7).mod(3), BigInt(12).gcd(18), BigInt(97).isProbablePrime(10), BigInt(255).toString(16), BigInt(5) > 3, 2 * BigInt(4)))
show((BigDecimal("1.10") + BigDecimal("2.205"), BigDecimal(1) / 3, BigDecimal(10) / 4, BigDecimal(0.1) * 3, BigDecimal("1e3"), BigDecimal(100.0), BigDecimal("2.50") == BigDecimal("2.5"), BigDecimal("0.00000001"), BigDecimal(7) % 2))
show((BigDecimal("2.5").setScale(0, BigDecimal.RoundingMode.HALF_EVEN), BigDecimal("-2.51").setScale(1, BigDecimal.RoundingMode.FLOOR), List(BigDecimal("1.5"), BigDecimal(2)).sum, BigDecimal(1234.567).round(new java.math.MathContext(2))))
val random = new scala.util.Random(42)
show((random.nextInt(), random.nextInt(10), random.nextInt(16), random.nextLong(), random.nextDouble(), random.nextFloat(), random.nextBoolean(), random.nextGaussian(), random.nextGaussian()))
show((random.shuffle(List(1, 2, 3, 4, 5)), random.shuffle(1 to 4), random.between(5, 9), random.between(0.5, 1.5), random.nextLong(10000000000L), random.alphanumeric.take(5).mkString, random.nextPrintableChar()))
import scala.util.{Try, Success, Failure}
show((Try(1 / 0), Try(2).filter(_ > 3), Try(2).flatMap(n => Try(n * 2)), Try("x".toInt).toEither, Try(1 / 0).orElse(Try(5)), Try(1).failed, Try(1 / 0).recoverWith { case _ => Success(0) }))
show((Right(1).map(_ + 1), Left("e").swap, Either.cond(false, 1, "no"), Some(1).toRight("x"), Option.when(true)(1), Some(1).zip(Some(2)), Some(1).toList, Option(null), Some(Some(1)).flatten))
case class Point(x: Int, y: Int)
show((Point(1, 2).productIterator.toList, Point(1, 2).productPrefix, (1, "a").swap, (1, 2, 3).productArity, ((a: Int, b: Int) => a + b).tupled((1, 2)), "s".getClass.getSimpleName, Point(1, 2).getClass.getSimpleName))
val half: PartialFunction[Int, Int] = { case n if n % 2 == 0 => n / 2 }
show((half.lift(3), half.isDefinedAt(4), half.orElse[Int, Int] { case n => -n }.apply(3), half.andThen((n: Int) => n + 1)(4)))
show(half(3))
import scala.util.control.Breaks._
show({ var last = 0; breakable { for (n <- 1 to 9) { if (n > 3) break(); last = n } }; last })
object Colour extends Enumeration { val Red, Green = Value; val Blue = Value("blue") }
show((Colour.Red, Colour.Blue.id, Colour.withName("Green"), Colour.values.toList, Colour.Red < Colour.Blue, Colour(1)))
def total[T](items: Seq[T])(implicit numeric: Numeric[T]): Double = numeric.toDouble(items.foldLeft(numeric.zero)(numeric.plus))
show((total(Seq(1, 2)), total(Seq(0.5)), List(Point(2, 1), Point(1, 2)).sorted(Ordering.by((p: Point) => (p.x, p.y))), new RuntimeException(new Exception("inner")).getMessage))
