// Library values survive the trip to a task and back.
// compare: output
def show(value: => Any): Unit = println(try value catch { case e: Exception => e })
import scala.collection.mutable
val values = Seq[Any](List(1), Vector(1) :+ 2, 1 to 3, 1L to 2L, Set(1, 2), (1 to 6).toSet, Map(1 -> 2).withDefaultValue(0), (1 to 6).map(n => n -> n).toMap, mutable.Map(1 -> 2), mutable.Set(1), mutable.Queue(1), scala.collection.immutable.TreeMap(2 -> 1, 1 -> 2), Some(None), Left(1), scala.util.Success(1), BigInt(7), BigDecimal("1.50"), "a+".r, new StringBuilder("x"), java.time.LocalDate.of(2020, 2, 29), Nil, ())
show(sc.parallelize(values, 3).map(identity).collect().mkString(" "))
show(sc.parallelize(values, 3).map(_.toString).collect().mkString(" "))
show(sc.parallelize(Seq[Any](Set(1, 2), Set(2, 1), List(1), Vector(1), Map(1 -> 2), Map(1 -> 2), None, None, BigDecimal("1.0"), BigDecimal(1)), 3).distinct().count())
val lookup = (1 to 9).map(n => n.toString -> n).toMap
show(sc.parallelize(Seq("1", "9")).map(lookup).sum())
val view = Map(1 -> 2).view.mapValues(_ + 1)
show(scala.util.Try(sc.parallelize(Seq(view), 1).map(_(1)).collect()).isFailure)
show(sc.parallelize(1 to 4, 2).map(n => (n % 2, Map(n -> 1))).reduceByKey(_ ++ _).mapValues(_.keys.toList.sorted).collect().toList)
show(sc.parallelize(1 to 4, 2).aggregate(mutable.ArrayBuffer[Int]())(_ += _, _ ++= _).sorted)
show(sc.parallelize(1 to 4, 1).groupBy(_ % 2).mapValues(g => (g.max, g.head, g.last, g.toArray.length, g.sum / g.size, g.mkString("+"), g.toSet, g.take(1), g.filter(_ > 2), g.toSeq, g.zipWithIndex, g.groupBy(_ > 2).size)).collect().toList)
show(sc.parallelize(Seq(Some(2), None, Some(1)), 2).sortBy(identity).collect().toList)
show(sc.parallelize(Seq("b", "a"), 1).flatMap(_.toUpperCase).collect().mkString)
val source = scala.io.Source.fromFile("data/rdd-links.txt")
show((source.getLines().take(2).toList, source.close()))
