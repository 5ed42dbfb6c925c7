"""A list as a binary heap, smallest first. Items end up in the same places as in CPython."""

from typing import Any, Callable, Iterable, Iterator, Optional

from _runtime import native

_Key = Optional[Callable[[Any], Any]]


@native
def _rise(heap: list[Any], top: int, position: int) -> None: ...
@native
def _sink(heap: list[Any], position: int) -> None: ...


def heappush(heap: list[Any], item: Any, /) -> None:
    heap.append(item)
    _rise(heap, 0, len(heap) - 1)


def heappop(heap: list[Any], /) -> Any:
    if not heap:
        raise IndexError("index out of range")
    last = heap.pop()
    return heapreplace(heap, last) if heap else last


def heapreplace(heap: list[Any], item: Any, /) -> Any:
    smallest, heap[0] = heap[0], item
    _sink(heap, 0)
    return smallest


def heappushpop(heap: list[Any], item: Any, /) -> Any:
    return heapreplace(heap, item) if heap and heap[0] < item else item


def heapify(heap: list[Any], /) -> None:
    for position in range(len(heap) // 2 - 1, -1, -1):
        _sink(heap, position)


def nsmallest(n: int, iterable: Iterable[Any], key: _Key = None) -> list[Any]:
    return _best(n, iterable, key, False)


def nlargest(n: int, iterable: Iterable[Any], key: _Key = None) -> list[Any]:
    return _best(n, iterable, key, True)


def _best(n: int, items: Iterable[Any], key: _Key, reverse: bool) -> list[Any]:
    """Keeps a few candidates, and skips whatever cannot beat the last of the best so far."""
    kept: list[tuple[Any, Any]] = []
    bar = None

    def trim() -> None:
        kept.sort(key=lambda pair: pair[0], reverse=reverse)
        del kept[n:]

    for item in items if n > 0 else ():
        score = item if key is None else key(item)
        if bar is None or (bar[0] < score if reverse else score < bar[0]):
            kept.append((score, item))
            if len(kept) > 2 * n:
                trim()
                bar = kept[-1]
    trim()
    return [item for _, item in kept]


def merge(*iterables: Iterable[Any], key: _Key = None, reverse: bool = False) -> Iterator[Any]:
    heads: dict[Iterator[Any], tuple[Any, Any]] = {}

    def refill(source: Iterator[Any]) -> None:
        for item in source:
            heads[source] = item if key is None else key(item), item
            return
        heads.pop(source, None)

    for iterable in iterables:
        refill(item for item in iterable)
    while heads:
        first = (max if reverse else min)(heads, key=lambda source: heads[source][0])
        yield heads[first][1]
        refill(first)
