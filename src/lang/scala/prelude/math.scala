// Mathematical functions. Overloads share one native, which looks at the numbers that it is given.
package scala

package object math {
  def Pi: Double = 3.141592653589793
  def PI: Double = Pi
  def E: Double = 2.718281828459045
  @native("math.sqrt") def sqrt(x: Double): Double
  @native("math.cbrt") def cbrt(x: Double): Double
  @native("math.exp") def exp(x: Double): Double
  @native("math.expm1") def expm1(x: Double): Double
  @native("math.log") def log(x: Double): Double
  @native("math.log10") def log10(x: Double): Double
  @native("math.log1p") def log1p(x: Double): Double
  @native("math.sin") def sin(x: Double): Double
  @native("math.cos") def cos(x: Double): Double
  @native("math.tan") def tan(x: Double): Double
  @native("math.asin") def asin(x: Double): Double
  @native("math.acos") def acos(x: Double): Double
  @native("math.atan") def atan(x: Double): Double
  @native("math.sinh") def sinh(x: Double): Double
  @native("math.cosh") def cosh(x: Double): Double
  @native("math.tanh") def tanh(x: Double): Double
  @native("math.floor") def floor(x: Double): Double
  @native("math.ceil") def ceil(x: Double): Double
  @native("math.rint") def rint(x: Double): Double
  @native("math.pow") def pow(x: Double, y: Double): Double
  @native("math.atan2") def atan2(x: Double, y: Double): Double
  @native("math.hypot") def hypot(x: Double, y: Double): Double
  @native("Number.abs") def abs(x: Int): Int
  @native("Number.abs") def abs(x: Long): Long
  @native("Number.abs") def abs(x: Float): Float
  @native("Number.abs") def abs(x: Double): Double
  @native("Number.signum") def signum(x: Int): Int
  @native("Number.signum") def signum(x: Long): Long
  @native("Number.signum") def signum(x: Float): Float
  @native("Number.signum") def signum(x: Double): Double
  @native("Number.max") def max(x: Int, y: Int): Int
  @native("Number.max") def max(x: Long, y: Long): Long
  @native("Number.max") def max(x: Float, y: Float): Float
  @native("Number.max") def max(x: Double, y: Double): Double
  @native("Number.min") def min(x: Int, y: Int): Int
  @native("Number.min") def min(x: Long, y: Long): Long
  @native("Number.min") def min(x: Float, y: Float): Float
  @native("Number.min") def min(x: Double, y: Double): Double
  @native("math.floorDiv") def floorDiv(x: Int, y: Int): Int
  @native("math.floorDiv") def floorDiv(x: Long, y: Long): Long
  @native("math.floorMod") def floorMod(x: Int, y: Int): Int
  @native("math.floorMod") def floorMod(x: Long, y: Long): Long
  @native("math.addExact") def addExact(x: Int, y: Int): Int
  @native("math.addExact") def addExact(x: Long, y: Long): Long
  @native("math.subtractExact") def subtractExact(x: Int, y: Int): Int
  @native("math.subtractExact") def subtractExact(x: Long, y: Long): Long
  @native("math.multiplyExact") def multiplyExact(x: Int, y: Int): Int
  @native("math.multiplyExact") def multiplyExact(x: Long, y: Long): Long
  @native("math.round") def round(x: Double): Long
  @native("math.round") def round(x: Float): Int
  def toRadians(degrees: Double): Double = degrees * 0.017453292519943295
  def toDegrees(radians: Double): Double = radians * 57.29577951308232
  def toIntExact(x: Long): Int = if (x.isValidInt) x.toInt else throw new ArithmeticException("integer overflow")
  def random(): Double = scala.util.Random.nextDouble()
}
