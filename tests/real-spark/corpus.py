"""The programs in a folder of somebody else's code, and a copy of that folder for them to run in.

Nothing is edited but paths. A file `FOLDER.json` beside the folder can say more about the programs
whose paths match a pattern:

    {"ch02/*.py": {"arguments": ["sample.txt"], "input": "a line\\n", "paths": {"/my/data": "data"}}}

`input` is for a socket, and `folder` is the working directory, where that is not the usual one.
`"skip": "why"` leaves a file out, and is counted with that reason.
"""

import ast
import fnmatch
import json
import os
import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

CLASSES = ["Scala RDD", "Python RDD", "Scala DataFrame", "Python DataFrame", "DStreams", "Jupyter notebooks"]
OUT_OF_SCOPE = {
    "MLlib": r"spark\.ml(lib)?\b",
    "GraphX": r"spark\.graphx|graphframes",
    "Structured Streaming": r"\b(readStream|writeStream)\b",
    "Kafka": r"(?i)kafka",
    "JDBC": r"(?i)jdbc|DriverManager",
    "Hive": r"HiveContext|enableHiveSupport|sql\.hive",
    "a connector that Spark does not ship": r"(?i)cassandra|mongo|redis\b|elasticsearch|hbase|flume|kinesis|avro|twitter4j|tweepy",
}
USES_SPARK = r"SparkContext|SparkSession|StreamingContext|\b(sc|spark|sqlContext)\s*\.\s*\w"
USES_DATAFRAMES = r"\.toD[FS]\b|createData|\.read\b(?!\()|\bsql\s*\(|DataFrame|Dataset\b|spark\s*\.\s*(range|table)"
SCALA_MAIN = r"\bdef\s+main\s*\(|\b(extends|with)\s+App\b"
BUILD_FILES = ("build.sbt", "pom.xml", "build.gradle")
SOURCES = (".scala", ".py", ".ipynb")
SOCKET_INPUT = "to be or\nnot to be\n\nto see\n"
# A string. With `before`, it is a piece of a longer one or the name of a resource.
LITERAL = r"""(?P<before>\+\s*[sfr]?|Resource\w*\(\s*)?(?P<quote>["'])(?P<text>[^"'\n]*)(?P=quote)"""
WRITTEN = r"""(?s)(?:\.write\b.{0,200}?\.(?:csv|json|parquet|text|save)|saveAs\w+)\(\s*["']([^"'\n]*)"""
ELSEWHERE = r"(?i)file:/+|(hdfs|s3[an]?)://[^/]*/|dbfs:/+|[a-z]:[/\\]+|/(?=[a-z][\w.-]+)"


@dataclass
class Program:
    name: str
    """Its folder's name, and its path in there."""
    path: Path
    code: str
    """Without comments."""
    arguments: list[str] = field(default_factory=list)
    socket_input: str = SOCKET_INPUT
    left_out: str | None = None

    @property
    def is_scala(self) -> bool:
        return self.path.suffix == ".scala"

    @property
    def kind(self) -> str:
        if self.path.suffix == ".ipynb":
            return "Jupyter notebooks"
        body = re.sub(r"(?m)^\s*(import|from)\s.*", "", self.code)
        if "StreamingContext" in body:
            return "DStreams"
        api = "DataFrame" if re.search(USES_DATAFRAMES, body) else "RDD"
        return f"{'Scala' if self.is_scala else 'Python'} {api}"


def text_of(path: Path) -> str:
    return path.read_bytes().decode(errors="surrogateescape")


def code_of(path: Path) -> str:
    text = text_of(path)
    if path.suffix == ".scala":
        return re.sub(r'(?s)("(?:[^"\\\n]|\\.)*")|/\*.*?\*/|//[^\n]*', r"\1", text)
    if path.suffix == ".ipynb":
        try:
            cells = json.loads(text)["cells"]
        except (ValueError, KeyError):
            return ""
        text = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return re.sub(r"(?m)^\s*#.*", "", text)


def is_rejected(path: Path, code: str) -> bool:
    """Most such files are Python 2."""
    if path.suffix == ".ipynb":
        return bool(re.search(r"(?m)^\s*print +[\w\"']", code))
    if path.suffix == ".py":
        try:
            ast.parse(path.read_bytes())
        except (SyntaxError, ValueError):
            return True
    return False


def is_program(path: Path, code: str) -> bool:
    """A file that only defines things is a helper."""
    if not re.search(USES_SPARK, code):
        return False
    if path.suffix == ".scala":
        is_script = re.search(r"(?m)^(val |spark\b|sc\.)", code) and not re.search(r"(?m)^package ", code)
        return bool(is_script or re.search(SCALA_MAIN, code))
    return bool(re.search(r"(?m)^(if __name__|(?!import |from |def |class )[\w.]+.*\()", code))


