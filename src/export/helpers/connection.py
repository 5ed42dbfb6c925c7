"""rddscope's Connection, ConnectionPool and ExternalStore, for a real Spark on one machine.

The store is a file in the working directory.
"""

import pickle
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar, NoReturn

from pyspark import TaskContext

_FILE = Path("external-store.log")
if TaskContext.get() is None:
    _FILE.write_bytes(b"")


def _log(*entry: Any) -> None:
    with _FILE.open("ab", buffering=0) as file:
        file.write(pickle.dumps(entry))


def _entries() -> Iterator[tuple[Any, ...]]:
    with _FILE.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)


class Connection:
    def __init__(self) -> None:
        self._open = True
        time.sleep(0.2)
        _log("open")

    def send(self, record: Any) -> None:
        self._write("send", None, record)

    def put(self, key: Any, value: Any) -> None:
        self._write("put", repr(key), (key, value))

    def close(self) -> None:
        self._open = False

    def isClosed(self) -> bool:
        return not self._open

    def _write(self, *entry: Any) -> None:
        if not self._open:
            raise ValueError("The connection is closed")
        time.sleep(0.005)
        _log(*entry)

    def __getstate__(self) -> NoReturn:
        raise TypeError("cannot pickle 'Connection' object")


class createNewConnection(Connection):
    """The name by which Spark's programming guide opens one."""


class ConnectionPool:
    """One for each Python worker."""

    _idle: ClassVar[list[tuple[Connection, float]]] = []

    @classmethod
    def getConnection(cls) -> Connection:
        cls._idle = [entry for entry in cls._idle if entry[1] + 5 > time.monotonic()]
        return cls._idle.pop()[0] if cls._idle else Connection()

    @classmethod
    def returnConnection(cls, connection: Connection) -> None:
        if not connection.isClosed():
            cls._idle.append((connection, time.monotonic()))


class ExternalStore:
    @staticmethod
    def rows() -> list[Any]:
        writes = [entry for entry in _entries() if entry[0] != "open"]
        return list({key or index: row for index, (_, key, row) in enumerate(writes)}.values())

    @staticmethod
    def connectionsOpened() -> int:
        return sum(entry[0] == "open" for entry in _entries())
