// Strings: Java's methods, and those of a sequence of characters. Positions count UTF-16 units.
package java.lang

import scala.{Boolean, Byte, Double, Float, Long, Short, StringBuilder}
import scala.collection.immutable.{ArraySeq, Vector1}
import scala.util.matching.Regex

final class String extends IndexedSeq[Char] with Serializable {
  @native("Any.toString") override def toString(): String
  @native("Any.hashCode") override def hashCode(): Int
  @native("Any.equals") override def equals(that: Any): Boolean
  @native override def length: Int
  @native("String.charAt/1") override def apply(index: Int): Char
  @native def charAt(index: Int): Char
  @native def toCharArray(): Array[Char]
  @native def getBytes(): Array[Byte]
  /** A Charset or its name, here and in the constructor. */
  def getBytes(charset: Any): Array[Byte] = java.nio.charset.Charset.$of(charset).$encode(this)
  def codePointAt(index: Int): Int =
    if (!$startsPair(index)) charAt(index).toInt else 0x10000 + ((charAt(index) - 0xd800) << 10) + (charAt(index + 1) - 0xdc00)
  def codePointCount(from: Int, until: Int): Int = until - from - from.until(until - 1).count(index => $startsPair(index))
  private def $startsPair(index: Int): Boolean = charAt(index) >> 10 == 0x36 && index + 1 < length && charAt(index + 1) >> 10 == 0x37

  override def $items: Array[Char] = toCharArray()
  override def $elements: Any = toCharArray()
  override def iterator: Iterator[Char] = toCharArray().iterator
  /** Characters make a string again; anything else makes a sequence. */
  override def $rebuild[B](items: Array[B]): Self[B] = if (String.$areChars(items)) String.$ofChars(items) else new Vector1[B](items)
  override def map[B](f: Char => B): Self[B] = {
    val items = toCharArray().map(f)
    if (String.$areChars(items)) String.$ofChars(items) else new ArraySeq[B](items)
  }
  override def foreach[U](f: Char => U): Unit = toCharArray().foreach(f)
  override def $prefix: String = "String"
  override def $noPart(operation: String): Nothing = throw new UnsupportedOperationException(operation + " of empty String")
  override def groupBy[K](key: Char => K): Map[K, String] = super.groupBy(key).view.toMap
  override def mkString: String = this
  override def toSeq: Seq[Char] = new scala.collection.immutable.WrappedString(this)
  override def slice(from: Int, until: Int): String =
    if (from.max(0) >= until.min(length)) "" else substring(from.max(0), until.min(length))
  @native override def reverse: String

  def substring(from: Int): String = substring(from, length)
  @native def substring(from: Int, until: Int): String
  def subSequence(from: Int, until: Int): String = substring(from, until)
  /** `part` is a string or a character, here and below. */
  @native override def indexOf(part: Any, from: Int): Int
  override def lastIndexOf(part: Any): Int = lastIndexOf(part, length)
  @native def lastIndexOf(part: Any, from: Int): Int
  @native override def contains(part: Any): Boolean
  @native override def startsWith[B](part: IterableOnce[B]): Boolean
  def startsWith(part: String, from: Int): Boolean = from >= 0 && from <= length && slice(from, from + part.length) == part
  @native override def endsWith[B](part: Iterable[B]): Boolean
  @native def replace(part: Any, replacement: Any): String
  def replaceAllLiterally(part: String, replacement: String): String = replace(part, replacement)

  @native def compareTo(that: String): Int
  def compare(that: String): Int = compareTo(that)
  def compareToIgnoreCase(that: String): Int = toLowerCase().compareTo(that.toLowerCase())
  def equalsIgnoreCase(that: String): Boolean = that != null && toLowerCase() == that.toLowerCase()
  def <(that: String): Boolean = compareTo(that) < 0
  def <=(that: String): Boolean = compareTo(that) <= 0
  def >(that: String): Boolean = compareTo(that) > 0
  def >=(that: String): Boolean = compareTo(that) >= 0

