"""Text and bytes in memory, and the run's files."""

from os import fspath
from typing import Any, Iterable, Iterator, Optional

import _files
from _buffers import Buffer
from _builtins.octets import _bytes_literal
from _runtime import unsupported

SEEK_SET = 0
SEEK_CUR = 1
SEEK_END = 2


class UnsupportedOperation(OSError, ValueError): ...


class StringIO:
    def __init__(self, initial_value: Optional[str] = "", newline: Optional[str] = "\n") -> None:
        self._text = initial_value or ""
        # What was written at the end waits here, so that many writes take linear time.
        self._appended: list[str] = []
        self._size = len(self._text)
        self._position = 0
        self.closed = False

    def getvalue(self) -> str:
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        if self._appended:
            self._text += "".join(self._appended)
            self._appended = []
        return self._text

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"string argument expected, got '{type(text).__name__}'")
        start, end = self._position, self._position + len(text)
        if start == self._size and not self.closed:
            self._appended.append(text)
        else:
            old = self.getvalue()
            self._text = old[:start].ljust(start, "\0") + text + old[end:]
        self._position, self._size = end, max(end, self._size)
        return len(text)

    def writelines(self, lines: Iterable[str], /) -> None:
        for line in lines:
            self.write(line)

    def read(self, size: Optional[int] = -1, /) -> str:
        end = None if size is None or size < 0 else self._position + size
        text = self.getvalue()[self._position : end]
        self._position += len(text)
        return text

    def readline(self) -> str:
        end = self.getvalue().find("\n", self._position)
        return self.read(-1 if end < 0 else end + 1 - self._position)

    def readlines(self) -> list[str]:
        return list(self)

    def tell(self) -> int:
        return self._position

    def seek(self, position: int, whence: int = 0, /) -> int:
        self._position = position + (0, self._position, self._size)[whence]
        return self._position

    def truncate(self, size: Optional[int] = None, /) -> int:
        self._text = self.getvalue()[: self._position if size is None else size]
        self._size = len(self._text)
        return self._size

    def flush(self) -> None: ...

    def close(self) -> None:
        self.closed = True

    def __iter__(self) -> Iterator[str]:
        start = self._position
        *lines, last = self.getvalue()[start:].split("\n")
        for line in [line + "\n" for line in lines] + ([last] if last else []):
            # The loop's body may have read on by itself.
            if self._position == start:
                self._position += len(line)
                yield line
            start += len(line)

    def __next__(self) -> str:
        if line := self.readline():
            return line
        raise StopIteration

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: Any) -> None:
        self.close()


class TextIOWrapper(StringIO):
    """An open file."""

    def __init__(self, buffer: Any, mode: str = "r", encoding: Optional[str] = None, errors: Optional[str] = None, newline: Optional[str] = None, *, buffering: int = -1) -> None:
        if not isinstance(buffer, str):
            unsupported("io.TextIOWrapper")
        self.name, self.mode, self.encoding, self.errors = buffer, mode, encoding or "UTF-8", errors or "strict"
        self._newline = newline
        self._codec = self.encoding.lower().replace("_", "-").removesuffix("-sig")
        self._has_mark = self.encoding.lower().endswith("sig")
        # A file of the learner's may be written again only with what it holds, so that is kept.
        self._expected: Optional[str] = None
        self._unflushed = Buffer(self, lambda text: self._store(text, True), buffering)
        is_new = not _files.is_file(buffer)
        super().__init__(self._stored() if "r" in mode or ("a" in mode and "+" in mode and not is_new) else "")
        if "a" in mode:
            self.seek(0, SEEK_END)
        if "w" in mode and _files.is_learners(buffer):
            self._expected = self._stored()
        elif "w" in mode or (is_new and "r" not in mode):
            self._store("", False)

    def readable(self) -> bool:
        return "r" in self.mode or "+" in self.mode

    def writable(self) -> bool:
        return "r" not in self.mode or "+" in self.mode

    def read(self, size: Optional[int] = -1, /) -> str:
        if not self.readable():
            raise UnsupportedOperation("not readable")
        self.flush()
        return super().read(size)

    def write(self, text: str, /) -> int:
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        if not self.writable():
            raise UnsupportedOperation("not writable")
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        written = text.replace("\n", self._newline) if self._newline else text
        start = super().seek(0, SEEK_END) if "a" in self.mode else self._position
        is_at_end = start == self._size
        super().write(written)
        if self._expected is not None:
            if not self._expected.startswith(written, start):
                self._store(self.getvalue(), False)
        elif is_at_end:
            self._unflushed.write(written)
        else:
            self._store(self.getvalue(), False)
        return len(text)

    def flush(self) -> None:
        self._unflushed.flush()

    def seek(self, position: int, whence: int = 0, /) -> int:
        self.flush()
        return super().seek(position, whence)

    def truncate(self, size: Optional[int] = None, /) -> int:
        self.flush()
        size = super().truncate(size)
        self._store(self.getvalue(), False)
        return size

    def close(self) -> None:
        self.flush()
        if self._expected is not None and not self.closed:
            self._store(self.getvalue(), False)
        super().close()

    def __enter__(self) -> Any:
        self._unflushed.is_in_with = True
        return self

    def __repr__(self) -> str:
        return f"<_io.TextIOWrapper name={self.name!r} mode={self.mode!r} encoding={self.encoding!r}>"

    def __getstate__(self) -> Any:
        raise TypeError("cannot pickle '_io.TextIOWrapper' object")

    def _stored(self) -> str:
        text = _files.read_text(self.name)
        if not text.isascii() or self._codec.startswith(("utf-16", "utf-32")):
            if self._codec not in ("utf-8", "utf8") or "\ufffd" in text:
                text = _bytes_literal(_files.read_octets(self.name)).decode(self._codec, self.errors)
        text = text.removeprefix("\ufeff") if self._has_mark else text
        translates = self._newline is None and "w" not in self.mode
        return text.replace("\r\n", "\n").replace("\r", "\n") if translates else text

    def _store(self, text: str, append: bool) -> None:
        text = "\ufeff" + text if self._has_mark and not append else text
        if self._codec in ("utf-8", "utf8"):
            _files.write_text(self.name, text, append)
        else:
            _files.write_octets(self.name, text.encode(self._codec, self.errors)._octets, append)  # type: ignore[attr-defined]


