"""Accumulators. A task adds to its own copy, which starts at zero and returns with the result."""

from typing import Any

from pyspark._engine import copy
from pyspark.errors import PySparkRuntimeError

# On the driver: every accumulator, by id.
_registry: list["Accumulator"] = []
# On an executor: the copies that the running task has added to.
_updated: list["Accumulator"] = []
_times_pickled = 0


class AccumulatorParam:
    def zero(self, value: Any) -> Any:
        raise NotImplementedError

    def addInPlace(self, value1: Any, value2: Any) -> Any:
        raise NotImplementedError


class AddingAccumulatorParam(AccumulatorParam):
    def __init__(self, zero_value: Any) -> None:
        self.zero_value = zero_value

    def zero(self, value: Any) -> Any:
        return self.zero_value

    def addInPlace(self, value1: Any, value2: Any) -> Any:
        value1 += value2
        return value1


class Accumulator:
    _is_copy = False
    _is_updated = False

    def __init__(self, value: Any, accum_param: AccumulatorParam) -> None:
        self.aid, self.accum_param, self._value = len(_registry), accum_param, value
        _registry.append(self)

    @property
    def value(self) -> Any:
        self._require_driver()
        return self._value

    @value.setter
    def value(self, value: Any) -> None:
        self._require_driver()
        self._value = value

    def add(self, term: Any) -> None:
        if self._is_copy and not self._is_updated:
            self._is_updated = True
            _updated.append(self)
        self._value = self.accum_param.addInPlace(self._value, term)

    def __iadd__(self, term: Any) -> "Accumulator":
        self.add(term)
        return self

    def __str__(self) -> str:
        return str(self._value)

    def __repr__(self) -> str:
        return f"Accumulator<id={self.aid}, value={self._value}>"

    def __getstate__(self) -> dict[str, Any]:
        global _times_pickled
        _times_pickled += 1
        zero = copy(self.accum_param.zero(self._value))
        return {"aid": self.aid, "accum_param": self.accum_param, "_value": zero, "_is_copy": True}

    def _require_driver(self) -> None:
        if self._is_copy:
            message = "Value for `Accumulator.value` cannot be accessed inside tasks."
            raise PySparkRuntimeError(message, "VALUE_NOT_ACCESSIBLE")


def times_pickled() -> int:
    return _times_pickled


def take_updates() -> list[tuple[int, Any]]:
    updates = [(accumulator.aid, accumulator._value) for accumulator in _updated]
    _updated.clear()
    return updates


def merge_updates(updates: list[tuple[int, Any]]) -> None:
    for aid, term in updates:
        _registry[aid].add(term)
