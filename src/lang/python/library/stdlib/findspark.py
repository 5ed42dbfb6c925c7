"""Course scripts call this to find PySpark, which here is always found."""

from typing import Any


def init(*args: Any, **kwargs: Any) -> None: ...


def find() -> str:
    return "/opt/spark"