  @native def toLowerCase(): String
  @native def toUpperCase(): String
  def toLowerCase(locale: java.util.Locale): String = toLowerCase()
  def toUpperCase(locale: java.util.Locale): String = toUpperCase()
  def capitalize: String = if (isEmpty) this else "" + charAt(0).toUpper + substring(1)
  @native def trim(): String
  def strip(): String = stripLeading().stripTrailing()
  def stripLeading(): String = dropWhile(c => c.isWhitespace)
  def stripTrailing(): String = take(lastIndexWhere(c => !c.isWhitespace) + 1)
  def isBlank(): Boolean = stripLeading().isEmpty
  def stripPrefix(prefix: String): String = if (startsWith(prefix)) drop(prefix.length) else this
  def stripSuffix(suffix: String): String = if (endsWith(suffix)) dropRight(suffix.length) else this
  def stripLineEnd: String = stripSuffix("\n").stripSuffix("\r")
  def stripMargin: String = stripMargin('|')
  def stripMargin(margin: Char): String = split('\n', -1).map(line => {
    val rest = line.dropWhile(c => c <= ' ')
    if (rest.nonEmpty && rest.charAt(0) == margin) rest.drop(1) else line
  }).mkString("\n")
  def linesIterator: Iterator[String] = $lines.iterator
  def linesWithSeparators: Iterator[String] = "[^\r\n]*(?:\r\n|[\r\n])|[^\r\n]+".r.findAllIn(this)
  @native def $lines: Array[String]
  def intern(): String = this
  @native def repeat(count: Int): String
  def *(count: Int): String = repeat(count.max(0))
  def format(values: Any*): String = $format(values.$items)
  @native def $format(values: Array[Any]): String

  /** `separator` is a regular expression, a character or an array of characters. */
  @native("String.split") def split(separator: Any): Array[String]
  @native("String.split") def split(separator: Any, limit: Int): Array[String]
  @native def matches(regex: String): Boolean
  @native def replaceAll(regex: String, replacement: String): String
  @native def replaceFirst(regex: String, replacement: String): String
  def r: Regex = new Regex(this)

  def toInt: Int = Integer.parseInt(this, 10)
  def toLong: Long = java.lang.Long.parseLong(this, 10)
  @native def toDouble: Double
  @native def toFloat: Float
  def toShort: Short = if (toInt.toShort == toInt) toInt.toShort else $outOfRange
  def toByte: Byte = if (toInt.toByte == toInt) toInt.toByte else $outOfRange
  private def $outOfRange: Nothing = throw new NumberFormatException("Value out of range. Value:\"" + this + "\" Radix:10")
  def toBoolean: Boolean = toBooleanOption.getOrElse(throw new IllegalArgumentException("For input string: \"" + this + "\""))
  def toBooleanOption: Option[Boolean] = if (equalsIgnoreCase("true")) Some(true) else if (equalsIgnoreCase("false")) Some(false) else None
  def toIntOption: Option[Int] = $parsed(toInt)
  def toLongOption: Option[Long] = $parsed(toLong)
  def toDoubleOption: Option[Double] = $parsed(toDouble)
  def toFloatOption: Option[Float] = $parsed(toFloat)
  private def $parsed[N](number: => N): Option[N] = try Some(number) catch { case _: NumberFormatException => None }
}

object String {
  def $new(): String = ""
  def $new(content: Any): String = content match {
    case items: Array[_] => if ($areChars(items)) $ofChars(items) else $ofBytes(items)
    case other => other.toString()
  }
  def $new(bytes: Array[Byte], charset: Any): String = java.nio.charset.Charset.$of(charset).$decode(bytes)
  def $new[A](items: Array[A], offset: Int, length: Int): String = $new(items.slice(offset, offset + length))
  def valueOf(value: Any): String = if (value.isInstanceOf[Array[Any]]) $new(value) else "" + value
  def format(pattern: String, values: Any*): String = pattern.$format(values.$items)
  def join(separator: String, parts: Any*): String = parts.flatMap[Any](part => part match {
    case many: java.util.Collection[_] => many.asScala
    case one => Some(one)
  }).mkString(separator)
  @native def $areChars[A](items: Array[A]): Boolean
  @native def $ofChars[A](items: Array[A]): String
  @native def $ofBytes[A](items: Array[A]): String
}
