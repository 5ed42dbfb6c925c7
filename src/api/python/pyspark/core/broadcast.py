"""A value that goes to each executor once, instead of with every task."""

from typing import Any

from _runtime import JavaError
from pyspark import _engine
from pyspark.errors import PySparkRuntimeError


class Broadcast:
    _is_destroyed = False

    def __init__(self, value: Any) -> None:
        self._value = value
        self._jbroadcast = _engine.JavaBroadcast()
        self._jbroadcast.id = _engine.publish(value)

    @property
    def value(self) -> Any:
        if "_value" not in self.__dict__:
            self._value = _engine.fetch(self._jbroadcast.id)
        return self._value

    def unpersist(self, blocking: bool = False) -> None:
        """An executor that needs the value again fetches it again, so nothing shows."""
        self._require_driver("unpersist")

    def destroy(self, blocking: bool = False) -> None:
        self._require_driver("destroy")
        self._is_destroyed = True
        _engine.destroy(self._jbroadcast.id)

    def __getstate__(self) -> dict[str, Any]:
        if self._is_destroyed:
            message = f"Attempted to use Broadcast({self._jbroadcast.id}) after it was destroyed"
            raise JavaError("org.apache.spark.SparkException", message)
        return {"_jbroadcast": self._jbroadcast}

    def _require_driver(self, operation: str) -> None:
        if _engine.task_identity() is not None:
            message = f"Broadcast can only be {operation} in driver."
            raise PySparkRuntimeError(message, "INVALID_BROADCAST_OPERATION")