class Workplace:
    """A copy of one folder, in which every path that a program names leads to a place inside."""

    def __init__(self, original: Path, scratch: Path) -> None:
        self.root = scratch / original.name
        shutil.copytree(original, self.root, ignore=shutil.ignore_patterns(".git", ".ipynb_checkpoints"), copy_function=self.copy)
        notes = original.with_name(original.name + ".json")
        self.notes: dict[str, dict[str, Any]] = json.loads(notes.read_text()) if notes.exists() else {}
        self.contents = set(self.root.rglob("*"))
        self.by_name: dict[str, list[Path]] = {}
        for path in sorted(self.contents):
            self.by_name.setdefault(path.name, []).append(path)
        self.sources = sorted(path for path in self.contents if path.suffix in SOURCES and path.is_file())
        for source in self.sources:
            source.write_bytes(self.with_paths_mended(source).encode(errors="surrogateescape"))

    @staticmethod
    def copy(original: str, copy: str) -> None:
        """Large files are data, and are only linked."""
        if os.path.getsize(original) > 1 << 20 and not original.endswith(SOURCES):
            os.symlink(original, copy)
        else:
            shutil.copyfile(original, copy)

    def programs(self) -> list[Program]:
        found = []
        for path in self.sources:
            code, notes = code_of(path), self.notes_on(path)
            if is_program(path, code):
                topics = (f"uses {topic}" for topic, sign in OUT_OF_SCOPE.items() if re.search(sign, code))
                arguments = [self.place_of(it, path) or it for it in notes.get("arguments", [])]
                name, typed = str(path.relative_to(self.root.parent)), notes.get("input", SOCKET_INPUT)
                reason = "Python 3 rejects its syntax" if is_rejected(path, code) else notes.get("skip")
                found.append(Program(name, path, code, arguments, typed, next(topics, reason)))
        return found

    def notes_on(self, source: Path) -> dict[str, Any]:
        name = str(source.relative_to(self.root))
        matching = (notes for pattern, notes in self.notes.items() if fnmatch.fnmatch(name, pattern))
        return {key: value for notes in matching for key, value in notes.items()}

    def working_directory(self, source: Path) -> Path:
        """An editor starts a Scala program at the top of its build, also when that has several modules."""
        if given := self.notes_on(source).get("folder"):
            return self.root / given
        folders = (folder for folder in reversed(source.parents) if folder.is_relative_to(self.root))
        built = (folder for folder in folders if any((folder / name).exists() for name in BUILD_FILES))
        return next(built, source.parent) if source.suffix == ".scala" else source.parent

    def with_paths_mended(self, source: Path) -> str:
        def mended(match: re.Match[str]) -> str:
            may_be_path = not match["before"] and re.search(r"[/.\\]", match["text"])
            place = self.place_of(match["text"], source, match["text"] in outputs) if may_be_path else None
            return match[0] if place is None else match["quote"] + place + match["quote"]

        text = text_of(source)
        for old, new in self.notes_on(source).get("paths", {}).items():
            text = text.replace(old, new)
        outputs = re.findall(WRITTEN, code_of(source))
        if source.suffix != ".ipynb" or not code_of(source):
            return re.sub(LITERAL, mended, text)
        notebook = json.loads(text)
        for cell in notebook["cells"]:
            cell["source"] = re.sub(LITERAL, mended, "".join(cell["source"]))
        return json.dumps(notebook)

    def place_of(self, written: str, source: Path, is_output: bool = False) -> str | None:
        """What to write in place of a path; None if it is right as it is, or no path."""
        here = self.working_directory(source)
        elsewhere = re.match(ELSEWHERE, written)
        parts = [part for part in re.split(r"[/\\]+", written[elsewhere.end() if elsewhere else 0 :]) if part]
        fixed = next((index for index, part in enumerate(parts) if re.search(r"[*{]", part)), len(parts))
        if not fixed or not re.fullmatch(r"[\w./\\:*{},= -]+", written) or re.match(r"https?:", written):
            return None
        if not elsewhere and parts[0] != ".." and here.joinpath(*parts[:fixed]) in self.contents:
            return None

        def likeness(path: Path) -> tuple[int, int]:
            pairs = zip(reversed(path.parts), reversed(parts[:fixed]))
            same_end = next((index for index, (one, other) in enumerate(pairs) if one != other), fixed)
            return same_end, len(os.path.commonpath([path, source]))

        # Only a file's name is telling alone. A folder called `output` may be anybody's.
        namesakes = [it for it in self.by_name.get(parts[fixed - 1], []) if it.suffix not in SOURCES]
        namesakes = [it for it in namesakes if it.suffix or likeness(it)[0] > 1]
        if namesakes and not is_output:
            place = max(namesakes, key=likeness).joinpath(*parts[fixed:])
        elif elsewhere or parts[0] == "..":
            place = self.root.joinpath("elsewhere", *(part for part in parts if part != ".."))
        else:
            return None
        return str(place) + ("/" if written.endswith(("/", "\\")) else "")

    def tidy(self) -> None:
        """Removes what a program has written."""
        for folder, subfolders, files in os.walk(self.root):
            for name in subfolders + files:
                if (path := Path(folder, name)) not in self.contents:
                    shutil.rmtree(path) if path.is_dir() else path.unlink()
