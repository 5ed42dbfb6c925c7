"""Binary search in a sorted sequence."""

from typing import Any, Optional

from _runtime import native


@native
def bisect_left(
    a: Any, x: Any, lo: int = 0, hi: Optional[int] = None, *, key: Any = None
) -> int: ...
@native
def bisect_right(
    a: Any, x: Any, lo: int = 0, hi: Optional[int] = None, *, key: Any = None
) -> int: ...


def insort_left(a: Any, x: Any, lo: int = 0, hi: Optional[int] = None, *, key: Any = None) -> None:
    a.insert(bisect_left(a, x if key is None else key(x), lo, hi, key=key), x)


def insort_right(a: Any, x: Any, lo: int = 0, hi: Optional[int] = None, *, key: Any = None) -> None:
    a.insert(bisect_right(a, x if key is None else key(x), lo, hi, key=key), x)


bisect = bisect_right
insort = insort_right
