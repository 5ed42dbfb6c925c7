// Threads on the driver. They take turns: one runs until it waits, and then the one that is due first.
//
// That is one of the orders in which a JVM may run them, and it is the same in every run. When none
// is due, the modelled clock moves on. `src/lang/vm/threads.rs` keeps the stacks of those that wait.
package java.lang

class Thread(target: Runnable, private var $name: String) extends Runnable {
  def this() = this(null: Runnable, null: String)
  def this(target: Runnable) = this(target, null: String)
  def this(name: String) = this(null: Runnable, name)

  val $number: Int = $Threads.scheduler.enrol()
  var $isStarted: scala.Boolean = false
  var $isEnded: scala.Boolean = false
  var $isInterrupted: scala.Boolean = false
  var $isDaemon: scala.Boolean = $number > 0 && $Threads.scheduler.running.$isDaemon
  /** Answers a Socket. A receiver's threads have one, and hand it down. */
  var $dial: () => java.io.InputStream = if ($number > 0) $Threads.scheduler.running.$dial else null
  /** What it waits for. Null while it runs. */
  var $wait: $Wait = null
  if ($number > 0 && $Threads.inherited != null) $Threads.inherited.foreach(local => local.$handDown($number))
  if ($name == null) $name = "Thread-" + $Threads.scheduler.nextUnnamed()

  def run(): Unit = if (target != null) target.run()
  def start(): Unit = $Threads.scheduler.start(this)
  def join(): Unit = join(0L)
  def join(millis: scala.Long): Unit = { $Threads.await(if (millis == 0L) -1L else millis, () => !isAlive()); () }
  def interrupt(): Unit = $isInterrupted = true
  def isInterrupted(): scala.Boolean = $isInterrupted
  def isAlive(): scala.Boolean = $isStarted && !$isEnded
  def isDaemon(): scala.Boolean = $isDaemon
  def setDaemon(on: scala.Boolean): Unit = $isDaemon = on
  def getId(): scala.Long = $number + 1L
  def getContextClassLoader(): ClassLoader = new ClassLoader
  def getName(): String = $name
  def setName(name: String): Unit = $name = name
}

object Thread {
  def sleep(millis: scala.Long): Unit =
    if ($Threads.shared == null || $Threads.shared.isPassingTime) $Threads.passTime(millis.max(0L), null)
    else { $Threads.shared.await(millis.max(0L), () => false); () }
  def `yield`(): Unit = sleep(0L)
  def currentThread(): Thread = $Threads.scheduler.running
  def interrupted(): scala.Boolean = { val was = currentThread().$isInterrupted; currentThread().$isInterrupted = false; was }
  @native("Thread.sleep") def $pause(millis: scala.Long): Unit
}

/** Each executor is one thread, so a task sees what earlier tasks on its executor have set. */
class ThreadLocal[T] {
  var $values: Map[Int, T] = Map()
  protected def initialValue(): T = null.asInstanceOf[T]
  def get(): T = { if (!$values.contains($Threads.number)) set(initialValue()); $values($Threads.number) }
  def set(value: T): Unit = $values = $values.updated($Threads.number, value)
  def remove(): Unit = $values = $values - $Threads.number
}

/** A thread starts with the value of the one that has made it. */
class InheritableThreadLocal[T] extends ThreadLocal[T] {
  $Threads.inherited = this.asInstanceOf[InheritableThreadLocal[Any]] :: (if ($Threads.inherited == null) Nil else $Threads.inherited)
  protected def childValue(parentValue: T): T = parentValue
  def $handDown(child: Int): Unit = if ($values.contains($Threads.number)) $values = $values.updated(child, childValue(get()))
}

/** A wait ends at `deadline`, or as soon as `isOver`. */
final class $Wait(val deadline: scala.Long, val isOver: () => scala.Boolean)

object $Threads {
  /** Null in a program that has only its main thread. */
  var shared: $Scheduler = null
  /** What a library does while time passes. It may stop early, once the function says so. */
  var whileAsleep: (scala.Long, () => scala.Boolean) => Unit = null
  /** What a library does when another thread gets the turn. */
  var onTurn: () => Unit = null
  var inherited: List[InheritableThreadLocal[Any]] = null
  /** The monitors that are held, each with the number of its thread, the latest first. */
  private var locks: List[(Any, Int)] = null

  def scheduler: $Scheduler = {
    if (shared == null) { requireDriver(); shared = new $Scheduler; shared.adoptMainThread() }
    shared
  }
  def passTime(millis: scala.Long, isWanted: () => scala.Boolean): Unit =
    if (whileAsleep == null) Thread.$pause(millis) else whileAsleep(millis, isWanted)
  /** Negative `millis` set no limit. Tells whether `isOver` came true. */
  def await(millis: scala.Long, isOver: () => scala.Boolean): scala.Boolean = isOver() || scheduler.await(millis, isOver)
  def finish(): Unit = if (shared != null) shared.finish()

