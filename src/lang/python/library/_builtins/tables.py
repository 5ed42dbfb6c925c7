"""`dict` with its views, `set` and `frozenset`."""

from typing import Any, Iterable, Iterator

from _builtins.objects import _MISSING, _plain
from _builtins.sequences import _Collection
from _runtime import native


@native("container.extend")
def _update(table: Any, source: Iterable[Any]) -> None: ...
@native
def _remove(table: Any, key: Any, default: Any) -> Any: ...
@native
def _pop(table: Any) -> tuple[Any, Any]: ...
@native
def _values(table: Any) -> Iterator[Any]: ...
@native
def _items(table: Any) -> Iterator[Any]: ...


class dict_(_Collection):
    @native
    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any: ...
    @native("container.getitem")
    def __getitem__(self, key: Any) -> Any: ...
    @native("container.setitem")
    def __setitem__(self, key: Any, value: Any) -> None: ...
    @native("container.setitem")
    def __delitem__(self, key: Any) -> None: ...
    @native("container.clear")
    def clear(self) -> None: ...
    @native
    def get(self, key: Any, default: Any = None, /) -> Any: ...
    @native
    def setdefault(self, key: Any, default: Any = None, /) -> Any: ...

    def __init__(self, source: Any = (), /, **named: Any) -> None:
        _update(self, source)
        _update(self, named)

    def update(self, source: Any = (), /, **named: Any) -> None:
        _update(self, source)
        _update(self, named)

    @classmethod
    def fromkeys(cls, keys: Iterable[Any], value: Any = None, /) -> Any:
        return cls({key: value for key in keys})

    def keys(self) -> "dict_keys":
        return dict_keys(self)

    def values(self) -> "dict_values":
        return dict_values(self)

    def items(self) -> "dict_items":
        return dict_items(self)

    def pop(self, key: Any, default: Any = _MISSING, /) -> Any:
        value = _remove(self, key, default)
        if value is _MISSING:
            raise KeyError(key)
        return value

    def popitem(self) -> tuple[Any, Any]:
        if not self:
            raise KeyError("popitem(): dictionary is empty")
        return _pop(self)

    def copy(self) -> Any:
        return {**_plain(self)}


class _View:
    def __init__(self, mapping: Any) -> None:
        self.mapping = mapping

    def __len__(self) -> int:
        return len(self.mapping)

    def __repr__(self: Any) -> str:
        return f"{type(self).__name__}({list(self)!r})"

    def __getstate__(self) -> Any:
        raise TypeError(f"cannot pickle '{type(self).__name__}' object")


class _SetView(_View):
    def __and__(self: Any, other: Any) -> set[Any]:
        return set(self) & set(other)

    def __or__(self: Any, other: Any) -> set[Any]:
        return set(self) | set(other)

    def __xor__(self: Any, other: Any) -> set[Any]:
        return set(self) ^ set(other)

    def __sub__(self: Any, other: Any) -> set[Any]:
        return set(self) - set(other)

    def __rsub__(self: Any, other: Any) -> set[Any]:
        return set(other) - set(self)

    __rand__ = __and__
    __ror__ = __or__
    __rxor__ = __xor__

    def __le__(self: Any, other: Any) -> bool:
        return all(item in other for item in self)

    def __ge__(self: Any, other: Any) -> bool:
        return all(item in self for item in other)

    def __eq__(self, other: object) -> bool:
        is_set = isinstance(other, (_SetView, set, frozenset))
        return is_set and self <= other and self >= other

    def isdisjoint(self, other: Iterable[Any]) -> bool:
        return not self & other


class dict_keys(_SetView):
    def __iter__(self) -> Iterator[Any]:
        return iter(_plain(self.mapping))

    def __contains__(self, key: Any) -> bool:
        return key in self.mapping


class dict_values(_View):
    def __iter__(self) -> Iterator[Any]:
        return _values(self.mapping)


class dict_items(_SetView):
    def __iter__(self) -> Iterator[Any]:
        return _items(self.mapping)


def _as_set(items: Iterable[Any]) -> Any:
    return items if isinstance(items, (set, frozenset)) else set(items)


class _Set(_Collection):
    def copy(self: Any) -> Any:
        return type(self)(self)

    def union(self, *others: Iterable[Any]) -> Any:
        result = self.copy()
        for other in others:
            _update(result, other)
        return result

    def intersection(self, *others: Iterable[Any]) -> Any:
        result: Any = self if others else self.copy()
        for other in others:
            is_set = isinstance(other, (set, frozenset))
            shared = result & other if is_set else [it for it in other if it in result]
            result = shared if is_set else type(result)(shared)
        return result

    def difference(self, *others: Iterable[Any]) -> Any:
        result: Any = self if others else self.copy()
        for other in others:
            if isinstance(other, (set, frozenset)):
                result = result - other
            else:
                result = result.copy()
                for item in other:
                    _remove(result, item, None)
        return result

    def symmetric_difference(self, other: Iterable[Any], /) -> Any:
        return self ^ _as_set(other)

    def issubset(self, other: Iterable[Any], /) -> Any:
        return self <= _as_set(other)

    def issuperset(self, other: Iterable[Any], /) -> Any:
        return self >= _as_set(other)

    def isdisjoint(self, other: Iterable[Any], /) -> bool:
        return not self & _as_set(other)


class frozenset_(_Set):
    @native
    def __new__(cls, items: Iterable[Any] = (), /) -> Any: ...


class set_(_Set):
    @native
    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any: ...
    @native("container.extend")
    def __init__(self, items: Iterable[Any] = (), /) -> None: ...
    @native("container.add")
    def add(self, item: Any, /) -> None: ...
    @native("container.clear")
    def clear(self) -> None: ...

    def discard(self, item: Any, /) -> None:
        _remove(self, item, None)

    def remove(self, item: Any, /) -> None:
        if _remove(self, item, _MISSING) is _MISSING:
            raise KeyError(item)

    def pop(self) -> Any:
        if not self:
            raise KeyError("pop from an empty set")
        return _pop(self)[0]

    def update(self, *others: Iterable[Any]) -> None:
        for other in others:
            _update(self, other)

    def intersection_update(self: Any, *others: Iterable[Any]) -> None:
        for other in others:
            self &= _as_set(other)

    def difference_update(self: Any, *others: Iterable[Any]) -> None:
        for other in others:
            self -= _as_set(other)

    def symmetric_difference_update(self: Any, other: Iterable[Any], /) -> None:
        self ^= _as_set(other)
