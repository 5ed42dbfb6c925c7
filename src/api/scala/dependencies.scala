// Partitions and dependencies, for scripts that inspect a lineage.
package org.apache.spark

import org.apache.spark.rdd.RDD

final class Partition(val index: Int) extends Serializable

abstract class Dependency[T] extends Serializable { def rdd: RDD[T] }

class NarrowDependency[T](val rdd: RDD[T], parents: Int => Seq[Int]) extends Dependency[T] {
  def getParents(partitionId: Int): Seq[Int] = parents(partitionId)
}
final class OneToOneDependency[T](parent: RDD[T]) extends NarrowDependency[T](parent, partition => List(partition))
final class RangeDependency[T](parent: RDD[T], lookup: Int => Seq[Int]) extends NarrowDependency[T](parent, lookup)
final class PruneDependency[T](parent: RDD[T], lookup: Int => Seq[Int]) extends NarrowDependency[T](parent, lookup)

final class ShuffleDependency[K, V, C](val rdd: RDD[Any], val shuffleId: Int, val partitioner: Partitioner,
  val aggregator: Option[Any], val keyOrdering: Option[Any], val mapSideCombine: Boolean) extends Dependency[Any]

object Dependency {
  def $of[T](child: RDD[T]): Seq[Dependency[Any]] = {
    val all = child.$dependencies
    List.tabulate[Dependency[Any]](all.length)(index => {
      val parent = all(index)._2
      val shuffle = all(index)._3
      val parents = (partition: Int) => child.$parentsOf(index, partition).toList
      all(index)._1 match {
        case "OneToOneDependency" => new OneToOneDependency[Any](parent)
        case "RangeDependency" => new RangeDependency[Any](parent, parents)
        case "PruneDependency" => new PruneDependency[Any](parent, parents)
        case "NarrowDependency" => new NarrowDependency[Any](parent, parents)
        case _ =>
          val aggregator = Option.when(shuffle._3)("Aggregator")
          new ShuffleDependency[Any, Any, Any](parent, shuffle._1, shuffle._2, aggregator, Option.when(shuffle._4)("Ordering"), shuffle._5)
      }
    })
  }
}
