"""The interpreter as a script sees it: its arguments, its console and its limits."""

from collections import namedtuple
from typing import Any, Iterable, NoReturn, Optional

from _files import command_line, script_folder
from _runtime import Exit, native, set_recursion_limit, unsupported, write_err, write_out


@native("TaskContext.$identity/0")
def _task() -> Any: ...


def _arguments() -> list[str]:
    """This runs when the program first looks at `argv`. An executor's Python has a command line of its own."""
    if _task():
        return ["daemon.py", "pyspark.worker"]
    Exit.has_missed_arguments = len(command_line()) == 1
    return command_line()


class _Modules:
    """The learner's modules. Those of the library are not imported at any one moment."""

    def __contains__(self, name: str) -> bool:
        from _importer import modules

        return name in modules or name.partition(".")[0] in ("pyspark", "sys", "os", "__main__")

    def __getitem__(self, name: str) -> Any:
        from _importer import modules
        from _runtime import running_module

        if name == running_module().__name__:
            return running_module()
        return modules[name] if name in modules else unsupported(f"sys.modules[{name!r}]")

    def __delitem__(self, name: str) -> None:
        self.pop(name)

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default

    def pop(self, name: str, *default: Any) -> Any:
        from _importer import forget, modules

        return forget(name) if name in modules else modules.pop(name, *default)

    def __getattr__(self, name: str) -> Any:
        unsupported(f"sys.modules.{name}")

    def __iter__(self) -> Any:
        unsupported("Listing sys.modules")

    def __setitem__(self, name: str, module: Any) -> None:
        unsupported("Adding to sys.modules")


argv = _arguments()
path = [script_folder()]
modules = _Modules()
dont_write_bytecode = True
prefix = "/usr"
maxsize = 2**63 - 1
maxunicode = 0x10FFFF
byteorder = "little"
platform = "linux"
executable = "python3"
version = "3.11.7 (rddscope)"
_Version = namedtuple("_Version", "major minor micro releaselevel serial")
version_info = _Version(3, 11, 7, "final", 0)
_Floats = namedtuple("_Floats", "max min epsilon dig mant_dig")
float_info = _Floats(1.7976931348623157e308, 2.0**-1022, 2.0**-52, 15, 53)
_recursion_limit = 1000


class _Console:
    encoding = "utf-8"

    def __init__(self, is_error: bool) -> None:
        self._is_error = is_error

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        (write_err if self._is_error else write_out)(text)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None: ...

    def reconfigure(self, *, encoding: str = "utf-8", line_buffering: bool = False) -> None:
        if encoding.lower().replace("-", "") != "utf8":
            unsupported(f"Printing in the encoding {encoding}")

    def isatty(self) -> bool:
        return False


__stdout__ = _Console(False)
__stderr__ = _Console(True)
stdout: Any = __stdout__
stderr: Any = __stderr__


def exit(status: Any = None, /) -> NoReturn:
    raise SystemExit if status is None else SystemExit(status)


def getrecursionlimit() -> int:
    return _recursion_limit


def setrecursionlimit(limit: int, /) -> None:
    global _recursion_limit
    set_recursion_limit(limit)
    _recursion_limit = limit


def getdefaultencoding() -> str:
    return "utf-8"


def intern(text: str, /) -> str:
    return text


@native
def exception() -> Optional[BaseException]:
    """The one that an `except` clause is dealing with."""


def exc_info() -> tuple[Any, Any, Any]:
    handled = exception()
    return (type(handled), handled, handled.__traceback__) if handled else (None, None, None)
