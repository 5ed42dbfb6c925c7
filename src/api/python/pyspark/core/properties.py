"""Local properties belong to a thread. The engine has those of the thread whose turn it is."""

from typing import Optional

from _runtime import Sleep
from pyspark import _engine

Properties = dict[str, Optional[str]]

_by_thread: dict[int, Properties] = {}
_keys: list[str] = []


def of_this_thread() -> Properties:
    return _by_thread.setdefault(Sleep.scheduler.running.number if Sleep.scheduler else 0, {})


def set_property(key: str, value: Optional[str]) -> None:
    _engine.set_property(key, value)
    of_this_thread()[key] = value
    if key not in _keys:
        _keys.append(key)
    Sleep.on_turn = _tell_engine


def adopt(properties: Properties) -> None:
    own = of_this_thread()
    own.clear()
    own.update(properties)
    _tell_engine()


def _tell_engine() -> None:
    for key in _keys:
        _engine.set_property(key, of_this_thread().get(key))
