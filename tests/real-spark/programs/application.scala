package demo

import org.apache.spark.{SparkConf, SparkContext}

object Lengths {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("lengths"))
    println(sc.textFile("data/rdd-harbour.txt").map(_.length).sum())
    sc.stop()
  }
}
