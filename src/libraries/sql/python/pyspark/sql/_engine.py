"""The way from a DataFrame to the engine in `src/libraries/sql`. A DataFrame holds only its plan's number."""

from typing import Any, Callable, Optional

from _runtime import JavaError, in_place_of, native
from pyspark import errors
from pyspark._engine import JavaRDD
from pyspark.core.procedures import run_procedure

Level = tuple[bool, bool, bool, bool, int]
Options = list[tuple[str, str]]
# The format, the options, and the schema or None.
Reader = tuple[Optional[str], Options, Any]
# The format, the options, the save mode, the partition columns, and the buckets: their number, columns and order.
Writer = tuple[Optional[str], Options, str, list[str], tuple[int, list[str], list[str]]]

EXCEPTIONS = {
    "AnalysisException": errors.AnalysisException,
    "ParseException": errors.ParseException,
    "IllegalArgumentException": errors.IllegalArgumentException,
    "IllegalFormatConversionException": errors.IllegalArgumentException,
    "SparkIllegalArgumentException": errors.IllegalArgumentException,
    "SparkArithmeticException": errors.ArithmeticException,
    "SparkArrayIndexOutOfBoundsException": errors.ArrayIndexOutOfBoundsException,
    "SparkDateTimeException": errors.DateTimeException,
    "SparkNumberFormatException": errors.NumberFormatException,
    "SparkUpgradeException": errors.SparkUpgradeException,
    "SparkRuntimeException": errors.SparkRuntimeException,
}


@native("sql.assigned")
def assigned(frame: int, variable: str) -> None: ...
@native("sql.rdd")
def of_rdd(records: JavaRDD, origin: JavaRDD, data_type: Any) -> int: ...
@native("sql.checkpointed")
def checkpointed(frame: int, records: JavaRDD, owner: object) -> int: ...
@native("sql.start_tail")
def start_tail(frame: int) -> int: ...
@native("sql.range")
def of_range(start: int, end: int, step: int, slices: Optional[int]) -> int: ...
@native("sql.query")
def query(text: str) -> int: ...
@native("sql.table")
def table(name: str) -> int: ...
@native("sql.read_files")
def read_files(reader: Reader, paths: list[str]) -> int: ...
@native("sql.read_lines")
def read_lines(reader: Reader, lines: list[str]) -> int: ...
@native("sql.save_mode")
def save_mode(word: str) -> str: ...
@native("sql.input_files")
def input_files(frame: int) -> str: ...
@native("sql.save")
def save(writer: Writer, frame: int) -> int: ...
@native("sql.save_as_table")
def save_as_table(writer: Writer, frame: int, name: str) -> int: ...
@native("sql.insert_into")
def insert_into(writer: Writer, frame: int, name: str) -> int: ...
@native("sql.create_table")
def create_table(name: str, reader: Reader, comment: Optional[str]) -> int: ...
@native("sql.list")
def listing(what: str, name: str, pattern: Optional[str]) -> int: ...
@native("sql.create_view")
def create_view(name: str, frame: int, replace: bool) -> None: ...
@native("sql.drop_view")
def drop_view(name: str) -> bool: ...
@native("sql.set_level")
def set_level(frame: int, level: Optional[Level]) -> None: ...
@native("sql.level")
def level(frame: int) -> Optional[Level]: ...
@native("sql.uncache_table")
def uncache_table(frame: int) -> None: ...
@native("sql.refresh_by_path")
def refresh_by_path(path: str) -> None: ...
@native("sql.clear_cache")
def clear_cache() -> None: ...
@native("sql.setting")
def setting(key: str) -> Optional[str]: ...
@native("sql.all_settings")
def all_settings() -> list[tuple[str, str]]: ...
@native("sql.default_setting")
def default_setting(key: str) -> Optional[str]: ...
@native("sql.configure")
def configure(settings: Options) -> None: ...
@native("sql.change_setting")
def change_setting(key: str, value: Optional[str]) -> None: ...
@native("sql.set_parallelism")
def set_parallelism(partitions: int) -> None: ...
@native("sql.new_session")
def new_session() -> int: ...
@native("sql.use_session")
def use_session(number: int) -> None: ...
@native("sql.column")
def check_column(frame: int, name: str) -> None: ...
@native("sql.with_parameters")
def with_parameters(text: str, values: list[Any]) -> str: ...
@native("sql.heading")
def heading(column: Any) -> str: ...
@native("sql.function")
def function(f: Callable[..., Any], inputs: Any, result: Any, kind: str) -> int: ...
@native("sql.schema")
def schema(frame: int) -> Any: ...
@native("sql.parse_type")
def parse_type(text: str) -> Any: ...
@native("sql.type_text")
def type_text(data_type: Any, style: str) -> str: ...
@native("sql.hash_code")
def hash_code(cell: Any) -> int: ...
@native("sql.show")
def show(frame: int, records: list[Any], limit: int, truncate: int, vertical: bool) -> str: ...
@native("sql.explain")
def explain(frame: int, mode: str, owner: object) -> str: ...
@native("sql.start")
def start(frame: int, collects: bool, owner: object) -> int: ...


def call(f: Callable[..., Any], *arguments: Any) -> Any:
    """Calls into the engine, and turns the JVM's exceptions into PySpark's, also those of a task."""
    try:
        return f(*arguments)
    except JavaError as error:
        cause: Optional[JavaError] = error
        while cause and cause._java_class.rpartition(".")[2] not in EXCEPTIONS:
            cause = cause._java_cause
        if cause is None:
            raise
    kind, message = EXCEPTIONS[cause._java_class.rpartition(".")[2]], cause._java_message
    condition, _, text = message[1:].partition("] ")
    raise in_place_of(cause, kind(text, condition) if message.startswith("[") else kind(message))


def run(begin: Callable[..., int], *arguments: Any) -> Any:
    """Begins a procedure, and runs the jobs that it needs."""
    return call(run_procedure, call(begin, *arguments))


def collect(frame: int, owner: object = None) -> list[Any]:
    """With a DataFrame as its `owner`, the plan is kept for that DataFrame's next action."""
    records: list[Any] = run(start, frame, True, owner)
    return records


def to_rdd(frame: int, owner: object = None) -> JavaRDD:
    rdd: JavaRDD = run(start, frame, False, owner)
    return rdd
