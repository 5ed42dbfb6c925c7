// `sc.statusTracker`: what became of the jobs and stages so far. See `api/status.rs`.
package org.apache.spark

/** The program waits for each of its jobs, so it never finds one active. */
final class SparkStatusTracker {
  def getJobIdsForGroup(jobGroup: String): Array[Int] = $Status.jobs("spark.jobGroup.id").filter(job => job._2 == jobGroup).map(job => job._1)
  def getJobIdsForTag(jobTag: String): Array[Int] = $Status.jobs("spark.job.tags").filter(job => $Status.tags(job._2).contains(jobTag)).map(job => job._1)
  def getActiveJobIds(): Array[Int] = Array.$empty[Int]
  def getActiveStageIds(): Array[Int] = Array.$empty[Int]
  def getJobInfo(jobId: Int): Option[SparkJobInfo] = Option($Status.job(jobId)).map(job => new SparkJobInfo(jobId, job))
  def getStageInfo(stageId: Int): Option[SparkStageInfo] = Option($Status.stage(stageId)).map(stage => new SparkStageInfo(stageId, stage))
  def getExecutorInfos: Array[SparkExecutorInfo] = { $Procedures.pause(); $Status.executors.map(place => new SparkExecutorInfo(place)) }
}

final class SparkJobInfo(id: Int, job: (Array[Int], String)) extends Serializable {
  def jobId(): Int = id
  def stageIds(): Array[Int] = job._1
  def status(): JobExecutionStatus = if (job._2 == "FAILED") JobExecutionStatus.FAILED else JobExecutionStatus.SUCCEEDED
}

final class SparkStageInfo(id: Int, stage: (String, Long, Int, Int, Int, Int)) extends Serializable {
  def stageId(): Int = id
  def name(): String = stage._1
  def submissionTime(): Long = stage._2
  def currentAttemptId(): Int = stage._3
  def numTasks(): Int = stage._4
  def numActiveTasks(): Int = 0
  def numCompletedTasks(): Int = stage._5
  def numFailedTasks(): Int = stage._6
}

final class SparkExecutorInfo(place: (String, Int)) extends Serializable {
  def host(): String = place._1
  def port(): Int = place._2
  def numRunningTasks(): Int = 0
}

final class JobExecutionStatus(word: String) extends Serializable {
  def name(): String = word
  override def toString(): String = word
}

object JobExecutionStatus {
  val RUNNING: JobExecutionStatus = new JobExecutionStatus("RUNNING")
  val SUCCEEDED: JobExecutionStatus = new JobExecutionStatus("SUCCEEDED")
  val FAILED: JobExecutionStatus = new JobExecutionStatus("FAILED")
  val UNKNOWN: JobExecutionStatus = new JobExecutionStatus("UNKNOWN")
}

/** Local properties go with each job that their thread starts. A job's group and tags are among them. */
trait $LocalProperties {
  def setLocalProperty(key: String, value: String): Unit = $ThreadProperties.set(key, value)
  def getLocalProperty(key: String): String = $Status.property(key)

  def setJobDescription(value: String): Unit = setLocalProperty("spark.job.description", value)
  def setInterruptOnCancel(interruptOnCancel: Boolean): Unit = setLocalProperty("spark.job.interruptOnCancel", interruptOnCancel.toString())
  def setJobGroup(groupId: String, description: String, interruptOnCancel: Boolean = false): Unit = {
    setLocalProperty("spark.jobGroup.id", groupId)
    setJobDescription(description)
    setInterruptOnCancel(interruptOnCancel)
  }
  def clearJobGroup(): Unit = List("spark.jobGroup.id", "spark.job.description", "spark.job.interruptOnCancel").foreach(key => setLocalProperty(key, null))

  def getJobTags(): Set[String] = $Status.tags(getLocalProperty("spark.job.tags"))
  def addJobTag(tag: String): Unit = $setTags(getJobTags() + $checked(tag))
  def removeJobTag(tag: String): Unit = $setTags(getJobTags() - $checked(tag))
  def clearJobTags(): Unit = setLocalProperty("spark.job.tags", null)
  private def $setTags(tags: Set[String]): Unit = setLocalProperty("spark.job.tags", if (tags.isEmpty) null else tags.mkString(","))
  private def $checked(tag: String): String =
    if (tag == null || tag.isEmpty || tag.contains(",")) throw new IllegalArgumentException("Spark job tag cannot be null or empty, or contain ','.") else tag
}

/** The engine has the properties of the thread whose turn it is. */
object $ThreadProperties {
  private val own: InheritableThreadLocal[Map[String, String]] = new InheritableThreadLocal[Map[String, String]]
  private var keys: Set[String] = Set()
  $Threads.onTurn = () => keys.foreach(key => $Status.setProperty(key, properties.getOrElse(key, null)))

  private def properties: Map[String, String] = if (own.get() == null) Map.empty[String, String] else own.get()
  def set(key: String, value: String): Unit = {
    $Status.setProperty(key, value)
    keys += key
    own.set(properties.updated(key, value))
  }
}

object $Status {
  def tags(property: String): Set[String] = if (property == null) Set.empty[String] else property.split(",").toSet

  @native def setProperty(key: String, value: String): Unit
  @native def property(key: String): String
  @native def jobs(key: String): Array[(Int, String)]
  @native def job(id: Int): (Array[Int], String)
  @native def stage(id: Int): (String, Long, Int, Int, Int, Int)
  @native def executors: Array[(String, Int)]
}
