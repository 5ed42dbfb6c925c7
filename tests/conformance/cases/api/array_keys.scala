// compare: output
// Arrays hash by identity, so Spark refuses them as keys.
import org.apache.spark.HashPartitioner
val pairs = sc.parallelize(Seq("a b", "a b")).map(line => (line.split(" "), 1))
def refusal(body: => Any) = scala.util.Try(body).failed.map(e => e.getClass.getName + " " + e.getMessage.take(130)).getOrElse("allowed")
println(refusal(pairs.reduceByKey(_ + _)))
println(refusal(pairs.groupByKey()))
println(refusal(pairs.partitionBy(new HashPartitioner(2))))
println(refusal(pairs.join(pairs)))
println(refusal(pairs.keys.distinct()))
println(refusal(pairs.reduceByKeyLocally(_ + _)))
