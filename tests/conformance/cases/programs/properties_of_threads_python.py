# compare: output
# A plain thread starts with no local properties, and an InheritableThread with a copy of its parent's.
import threading

from pyspark import InheritableThread, TaskContext, inheritable_thread_target


def work(name):
    seen = sc.parallelize([1], 1).map(lambda _: TaskContext.get().getLocalProperty("crew")).first()
    print(name, seen, sc.getLocalProperty("spark.jobGroup.id"))
    sc.setLocalProperty("crew", name)


sc.setLocalProperty("crew", "deck")
sc.setJobGroup("main", "the main thread")
wrapped = inheritable_thread_target(work)
sc.setLocalProperty("crew", "bridge")
for thread in [
    threading.Thread(target=work, args=("plain",)),
    InheritableThread(target=work, args=("inheriting",)),
    threading.Thread(target=wrapped, args=("wrapped",)),
]:
    thread.start()
    thread.join()
work("main")
