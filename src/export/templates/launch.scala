// Types scripts into spark-shell a statement at a time, and stops at the first that fails.
// The shell's answers go to standard error, so that standard output is the program's own.
def runScripts(files: String*): Boolean = {
  import scala.tools.nsc.interpreter.{IMain, Naming, Results}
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
    if (result == Results.Success && file == files.last && (shell.lastRequest ne previous)) {
      val answer = shell.lastRequest.lineRep.callEither("$print").fold(_ => "", _.toString)
      for (line <- Naming.unmangle(answer).linesIterator if line.nonEmpty) Console.err.println(line.take(800))
    }
    result == Results.Success
  }

  files.forall { file =>
    val lines = scala.io.Source.fromFile(file, "UTF-8").getLines().toVector
    statements(lines).forall { case (linesBefore, code) => run(file, linesBefore, code) }
  }
}

sys.exit(if (runScripts({files})) 0 else 1)
