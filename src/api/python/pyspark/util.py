"""Threads that start with the local properties of their parent. A plain thread starts with none."""

from functools import wraps
from threading import Thread
from typing import Any, Callable

from pyspark.core.properties import adopt, of_this_thread


class InheritableThread(Thread):
    def __init__(self, target: Callable[..., Any], *args: Any, session: Any = None, **kwargs: Any) -> None:
        super().__init__(None, target, *args, **kwargs)
        self._work = target

    def start(self) -> None:
        self._target = inheritable_thread_target(self._work)
        super().start()


def inheritable_thread_target(f: Any) -> Any:
    """Given a session, it gives the decorator."""
    if not callable(f):
        return inheritable_thread_target
    inherited = dict(of_this_thread())

    @wraps(f)
    def with_properties(*args: Any, **kwargs: Any) -> Any:
        adopt(inherited)
        return f(*args, **kwargs)

    return with_properties
