"""`list`, `tuple`, `range` and `slice`."""

from typing import Any, Callable, Iterable, Iterator, Optional

from _builtins.objects import _make
from _runtime import native


class _Collection:
    """What every built-in container has. Only a subclass's `super()` really calls these."""

    @native("container.len")
    def __len__(self) -> int: ...
    @native("container.iter")
    def __iter__(self) -> Iterator[Any]: ...
    @native("container.contains")
    def __contains__(self, item: Any) -> bool: ...


class _Sequence(_Collection):
    @native("container.getitem")
    def __getitem__(self, key: Any) -> Any: ...
    @native("plain.add")
    def __add__(self, other: Any, /) -> Any: ...
    @native("plain.mul")
    def __mul__(self, other: Any, /) -> Any: ...

    def count(self, value: Any, /) -> int:
        return len([item for item in self if item is value or item == value])

    def index(self, value: Any, start: int = 0, stop: Optional[int] = None, /) -> int:
        for position in range(len(self))[start:stop]:
            if self[position] is value or self[position] == value:
                return position
        if isinstance(self, tuple):
            raise ValueError("tuple.index(x): x not in tuple")
        raise ValueError(f"{value!r} is not in {type(self).__name__}")


class tuple_(_Sequence):
    @native
    def __new__(cls, items: Iterable[Any] = (), /) -> Any: ...


class list_(_Sequence):
    @native
    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any: ...
    @native("container.extend")
    def __init__(self, items: Iterable[Any] = (), /) -> None: ...
    @native("container.setitem")
    def __setitem__(self, key: Any, value: Any) -> None: ...
    @native("container.setitem")
    def __delitem__(self, key: Any) -> None: ...
    @native("container.add")
    def append(self, item: Any, /) -> None: ...
    @native("container.extend")
    def extend(self, items: Iterable[Any], /) -> None: ...
    @native("container.clear")
    def clear(self) -> None: ...
    @native
    def insert(self, index: int, item: Any, /) -> None: ...
    @native
    def pop(self, index: int = -1, /) -> Any: ...

    def remove(self, value: Any, /) -> None:
        if value not in self:
            raise ValueError("list.remove(x): x not in list")
        del self[self.index(value)]

    def copy(self) -> Any:
        return self[:]

    def reverse(self) -> None:
        self[:] = self[::-1]

    def sort(self, *, key: Optional[Callable[[Any], Any]] = None, reverse: bool = False) -> None:
        self[:] = sorted(self, key=key, reverse=reverse)


@native("python.range")
class range_(_Sequence):
    __slots__ = ("start", "stop", "step")
    start: int
    stop: int
    step: int

    @native
    def __new__(cls, start: int, stop: Optional[int] = None, step: int = 1, /) -> Any: ...

    def __repr__(self) -> str:
        return f"range({self.start}, {self.stop}{'' if self.step == 1 else f', {self.step}'})"


@native("python.slice")
class slice_:
    __slots__ = ("start", "stop", "step")
    start: Any
    stop: Any
    step: Any

    def __new__(cls, first: Any, /, *others: Any) -> Any:
        return _make(cls, *(first, *others, None)[:3]) if others else _make(cls, None, first, None)

    @native
    def indices(self, length: int, /) -> tuple[int, int, int]: ...

    def __repr__(self) -> str:
        return f"slice({self.start!r}, {self.stop!r}, {self.step!r})"
