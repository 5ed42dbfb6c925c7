// compare: output
// Catalyst's names for join types, schemas, plans and formats, as tutorials use them.
import org.apache.spark.sql.catalyst.ScalaReflection
import org.apache.spark.sql.catalyst.plans.{Inner, LeftAnti, LeftOuter}
import org.apache.spark.sql.types.StructType

case class Boat(id: Int, name: String, crew: Seq[Option[Long]])
ScalaReflection.schemaFor[Boat].dataType.asInstanceOf[StructType].printTreeString()
println(ScalaReflection.schemaFor[Int].nullable + " " + ScalaReflection.schemaFor[Option[Int]].dataType)

val (left, right) = (Seq(1, 2, 3).toDF("id"), Seq(2).toDF("id"))
println(Seq(Inner.sql, LeftOuter.toString, LeftAnti.toString).map(kind => left.join(right, Seq("id"), kind).count()))
println(LeftOuter.sql + " " + scala.util.Try(left.join(right, Seq("id"), LeftOuter.sql)).isSuccess)

val plans = spark.range(3).filter("id > 0 AND 1 = 1").queryExecution
for (plan <- Seq(plans.analyzed.numberedTreeString, plans.optimizedPlan.toString))
  println(plan.split("\n").map(_.takeWhile(_ != '(')).mkString("|"))

val folder = java.nio.file.Files.createTempDirectory("formats").toString + "/ids"
left.write.format("org.apache.spark.sql.execution.datasources.csv.CSVFileFormat").save(folder)
println(spark.read.format("org.apache.spark.sql.execution.datasources.v2.csv.CSVDataSourceV2").load(folder).count())
println((List("a", "b") :\ "!")(_ + _))
