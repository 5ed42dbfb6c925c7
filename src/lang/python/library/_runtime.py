"""What library modules need from the compiler and the VM."""

from typing import Any, Callable, NoReturn, Optional, TypeVar, overload

T = TypeVar("T", bound=Callable[..., Any])


@overload
def native(key: str, /, *aliases: str) -> Callable[[T], T]: ...
@overload
def native(definition: T, /) -> T: ...
def native(*arguments: Any) -> Any:
    """Marks a function that Rust implements, or a class whose objects Rust makes.

    The compiler reads the mark, so this never runs.
    """


@native
def unsupported(construct: str) -> NoReturn:
    """Ends the program with a message that no `except` can hide."""


@native
def format_exception(exception: BaseException) -> str: ...


@native
def set_recursion_limit(limit: int) -> None: ...


@native("$Hints.refuse/2")
def refuse(construct: str, hint: str) -> NoReturn:
    """`unsupported`, with the code of a hint."""


@native("$Hints.give/1")
def hint(code: str) -> None: ...
@native("$Hints.attach/2")
def with_hint(exception: BaseException, code: str) -> BaseException: ...


@native
def running_module() -> Any:
    """The module of the learner's innermost running function."""


@native
def names_in(module: Any) -> Optional[list[str]]:
    """None for a module of the library."""


@native
def frames() -> list[tuple[str, int, str]]:
    """The file, line and name of each running function of the learner's, from the outermost."""


@native
def import_preparer() -> Optional[Callable[[], None]]:
    """What must be called before a job, if the program imports modules of its own."""


class Imports:
    """What the importer shares with code that must not make every program carry it."""

    # How many modules are running their top level.
    depth = 0
    # The copy of each file that `addFile` has sent, with the path that it was given.
    added: dict[str, str] = {}
    # The zip files among them, where executors look for modules too.
    shared_paths: list[str] = []


@native("Console.out")
def write_out(text: str) -> None: ...


@native("Console.err")
def write_err(text: str) -> None: ...


@native("Console.echo")
def write_echo(text: str) -> None: ...


class Sleep:
    """What goes on while the program waits."""

    # A stream runs its batches. It gets milliseconds, and may stop early once the function says so.
    meanwhile: Optional[Callable[[int, Callable[[], bool]], None]] = None
    # None in a program that has only its main thread.
    scheduler: Any = None
    # What a library does when another thread gets the turn.
    on_turn: Optional[Callable[[], None]] = None


@native("Thread.sleep")
def _pause(milliseconds: int) -> None: ...


def pass_time(milliseconds: int, is_wanted: Callable[[], bool] = lambda: False) -> None:
    """A negative time has no limit, but for the batches that a stream is given."""
    if Sleep.meanwhile:
        Sleep.meanwhile(milliseconds, is_wanted)
    elif milliseconds >= 0:
        _pause(milliseconds)


class Exit:
    """What is left to do after the script's last line."""

    has_missed_arguments = False
    join_threads: Optional[Callable[[], None]] = None
    calls: list[Callable[[], Any]] = []


class JavaError(Exception):
    """An exception of the engine, which in PySpark would come from the JVM."""

    _java_cause: Optional["JavaError"] = None
    _remark: Optional[str] = None

    def __init__(self, java_class: str, message: str) -> None:
        super().__init__(f"An error occurred while calling into Spark.\n: {java_class}: {message}")
        self._java_class, self._java_message = java_class, message
        self.java_exception = f"{java_class}: {message}"


JavaError.__name__ = "Py4JJavaError"
JavaError.__module__ = "py4j.protocol"


def in_place_of(old: BaseException, new: Any) -> Any:
    """Gives the exception `new` what rddscope knows about `old`: see `Remark` in the VM."""
    new._remark = getattr(old, "_remark", None)
    return new