class BytesIO:
    """It holds text with one character for each byte."""

    def __init__(self, initial_bytes: Any = b"") -> None:
        self._text = StringIO(initial_bytes._octets)

    def getvalue(self) -> Any:
        return _bytes_literal(self._text.getvalue())

    def read(self, size: Optional[int] = -1, /) -> Any:
        return _bytes_literal(self._text.read(size))

    def readline(self) -> Any:
        return _bytes_literal(self._text.readline())

    def readlines(self) -> list[Any]:
        return list(self)

    def write(self, data: Any, /) -> int:
        if not isinstance(data, bytes):
            raise TypeError(f"a bytes-like object is required, not '{type(data).__name__}'")
        return self._text.write(data.decode("latin-1"))

    def writelines(self, lines: Iterable[Any], /) -> None:
        for line in lines:
            self.write(line)

    def __iter__(self) -> Iterator[Any]:
        return map(_bytes_literal, self._text)

    def __next__(self) -> Any:
        return _bytes_literal(next(self._text))

    def tell(self) -> int:
        return self._text.tell()

    def seek(self, position: int, whence: int = 0, /) -> int:
        return self._text.seek(position, whence)

    def truncate(self, size: Optional[int] = None, /) -> int:
        return self._text.truncate(size)

    def flush(self) -> None:
        self._text.flush()

    def close(self) -> None:
        self._text.close()

    @property
    def closed(self) -> bool:
        return self._text.closed

    def __enter__(self) -> Any:
        self._text.__enter__()
        return self

    def __exit__(self, *exception: Any) -> None:
        self.close()


class BufferedRandom(BytesIO):
    def __init__(self, path: str, mode: str, buffering: int) -> None:
        self._text = TextIOWrapper(path, mode, "latin-1", newline="", buffering=buffering)
        self._text._unflushed.file = self
        self.name, self.mode = path, mode


def open(file: Any, mode: str = "r", buffering: int = -1, encoding: Optional[str] = None, errors: Optional[str] = None, newline: Optional[str] = None) -> Any:
    if isinstance(file, int):
        unsupported("Opening a file by its descriptor")
    path = fspath(file)
    if set(mode) - set("rwaxbt+") or len(set(mode)) < len(mode):
        raise ValueError(f"invalid mode: {mode!r}")
    if len(set(mode) & set("rwax")) != 1:
        raise ValueError("must have exactly one of create/read/write/append mode")
    if path == "/dev/null":
        return BytesIO() if "b" in mode else StringIO()
    if "r" not in mode:
        _files.require_parent(path)
        if _files.is_directory(path):
            raise _files.error(IsADirectoryError, path)
        if "x" in mode and _files.is_file(path):
            raise _files.error(FileExistsError, path)
    if "b" in mode:
        return BufferedRandom(path, mode, buffering)
    return TextIOWrapper(path, mode, encoding, errors, newline, buffering=buffering)
