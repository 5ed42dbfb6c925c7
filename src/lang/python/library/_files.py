"""The run's files, with the errors that Python gives. `api/natives/script_files.rs` has the rules."""

from typing import Any, Callable, Optional

from _buffers import flush_all, flush_dropped
from _runtime import Imports, JavaError, in_place_of, native

_REASONS: dict[type[OSError], tuple[int, str]] = {
    FileNotFoundError: (2, "No such file or directory"),
    FileExistsError: (17, "File exists"),
    NotADirectoryError: (20, "Not a directory"),
    IsADirectoryError: (21, "Is a directory"),
    OSError: (39, "Directory not empty"),
}


@native("Source.list")
def names(path: str) -> Optional[list[str]]: ...
@native("Source.absolute")
def absolute(path: str) -> str: ...
@native("Source.isLearners")
def is_learners(path: str) -> bool: ...
@native("Source.temporaryDirectory")
def scratch() -> str: ...
@native("Source.addedRoot")
def added_root() -> str: ...
@native("Source.isFile")
def _is_file(path: str) -> bool: ...
@native("Source.share")
def _share(path: str) -> None: ...
@native("Source.read")
def _read(path: str) -> str: ...
@native("Source.readOctets")
def _read_octets(path: str) -> str: ...
@native("Source.size")
def _size(path: str) -> int: ...
@native("Source.write")
def _write(path: str, text: str, append: bool) -> None: ...
@native("Source.writeOctets")
def _write_octets(path: str, octets: str, append: bool) -> None: ...
@native("Source.makeDirectory")
def _make_directory(path: str) -> None: ...
@native("Source.remove")
def _remove(path: str) -> None: ...
@native("System.commandLine")
def command_line() -> list[str]: ...


def script_file() -> str:
    from os.path import abspath

    return abspath(command_line()[0])


def script_folder() -> str:
    return script_file().rpartition("/")[0] or "/"


def error(kind: type[OSError], path: str) -> OSError:
    return kind(*_REASONS[kind], path)


def is_file(path: str) -> bool:
    flush_dropped()
    # A module's top level runs again on each executor, and looks at the same files there.
    if Imports.depth and not path.endswith(".py"):
        _share(path)
    return _is_file(path)


def is_directory(path: str) -> bool:
    return bool(path) and not is_file(path) and names(path) is not None


def read_text(path: str) -> str:
    text: str = _reading(_read, path)
    return text


def read_octets(path: str) -> str:
    """One character for each byte."""
    octets: str = _reading(_read_octets, path)
    return octets


def size(path: str) -> int:
    return 4096 if is_directory(path) else int(_reading(_size, path))


def write_text(path: str, text: str, append: bool = False) -> None:
    _changing(_write, path, text, append)


def write_octets(path: str, octets: str, append: bool = False) -> None:
    _changing(_write_octets, path, octets, append)


def make_directory(path: str) -> None:
    _changing(_make_directory, path)


def remove(path: str) -> None:
    # An open file goes on writing by its name, which it is about to lose.
    flush_all()
    _changing(_remove, path)


def require_parent(path: str) -> None:
    parent = path.rstrip("/").rpartition("/")[0]
    if not path or (parent not in ("", ".", "/tmp") and names(parent) is None):
        raise error(NotADirectoryError if path and is_file(parent) else FileNotFoundError, path)


def _reading(read: Callable[[str], Any], path: str) -> Any:
    if is_directory(path):
        raise error(IsADirectoryError, path)
    try:
        return read(path)
    except JavaError as cause:
        raise in_place_of(cause, error(FileNotFoundError, path)) from None


def _changing(change: Callable[..., None], path: str, *arguments: Any) -> None:
    try:
        change(path, *arguments)
    except JavaError as cause:
        kind = PermissionError if "denied" in cause._java_message else OSError
        raise kind(cause._java_message) from None