  def number: Int = if (shared == null) 0 else shared.running.$number
  def lock(monitor: Any): Unit = {
    val own = number
    if (locks == null) locks = Nil
    if (shared != null) shared.acquire(() => !locks.exists(held => held._2 != own && (held._1.asInstanceOf[AnyRef] eq monitor.asInstanceOf[AnyRef])))
    locks = (monitor, own) :: locks
  }
  def unlock(): Unit = locks = without(locks)
  private def without(held: List[(Any, Int)]): List[(Any, Int)] = if (held.head._2 == number) held.tail else held.head :: without(held.tail)

  @native def requireDriver(): Unit
  /** `from` is negative for a thread that has ended. `body` is for a thread that has not begun. */
  @native def switch(from: Int, to: Int, body: () => Unit): Unit
}

final class $Scheduler {
  var running: Thread = null
  /** Those that have started and not ended. The one that has waited longest is first. */
  private var alive: Vector[Thread] = Vector()
  private var made: Int = 0
  private var unnamed: Int = 0
  /** How far a batch that overran a wait has put the clock ahead of the threads. */
  var lag: scala.Long = 0L
  var isPassingTime: scala.Boolean = false

  def now: scala.Long = System.nanoTime() / 1000000L - lag
  def enrol(): Int = { made += 1; made - 1 }
  def nextUnnamed(): Int = { unnamed += 1; unnamed - 1 }
  def adoptMainThread(): Unit = { running = new Thread("main"); running.$isStarted = true; alive = Vector(running) }
  /** Whether a thread other than `thread` keeps the JVM from ending. */
  def hasOthersThan(thread: Thread): scala.Boolean = alive.exists(other => !(other eq thread) && !other.$isDaemon)
  def abandonOthers(): Unit = alive.foreach(thread => if (thread.$number > 0) thread.$isDaemon = true)

  def start(thread: Thread): Unit = {
    if (thread.$isStarted) throw new IllegalThreadStateException()
    if (alive.length > 1000) Predef.$unsupported("A program with more than 1000 threads")
    thread.$isStarted = true
    thread.$wait = new $Wait(now, () => true)
    alive = alive :+ thread
  }

  def await(millis: scala.Long, isOver: () => scala.Boolean): scala.Boolean = {
    val thread = running
    block(if (millis < 0L || millis > scala.Long.MaxValue / 2L) scala.Long.MaxValue else now + millis, () => thread.$isInterrupted || isOver())
    if (!isOver() && Thread.interrupted()) throw new InterruptedException("sleep interrupted")
    isOver()
  }
  def acquire(isFree: () => scala.Boolean): Unit = if (!isFree()) block(scala.Long.MaxValue, isFree)
  def finish(): Unit = {
    val main = running
    main.$isDaemon = true
    try acquire(() => !hasOthersThan(main)) finally main.$isDaemon = false
  }

  /** A batch runs on the stack of the thread that is passing the time, so waits can nest. */
  private def block(deadline: scala.Long, isOver: () => scala.Boolean): Unit = {
    val (thread, outer) = (running, running.$wait)
    thread.$wait = new $Wait(deadline, isOver)
    alive = alive.filter(other => !(other eq thread)) :+ thread
    try handOver(thread.$number) finally thread.$wait = outer
  }

  private def handOver(from: Int): Unit = {
    val next = nextDue()
    if (next eq running) return
    val wasPassingTime = isPassingTime
    running = next
    if ($Threads.onTurn != null) $Threads.onTurn()
    isPassingTime = false
    $Threads.switch(from, next.$number, () => live(next))
    isPassingTime = wasPassingTime
  }

  private def nextDue(): Thread = {
    val isOver = (thread: Thread) => thread.$wait.isOver()
    while (true) {
      val first = alive.minBy(thread => thread.$wait.deadline)
      val (deadline, ready) = (first.$wait.deadline, alive.find(isOver))
      if (ready.isDefined) return ready.get
      if (deadline <= now) return first
      passTimeUntil(deadline, () => alive.exists(isOver))
    }
    null
  }

  private def passTimeUntil(deadline: scala.Long, isWanted: () => scala.Boolean): Unit = {
    val (isEndless, wasPassingTime) = (deadline == scala.Long.MaxValue, isPassingTime)
    isPassingTime = true
    try $Threads.passTime(if (isEndless) -1L else deadline - now, isWanted) finally isPassingTime = wasPassingTime
    if (isEndless && !isWanted()) Predef.$unsupported("A wait that no thread will ever end")
    lag = if ($Threads.whileAsleep == null || isEndless) 0L else (now + lag - deadline).max(0L)
  }

  private def live(thread: Thread): Unit = {
    thread.$wait = null
    try thread.run()
    catch { case error: Throwable => Console.err.println("Exception in thread \"" + thread.getName() + "\" " + error.$withCauses) }
    thread.$isEnded = true
    alive = alive.filter(other => !(other eq thread))
    handOver(-1)
  }
}
