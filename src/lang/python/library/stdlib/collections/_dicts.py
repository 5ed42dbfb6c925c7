"""Dicts with a default, with counts, with an order that matters, and in layers."""

from collections.abc import Mapping, MutableMapping
from typing import Any, Callable, Iterator, Optional

from _runtime import native


class defaultdict(dict[Any, Any]):
    def __init__(self, default_factory: Any = None, /, *args: Any, **kwargs: Any) -> None:
        if default_factory is not None and not callable(default_factory):
            raise TypeError("first argument must be callable or None")
        self.default_factory = default_factory
        super().__init__(*args, **kwargs)

    def __missing__(self, key: Any) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        value = self[key] = self.default_factory()
        return value

    def copy(self) -> Any:
        return type(self)(self.default_factory, self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.default_factory!r}, {dict(self)!r})"


class OrderedDict(dict[Any, Any]):
    @native("container.move")
    def move_to_end(self, key: Any, last: bool = True) -> None: ...

    def popitem(self, last: bool = True) -> tuple[Any, Any]:
        if not self:
            raise KeyError("dictionary is empty")
        if last:
            return super().popitem()
        key = next(iter(self))
        return key, self.pop(key)

    def copy(self) -> Any:
        return type(self)(self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, OrderedDict):
            return list(self.items()) == list(other.items())
        return dict(self) == other

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self.items()) or ''})"


class Counter(dict[Any, Any]):
    def __init__(self, iterable: Any = None, /, **counts: Any) -> None:
        self._count(iterable, counts, 1)

    def __missing__(self, key: Any) -> int:
        return 0

    def __delitem__(self, key: Any) -> None:
        self.pop(key, None)

    def _count(self, source: Any, named: dict[str, Any], sign: int) -> None:
        if isinstance(source, dict):
            for key, count in source.items():
                self[key] = self.get(key, 0) + sign * count
        elif source is not None:
            for key in source:
                self[key] = self.get(key, 0) + sign
        if named:
            self._count(named, {}, sign)

    def update(self, iterable: Any = None, /, **counts: Any) -> None:
        self._count(iterable, counts, 1)

    def subtract(self, iterable: Any = None, /, **counts: Any) -> None:
        self._count(iterable, counts, -1)

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: Optional[int] = None) -> list[tuple[Any, Any]]:
        ranked = sorted(self.items(), key=lambda pair: pair[1], reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def elements(self) -> Iterator[Any]:
        return (key for key, count in self.items() for _ in range(count))

    def copy(self) -> Any:
        return type(self)(self)

    def _combine(self, other: Any, combine: Callable[[Any, Any], Any]) -> Any:
        """Only positive counts are kept."""
        if not isinstance(other, Counter):
            return NotImplemented
        result = Counter()
        for key in {**self, **other}:
            if (count := combine(self.get(key, 0), other.get(key, 0))) > 0:
                result[key] = count
        return result

    def __add__(self, other: Any) -> Any:
        return self._combine(other, lambda a, b: a + b)

    def __sub__(self, other: Any) -> Any:
        return self._combine(other, lambda a, b: a - b)

    def __or__(self, other: Any) -> Any:
        return self._combine(other, max)

    def __and__(self, other: Any) -> Any:
        return self._combine(other, min)

    def __pos__(self) -> Any:
        return self + Counter()

    def __neg__(self) -> Any:
        return Counter() - self

    def _become(self, counts: Any) -> Any:
        self.clear()
        super().update(counts)
        return self

    def __iadd__(self, other: Any) -> Any:
        return self._become(self + Counter(other))

    def __isub__(self, other: Any) -> Any:
        return self._become(self - Counter(other))

    def __le__(self, other: Any) -> Any:
        return not self - other if isinstance(other, Counter) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self <= other and self != other

    def __eq__(self, other: object) -> Any:
        return self <= other <= self if isinstance(other, Counter) else NotImplemented

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self.most_common()) or ''})"


class ChainMap(MutableMapping[Any, Any]):
    def __init__(self, *maps: Any) -> None:
        self.maps = list(maps) or [{}]

    def new_child(self, m: Optional[Mapping[Any, Any]] = None) -> "ChainMap":
        return ChainMap({} if m is None else m, *self.maps)

    @property
    def parents(self) -> "ChainMap":
        return ChainMap(*self.maps[1:])

    def __getitem__(self, key: Any) -> Any:
        for layer in self.maps:
            if key in layer:
                return layer[key]
        raise KeyError(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: Any) -> None:
        del self.maps[0][key]

    def __iter__(self) -> Iterator[Any]:
        return iter({key: None for layer in self.maps[::-1] for key in layer})

    def __len__(self) -> int:
        return len([key for key in self])

    def __repr__(self) -> str:
        return f"ChainMap({', '.join(map(repr, self.maps))})"


defaultdict.__module__ = "collections"
OrderedDict.__module__ = "collections"
Counter.__module__ = "collections"
ChainMap.__module__ = "collections"
