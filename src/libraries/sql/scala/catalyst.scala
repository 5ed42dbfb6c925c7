// The few classes from inside Spark SQL that programs reach for. The planner itself is in Rust.

package org.apache.spark.sql.catalyst {
  import org.apache.spark.sql.Encoder
  import org.apache.spark.sql.types.DataType
  import scala.reflect.TypeTag

  object ScalaReflection {
    final case class Schema(dataType: DataType, nullable: Boolean)

    def schemaFor[T](implicit tag: TypeTag[T]): Schema = {
      val column = new Encoder[T](tag).$column
      Schema(column.dataType, column.nullable)
    }
  }
}

package org.apache.spark.sql.catalyst.plans {
  sealed abstract class JoinType(val sql: String)
  case object Inner extends JoinType("INNER")
  case object Cross extends JoinType("CROSS")
  case object LeftOuter extends JoinType("LEFT OUTER")
  case object RightOuter extends JoinType("RIGHT OUTER")
  case object FullOuter extends JoinType("FULL OUTER")
  case object LeftSemi extends JoinType("LEFT SEMI")
  case object LeftAnti extends JoinType("LEFT ANTI")

  /** A plan can be printed, and no more. */
  final class QueryPlan(lines: List[String]) {
    def treeString: String = lines.map(line => line + "\n").mkString
    def numberedTreeString: String = lines.zipWithIndex.map(line => "%02d %s".format(line._2, line._1)).mkString("\n")
    override def toString(): String = treeString
  }
}

package org.apache.spark.sql.execution {
  import org.apache.spark.sql.catalyst.plans.QueryPlan

  /** The plans of one query, from the text of `explain(true)`. */
  final class QueryExecution(explained: String) {
    private def under(heading: String): List[String] =
      explained.split("\n").toList.dropWhile(line => line != s"== $heading ==").drop(1).takeWhile(line => line.nonEmpty)

    def logical: QueryPlan = new QueryPlan(under("Parsed Logical Plan"))
    /** Its section starts with the schema. */
    def analyzed: QueryPlan = new QueryPlan(under("Analyzed Logical Plan").drop(1))
    def optimizedPlan: QueryPlan = new QueryPlan(under("Optimized Logical Plan"))
    def executedPlan: QueryPlan = new QueryPlan(under("Physical Plan"))
    override def toString(): String = explained
  }
}
