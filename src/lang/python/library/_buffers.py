"""What a script has written to a file and not flushed. No reader of the file sees it yet.

CPython also flushes a file when its last reference goes, as in `open(path, "w").write(text)`. The VM
does not tell of that. So text waits only while its file is surely in use: inside its `with`, or as
long as a top-level variable holds it.
"""

from typing import Any, Callable

from _runtime import Exit, names_in, running_module

_SIZE = 8192

_waiting: list["Buffer"] = []


class Buffer:
    def __init__(self, file: Any, store: Callable[[str], None], buffering: int) -> None:
        self.file, self.is_in_with = file, False
        self._store, self._buffering, self._module = store, buffering, running_module()
        self._pieces: list[str] = []
        self._size = 0

    def write(self, text: str) -> None:
        if not self._pieces:
            if self._buffering == 0 or not self.is_in_use():
                return self._store(text)
            _waiting.append(self)
            if flush_all not in Exit.calls:
                Exit.calls.insert(0, flush_all)
        self._pieces.append(text)
        self._size += len(text)
        if self._size > max(_SIZE, self._buffering) or (self._buffering == 1 and "\n" in text):
            self.flush()

    def flush(self) -> None:
        if self._pieces:
            text, self._pieces, self._size = "".join(self._pieces), [], 0
            _waiting.remove(self)
            self._store(text)

    def is_in_use(self) -> bool:
        module = self._module
        return self.is_in_with or any(getattr(module, name, None) is self.file for name in names_in(module) or [])


def flush_dropped() -> None:
    """Comes before anything that looks at a file."""
    for buffer in list(_waiting):
        if not buffer.is_in_use():
            buffer.flush()


def flush_all() -> None:
    for buffer in list(_waiting):
        buffer.flush()
