"""What course scripts touch of the operating system. Only the run's files are real."""

from collections.abc import Iterator
from typing import Any, Callable, Optional

import _files
from _buffers import flush_all
from _runtime import unsupported

name = "posix"
sep = "/"
altsep = None
pathsep = ":"
extsep = "."
curdir = "."
pardir = ".."
linesep = "\n"
devnull = "/dev/null"
error = OSError
F_OK = 0
W_OK = 2
R_OK = 4


class _Environ(dict[str, str]):
    def __setitem__(self, key: str, value: str) -> None:
        if not isinstance(value, str):
            raise TypeError(f"str expected, not {type(value).__name__}")
        super().__setitem__(key, value)

    def __repr__(self) -> str:
        return f"environ({dict(self)})"


# The same on every machine, as Scala's `sys.env` is. Home is the folder of the run's files.
environ = _Environ(HOME=".", PWD=".", USER="spark", PATH="/usr/bin:/bin", SPARK_HOME="/opt/spark")


class PathLike:
    @classmethod
    def __subclasshook__(cls, kind: type) -> bool:
        return hasattr(kind, "__fspath__")

    def __class_getitem__(cls, argument: object) -> type:
        return cls


def fspath(path: Any) -> str:
    if isinstance(path, str):
        return path
    if not hasattr(path, "__fspath__"):
        raise TypeError(f"expected str, bytes or os.PathLike object, not {type(path).__name__}")
    return str(path.__fspath__())


def getenv(key: str, default: Any = None) -> Any:
    return environ.get(key, default)


def getcwd() -> str:
    from os.path import abspath

    return abspath(".")


def chdir(path: Any) -> None:
    from os.path import abspath

    if abspath(path) != getcwd():
        unsupported("Changing the working directory")


def getlogin() -> str:
    return environ["USER"]


def cpu_count() -> int:
    """That of the default cluster."""
    return 4


def access(path: Any, mode: int) -> bool:
    return _files.is_file(fspath(path)) or _files.is_directory(fspath(path))


def listdir(path: Any = ".") -> list[str]:
    """Sorted, since the order of a real disk would differ from one machine to the next."""
    path = fspath(path)
    if (names := _files.names(path) if path else None) is None:
        raise _files.error(NotADirectoryError if _files.is_file(path) else FileNotFoundError, path)
    return sorted(names)


def walk(top: Any, topdown: bool = True, onerror: Optional[Callable[[OSError], None]] = None) -> Iterator[tuple[str, list[str], list[str]]]:
    from os.path import join

    top = fspath(top)
    try:
        names = listdir(top)
    except OSError as failure:
        if onerror:
            onerror(failure)
        return
    files = [it for it in names if _files.is_file(join(top, it))]
    folders = sorted(set(names) - set(files))
    if topdown:
        yield top, folders, files
    for folder in folders:
        yield from walk(join(top, folder), topdown, onerror)
    if not topdown:
        yield top, folders, files


class stat_result:
    def __init__(self, size: int) -> None:
        self.st_size = size


def stat(path: Any) -> stat_result:
    return stat_result(_files.size(fspath(path)))


class DirEntry:
    def __init__(self, folder: str, name: str) -> None:
        self.name, self.path = name, f"{folder.removesuffix('/')}/{name}"

    def is_file(self) -> bool:
        return _files.is_file(self.path)

    def is_dir(self) -> bool:
        return _files.is_directory(self.path)

    def stat(self) -> stat_result:
        return stat(self.path)

    def __fspath__(self) -> str:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"


class _Entries(list[DirEntry]):
    def __enter__(self) -> "_Entries":
        return self

    def __exit__(self, *exception: Any) -> None: ...


def scandir(path: Any = ".") -> _Entries:
    return _Entries(DirEntry(fspath(path), it) for it in listdir(path))


def mkdir(path: Any, mode: int = 0o777) -> None:
    _files.require_parent(fspath(path))
    makedirs(path)


def makedirs(name: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    path = fspath(name)
    if not path:
        raise _files.error(FileNotFoundError, path)
    if _files.is_file(path) or (_files.is_directory(path) and not exist_ok):
        raise _files.error(FileExistsError, path)
    if not _files.is_directory(path):
        _files.make_directory(path)


def remove(path: Any) -> None:
    path = fspath(path)
    if not _files.is_file(path):
        raise _files.error(IsADirectoryError if _files.is_directory(path) else FileNotFoundError, path)
    _files.remove(path)


unlink = remove


def rmdir(path: Any) -> None:
    if listdir(path):
        raise _files.error(OSError, fspath(path))
    _files.remove(fspath(path))


def rename(src: Any, dst: Any) -> None:
    from os.path import abspath

    source, target = fspath(src), fspath(dst)
    if abspath(source) == abspath(target):
        return
    _files.require_parent(target)
    if _files.is_directory(source):
        if _files.is_directory(target):
            rmdir(target)
        makedirs(target)
        for it in listdir(source):
            rename(f"{source}/{it}", f"{target}/{it}")
    else:
        flush_all()
        content = _files.read_octets(source)
        if _files.is_directory(target):
            raise _files.error(IsADirectoryError, target)
        # The refusal to delete a file of the learner's comes before a copy is made.
        if not _files.is_learners(source):
            _files.write_octets(target, content)
    _files.remove(source)


replace = rename
