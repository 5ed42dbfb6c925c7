"""What real Spark prints for a program. One JVM serves them all, and its answers are kept.

A Scala program is compiled and run inside that JVM, and a Python program connects to it. Only a
Scala script starts a spark-shell of its own. The programs run with your rights, so read them first.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
import threading
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from corpus import SCALA_MAIN, Program, Workplace, code_of, text_of

SECONDS = 240
OPTIONS = [
    *("--master", "local[4]", "--driver-memory", "2g"),
    *("--driver-java-options", "-XX:ActiveProcessorCount=4"),
    *("--conf", "spark.ui.enabled=false", "--conf", "spark.ui.showConsoleProgress=false"),
    *("--conf", "spark.sql.catalogImplementation=in-memory"),
]
ENVIRONMENT = {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable, "PYTHONHASHSEED": "0", "TZ": "UTC"}
# Such a program would reach past this machine, or never end. It is compiled and not run.
NOT_TO_RUN = (
    r"(?im)socket|(?<!file)://|\byarn\b|driver\.host|fs\.s3|urllib|requests\.|jdbc|subprocess|os\.system|sys\.process"
    r"|\.pipe\(|localhost|\d+(\.\d+){3}|jars\.packages|^\s*[!%](pip|sh|wget)|awaitTermination\b"
)
SHELL = "from pyspark.sql import SparkSession; spark = SparkSession.builder.getOrCreate(); sc = spark.sparkContext\n"


@dataclass
class Answer:
    output: str
    error: str | None


class Reference:
    def __init__(self, cache: Path, scratch: Path) -> None:
        self.cache, self.scratch = cache, scratch
        # A JVM cannot change its working directory, so this one is filled anew for each program.
        self.stage = scratch / "stage"
        self.printed = scratch / "printed"
        self.gateway: Any = None

    def file_of(self, program: Program) -> Path:
        text = json.dumps([program.name, program.code, program.arguments]).replace(str(self.scratch), "")
        return self.cache / f"{hashlib.sha256(text.encode()).hexdigest()[:24]}.json"

    def known_answer(self, program: Program) -> Answer | None:
        file = self.file_of(program)
        return Answer(**json.loads(file.read_text())) if file.exists() else None

    def ask(self, program: Program, workplace: Workplace) -> None:
        """A program that compiles and was not run still has no answer."""
        is_application = program.is_scala and re.search(SCALA_MAIN, program.code)
        helpers = [code_of(it) for it in with_helpers(program.path, workplace)] if is_application else []
        only_compile = bool(re.search(NOT_TO_RUN, " ".join([program.code, *helpers, *program.arguments])))
        if only_compile and not is_application:
            return
        self.start()
        for entry in self.stage.iterdir():
            subprocess.run(["rm", "-rf", entry], check=True)
        for entry in workplace.working_directory(program.path).iterdir():
            (self.stage / entry.name).symlink_to(entry)
        if is_application:
            answer = self.run_application(program, workplace, only_compile)
        else:
            answer = self.run_script(program) if program.is_scala else self.run_python(program, workplace)
        workplace.tidy()
        if answer:
            self.cache.mkdir(parents=True, exist_ok=True)
            self.file_of(program).write_text(json.dumps(asdict(answer)).replace(str(self.scratch), ""))

    def start(self) -> None:
        """Gives a JVM that has no SparkContext."""
        from pyspark.java_gateway import launch_gateway

        if self.gateway is None or self.gateway.proc.poll() is not None:
            self.stage.mkdir(exist_ok=True)
            os.environ.update(ENVIRONMENT, PYSPARK_SUBMIT_ARGS=" ".join([*OPTIONS, "pyspark-shell"]))
            streams = {"stdout": self.printed.open("a"), "stderr": subprocess.DEVNULL}
            self.gateway = launch_gateway(popen_kwargs={"cwd": self.stage, **streams})
        spark = self.gateway.jvm.org.apache.spark
        contexts = getattr(getattr(spark, "SparkContext$"), "MODULE$")
        for running in (spark.streaming.StreamingContext.getActive(), contexts.getActive()):
            if running.isDefined():
                running.get().stop(*([True] if "Streaming" in running.get().getClass().getName() else []))

    def stop(self) -> None:
        if self.gateway is not None:
            self.gateway.proc.kill()
            self.gateway.proc.wait()

    def strings(self, items: list[str]) -> Any:
        array = self.gateway.new_array(self.gateway.jvm.String, len(items))
        for index, item in enumerate(items):
            array[index] = item
        return array

    def run_application(self, program: Program, workplace: Workplace, only_compile: bool) -> Answer | None:
        from py4j.protocol import Py4JError, Py4JJavaError

        jvm, classes = self.gateway.jvm, self.scratch / "classes" / self.file_of(program).stem
        classes.mkdir(parents=True, exist_ok=True)
        self.printed.write_text("")
        files = []
        for index, path in enumerate(with_helpers(program.path, workplace)):
            # Spark 4 rejects this import, and rddscope runs it as older versions did.
            text = text_of(path).replace(".sqlContext.implicits.", ".implicits.")
            (copy := classes / str(index) / path.name).parent.mkdir(exist_ok=True)
            copy.write_bytes(text.encode(errors="surrogateescape"))
            files.append(str(copy))
        options = ["-usejavacp", "-nowarn", "-d", str(classes)]
        jvm.System.setErr(jvm.System.out)
        if not jvm.scala.tools.nsc.MainClass().process(self.strings(options + files)):
            errors = re.findall(r"error: .*", self.printed.read_text())
            return Answer("", f"does not compile: {errors[0] if errors else ''}")
        if only_compile:
            return None
        jvm.System.setErr(jvm.java.io.PrintStream(os.devnull))
        self.printed.write_text("")
        alarm = threading.Timer(SECONDS, self.gateway.proc.kill)
        alarm.start()
        try:
            self.call_main(program, classes)
            error = None
        except Py4JJavaError as thrown:
            error = (thrown.java_exception.getCause() or thrown.java_exception).toString().partition("\n")[0]
        except Py4JError:
            # The program has called `System.exit`.
            status = self.gateway.proc.wait()
            error = f"exit status {status}" if status else None
        finally:
            is_late = alarm.finished.is_set()
            alarm.cancel()
        return None if is_late else Answer(text_of(self.printed), error)

    def call_main(self, program: Program, classes: Path) -> None:
        jvm = self.gateway.jvm
        start = re.search(SCALA_MAIN, program.code)
        name = re.findall(r"(?m)^ ?object\s+(\w+)", program.code[: start.start() if start else 0])[-1]
        urls = self.gateway.new_array(jvm.java.net.URL, 1)
        urls[0] = jvm.java.io.File(str(classes)).toURI().toURL()
        loader = jvm.java.net.URLClassLoader(urls, jvm.ClassLoader.getSystemClassLoader())
        jvm.Thread.currentThread().setContextClassLoader(loader)
        path = next(classes.rglob(f"{name}.class")).relative_to(classes).with_suffix("")
        main = next(it for it in loader.loadClass(".".join(path.parts)).getMethods() if it.getName() == "main")
        arguments = self.gateway.new_array(jvm.Object, 1)
        arguments[0] = self.strings(program.arguments)
        main.invoke(None, arguments)

    def run_python(self, program: Program, workplace: Workplace) -> Answer | None:
        path = program.path
        if path.suffix == ".ipynb" or not re.search(r"getOrCreate|SparkContext\(", program.code):
            path = path.with_name("as_in_the_shell.py")
            path.write_text(SHELL + re.sub(r"(?m)^[%!].*", "", program.code))
        parameters = self.gateway.gateway_parameters
        gateway = {"PYSPARK_GATEWAY_PORT": str(parameters.port), "PYSPARK_GATEWAY_SECRET": parameters.auth_token}
        command = [sys.executable, "-B", str(path), *program.arguments]
        return run(command, workplace.working_directory(program.path), os.environ | gateway)

    def run_script(self, program: Program) -> Answer | None:
        cells = re.split(r"// COMMAND -+", text_of(program.path))
        typed = ":silent\n"
        for index, cell in enumerate(cells):
            file = self.scratch / f"cell{index}.scala"
            file.write_text(f'print("@@" + "out");\n{cell}\nprint("@@" + "done")\n')
            typed += f":paste {file}\n"
        answer = run(["spark-shell", *OPTIONS], self.stage, dict(os.environ), typed + ":quit\n")
        if answer is None:
            return None
        outputs = re.findall(r"(?s)@@out((?:(?!@@out).)*?)@@done", answer.output)
        errors = re.findall(r"(?m)error: .*|^\S+(?:Exception|Error)\b.*", answer.output)
        return Answer("".join(outputs), None if len(outputs) == len(cells) else [*errors, "a cell failed"][0])


def run(command: list[str], folder: Path, environment: dict[str, str], typed: str = "") -> Answer | None:
    try:
        done = subprocess.run(
            command, cwd=folder, env=environment, input=typed, capture_output=True, text=True, timeout=SECONDS
        )
    except subprocess.TimeoutExpired:
        return None
    errors = re.findall(r"(?m)^[\w.]+(?:Exception|Error)\b.*", done.stderr)
    return Answer(done.stdout, [f"exit status {done.returncode}", *errors][-1] if done.returncode else None)


def with_helpers(main: Path, workplace: Workplace) -> list[Path]:
    """The file, and those of its project that define a name which it, or one of them, uses."""
    project = workplace.working_directory(main)
    texts = {it: text_of(it) for it in workplace.sources if it.suffix == ".scala" and it.is_relative_to(project)}
    definition = r"(?m)^(?:package |private |case |abstract |sealed |final )*(?:class|trait|object)\s+(\w+)"
    needed = [main]
    for user in needed:
        names = set(re.findall(r"\w+", texts[user])) - set(re.findall(r"(?:class|trait|object)\s+(\w+)", texts[user]))
        for other, text in texts.items():
            package = re.findall(r"(?m)^package (?:object )?([\w.]+)[\s{]*$", text)
            is_visible = other.parent == user.parent or any(f"import {it}." in texts[user] for it in package)
            if other not in needed and is_visible and names & set(re.findall(definition, text)):
                needed.append(other)
    return needed
