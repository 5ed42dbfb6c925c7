// Types scripts into spark-shell a statement at a time, and stops at the first that fails.
// Each expression's value goes to standard error, so that standard output is the program's own.
def runScripts(files: String*): Boolean = {
  import scala.tools.nsc.interpreter.{IMain, Results}
  val shell = $intp.asInstanceOf[IMain]
  val goesOn = """(?s)(\W|(else|catch|finally|yield|with|extends|match)\b).*|""".r
  val defines = """(?s)(def|class|object|trait|case|sealed|abstract|final|implicit)\b.*""".r

  // Definitions that follow each other stay together, as companions and overloads must.
  def statements(lines: Vector[String]): Vector[(Int, String)] = {
    val starts = lines.indices.foldLeft(Vector(0)) { (starts, at) =>
      def before = lines.slice(starts.last, at).mkString("\n")
      val together = goesOn.matches(lines(at)) || defines.matches(lines(at)) && defines.matches(before)
      if (at == 0 || together || shell.parse(before) == Left(Results.Incomplete)) starts else starts :+ at
    }
    starts.zip(starts.tail :+ lines.size).map { case (from, until) => (from, lines.slice(from, until).mkString("\n")) }
      .filterNot { case (_, code) => code.isBlank || shell.parse(code).exists(_._1.isEmpty) }
  }

  def run(file: String, linesBefore: Int, code: String): Boolean = {
    val previous = shell.lastRequest
    val result = shell.withLabel(file)(shell.quietRun("\n" * linesBefore + code))
    if (result == Results.Incomplete) Console.err.println(s"$file:${linesBefore + 1}: error: this is not complete")
    // Asking for the value of a def or a lazy val would evaluate it.
    val isExpression = (shell.lastRequest ne previous) && shell.mostRecentVar.matches("res[0-9]+")
    if (result == Results.Success && isExpression) {
      for (value <- shell.lastRequest.lineRep.callEither("$result").toOption if value != null && !value.isInstanceOf[scala.runtime.BoxedUnit])
        Console.err.println(s"$file:${linesBefore + 1} = " + scala.runtime.ScalaRunTime.stringOf(value).take(800))
    }
    result == Results.Success
  }

  files.forall { file =>
    val lines = scala.io.Source.fromFile(file, "UTF-8").getLines().toVector
    statements(lines).forall { case (linesBefore, code) => run(file, linesBefore, code) }
  }
}

sys.exit(if (runScripts({files})) 0 else 1)
