"""A queue with two ends."""

from typing import Any, Iterable, Iterator, Optional


class deque:
    """Its items lie in a list after a gap, which grows and shrinks so that the rest need not move."""

    def __init__(self, iterable: Iterable[Any] = (), maxlen: Optional[int] = None) -> None:
        self._cells: list[Any] = []
        self._gap = 0
        self.maxlen = maxlen
        self.extend(iterable)

    @property
    def _items(self) -> list[Any]:
        """For work that takes a pass over them anyway."""
        self._close_gap()
        return self._cells

    def _close_gap(self) -> None:
        del self._cells[: self._gap]
        self._gap = 0

    def append(self, item: Any, /) -> None:
        self._cells.append(item)
        if self.maxlen is not None and len(self) > self.maxlen:
            self.popleft()

    def appendleft(self, item: Any, /) -> None:
        if not self._gap:
            self._gap = 1 + len(self._cells) // 2
            self._cells[:0] = [None] * self._gap
        self._gap -= 1
        self._cells[self._gap] = item
        if self.maxlen is not None and len(self) > self.maxlen:
            self.pop()

    def extend(self, items: Iterable[Any], /) -> None:
        for item in list(items) if items is self else items:
            self.append(item)

    def extendleft(self, items: Iterable[Any], /) -> None:
        for item in list(items):
            self.appendleft(item)

    def pop(self) -> Any:
        if len(self._cells) == self._gap:
            raise IndexError("pop from an empty deque")
        return self._cells.pop()

    def popleft(self) -> Any:
        if len(self._cells) == self._gap:
            raise IndexError("pop from an empty deque")
        item, self._cells[self._gap] = self._cells[self._gap], None
        self._gap += 1
        if 2 * self._gap > len(self._cells) + 8:
            self._close_gap()
        return item

    def rotate(self, n: int = 1, /) -> None:
        steps = abs(n) % max(len(self), 1)
        for _ in range(steps):
            if n > 0:
                self.appendleft(self.pop())
            else:
                self.append(self.popleft())

    def copy(self) -> "deque":
        return deque(self, self.maxlen)

    def clear(self) -> None:
        self._items.clear()

    def count(self, item: Any, /) -> int:
        return self._items.count(item)

    def index(self, item: Any, /, *bounds: int) -> int:
        return self._items.index(item, *bounds)

    def insert(self, index: int, item: Any, /) -> None:
        if len(self) == self.maxlen:
            raise IndexError("deque already at its maximum size")
        self._items.insert(index, item)

    def remove(self, item: Any, /) -> None:
        self._items.remove(item)

    def reverse(self) -> None:
        self._items.reverse()

    def _checked(self, index: Any) -> int:
        if not isinstance(index, int):
            raise TypeError(f"sequence index must be integer, not '{type(index).__name__}'")
        if not -len(self) <= index < len(self):
            raise IndexError("deque index out of range")
        return index if index < 0 else self._gap + index

    def __getitem__(self, index: int) -> Any:
        return self._cells[self._checked(index)]

    def __setitem__(self, index: int, item: Any) -> None:
        self._cells[self._checked(index)] = item

    def __delitem__(self, index: int) -> None:
        del self._cells[self._checked(index)]

    def __len__(self) -> int:
        return len(self._cells) - self._gap

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __add__(self, other: "deque") -> "deque":
        return deque(self._items + other._items, self.maxlen)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, deque) and self._items == other._items

    def __repr__(self) -> str:
        return f"deque({self._items!r}{'' if self.maxlen is None else f', maxlen={self.maxlen}'})"


deque.__module__ = "collections"
