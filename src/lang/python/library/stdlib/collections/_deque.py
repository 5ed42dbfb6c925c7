"""A queue with two ends."""

from typing import Any, Iterable, Iterator, Optional


class deque:
    def __init__(self, iterable: Iterable[Any] = (), maxlen: Optional[int] = None) -> None:
        self._items: list[Any] = []
        self.maxlen = maxlen
        self.extend(iterable)

    def append(self, item: Any, /) -> None:
        self._items.append(item)
        if self.maxlen is not None and len(self._items) > self.maxlen:
            del self._items[0]

    def appendleft(self, item: Any, /) -> None:
        self._items.insert(0, item)
        if self.maxlen is not None and len(self._items) > self.maxlen:
            del self._items[-1]

    def extend(self, items: Iterable[Any], /) -> None:
        for item in list(items) if items is self else items:
            self.append(item)

    def extendleft(self, items: Iterable[Any], /) -> None:
        for item in list(items):
            self.appendleft(item)

    def pop(self) -> Any:
        return self._take(-1)

    def popleft(self) -> Any:
        return self._take(0)

    def _take(self, position: int) -> Any:
        if not self._items:
            raise IndexError("pop from an empty deque")
        return self._items.pop(position)

    def rotate(self, n: int = 1, /) -> None:
        cut = -n % max(len(self._items), 1)
        self._items = self._items[cut:] + self._items[:cut]

    def copy(self) -> "deque":
        return deque(self, self.maxlen)

    def __getattr__(self, name: str) -> Any:
        if name in ("clear", "count", "index", "insert", "remove", "reverse"):
            return getattr(self._items, name)
        raise AttributeError(f"'collections.deque' object has no attribute '{name}'")

    def _checked(self, index: Any) -> int:
        if not isinstance(index, int):
            raise TypeError(f"sequence index must be integer, not '{type(index).__name__}'")
        if not -len(self._items) <= index < len(self._items):
            raise IndexError("deque index out of range")
        return index

    def __getitem__(self, index: int) -> Any:
        return self._items[self._checked(index)]

    def __setitem__(self, index: int, item: Any) -> None:
        self._items[self._checked(index)] = item

    def __delitem__(self, index: int) -> None:
        del self._items[self._checked(index)]

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __add__(self, other: "deque") -> "deque":
        return deque(self._items + other._items, self.maxlen)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, deque) and self._items == other._items

    def __repr__(self) -> str:
        return f"deque({self._items!r}{'' if self.maxlen is None else f', maxlen={self.maxlen}'})"


deque.__module__ = "collections"
