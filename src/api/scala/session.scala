// How programs get hold of a SparkContext, and the other names that their first lines mention.

package org.apache.spark {
  /** What spark-shell has defined before the first line. */
  package object shell {
    lazy val sc: org.apache.spark.SparkContext = org.apache.spark.SparkContext.getOrCreate()
    lazy val spark: org.apache.spark.sql.SparkSession = new org.apache.spark.sql.SparkSession(sc)
  }
}

package org.apache.spark.sql {
  import org.apache.spark._

  /** The SQL package adds the rest of its methods, and imports its implicits as spark-shell does. */
  final class SparkSession(@transient val sparkContext: SparkContext) extends Serializable {
    def version: String = sparkContext.version
    def stop(): Unit = sparkContext.stop()
    def close(): Unit = stop()
    val implicits: $Implicits = new $Implicits
  }
  final class $Implicits extends Serializable

  object SparkSession {
    /** What builders have configured and the SQL package has not yet read. */
    val $settings: Array[(String, String)] = Array.$empty[(String, String)]
    def builder(): $Builder = new $Builder
    def active: SparkSession = builder().getOrCreate()
  }

  final class $Builder {
    private val conf: SparkConf = new SparkConf()
    def appName(name: String): $Builder = config("spark.app.name", name)
    def master(master: String): $Builder = config("spark.master", master)
    def config(key: String, value: Any): $Builder = { conf.set(key, value.toString()); this }
    def config(settings: SparkConf): $Builder = { conf.setAll(settings.getAll); this }
    def getOrCreate(): SparkSession = {
      SparkSession.$settings.$pushAll(conf.getAll)
      new SparkSession(SparkContext.getOrCreate(conf))
    }
  }
}

package org.apache.hadoop.mapred {
  @native class InvalidInputException(message: Any = null) extends java.io.IOException(message)
  @native class FileAlreadyExistsException(message: Any = null) extends java.io.IOException(message)
}

// Many programs begin by turning Spark's logging down. There is none here.
package org.apache.log4j {
  final class Logger { def setLevel(level: Int): Unit = () }
  object Logger {
    def getLogger(name: Any): Logger = new Logger
    def getRootLogger(): Logger = new Logger
  }
  object Level { val OFF: Int = 0; val FATAL: Int = 1; val ERROR: Int = 2; val WARN: Int = 3; val INFO: Int = 4; val DEBUG: Int = 5 }
}
