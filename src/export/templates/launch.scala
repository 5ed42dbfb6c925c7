// Gives spark-shell each piece whole, as :paste does, and ends the shell with the program's status.
// A piece is a file's lines from one index up to another.
{
  val pieces = Seq({pieces})
  val succeeded = pieces.forall { case (file, from, until) =>
    val lines = scala.io.Source.fromFile(file, "UTF-8").getLines().slice(from, until)
    val code = "\n" * from + lines.mkString("\n")
    val shell = $intp.asInstanceOf[scala.tools.nsc.interpreter.IMain]
    val result = shell.withLabel(file)(shell.quietRun(code))
    if (result == scala.tools.nsc.interpreter.Results.Incomplete) Console.err.println(s"$file ends too early")
    result == scala.tools.nsc.interpreter.Results.Success
  }
  sc.stop()
  sys.exit(if (succeeded) 0 else 1)
}
