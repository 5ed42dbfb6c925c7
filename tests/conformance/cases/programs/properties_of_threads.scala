// compare: output
// A thread starts with the local properties of the one that made it, and then has its own.
def seen(): String = sc.parallelize(Seq(1), 1).map(_ => org.apache.spark.TaskContext.get().getLocalProperty("crew")).first()
sc.setLocalProperty("crew", "deck")
sc.setJobGroup("main", "the main thread")
val child = new Thread(new Runnable {
  def run(): Unit = {
    println("inherited " + seen())
    sc.setLocalProperty("crew", "galley")
    sc.setLocalProperty("watch", "night")
    sc.clearJobGroup()
    println("own " + seen() + " " + sc.getLocalProperty("spark.jobGroup.id"))
  }
})
sc.setLocalProperty("crew", "bridge")
child.start()
child.join()
println(seen() + " " + sc.getLocalProperty("watch") + " " + sc.getLocalProperty("spark.jobGroup.id"))
sc.clearJobGroup()
