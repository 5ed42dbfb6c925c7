"""The built-in functions.

Those that call the learner's code are written in Python, so that the driver can wait for an action
inside them.
"""

import builtins
from sys import stdout
from typing import Any, Callable, Iterable, Iterator, NoReturn, Optional

from _builtins.objects import _MISSING, generator_
from _runtime import names_in, native, running_module, unsupported, write_echo

_Key = Optional[Callable[[Any], Any]]
# A loop that waits for Enter again and again would never end.
_waits_left = 20


@native
def len_(value: Any, /) -> int: ...
@native
def hash_(value: Any, /) -> int: ...
@native
def id_(value: Any, /) -> int: ...
@native
def repr_(value: Any, /) -> str: ...
@native
def format_(value: Any, specification: str = "", /) -> str: ...
@native
def isinstance_(value: Any, classes: Any, /) -> bool: ...
@native
def issubclass_(kind: type, classes: Any, /) -> bool: ...
@native
def callable_(value: Any, /) -> bool: ...
@native
def setattr_(target: Any, name: str, value: Any, /) -> None: ...
@native("builtins.setattr")
def delattr_(target: Any, name: str, /) -> None: ...
@native
def sum_(items: Iterable[Any], /, start: Any = 0) -> Any: ...
@native
def _getattr(value: Any, name: str) -> Any: ...
@native
def _iter(value: Any) -> Iterator[Any]: ...
@native
def _advance(iterator: Any, default: Any) -> Any: ...
@native
def _go_on_as(fresh: Iterator[Any]) -> None: ...
@native("syntax.returned")
def _returned(iterator: Any) -> Any: ...
@native
def _sorted(items: list[Any], keys: list[Any], reverse: bool) -> list[Any]: ...


def print_(
    *values: Any,
    sep: Optional[str] = " ",
    end: Optional[str] = "\n",
    file: Any = None,
    flush: bool = False,
) -> None:
    text = (" " if sep is None else sep).join([str(value) for value in values])
    (stdout if file is None else file).write(text + ("\n" if end is None else end))
    if flush and file is not None:
        file.flush()


def _echo(value: Any) -> None:
    if value is not None:
        write_echo(repr(value))


# A notebook's `_`.
_last_echoed: Any = ""


def _echo_and_keep(value: Any) -> None:
    global _last_echoed
    _echo(value)
    if value is not None:
        _last_echoed = value


def getattr_(value: Any, name: str, default: Any = _MISSING, /) -> Any:
    try:
        return _getattr(value, name)
    except AttributeError:
        if default is _MISSING:
            raise
        return default


def hasattr_(value: Any, name: str, /) -> bool:
    absent = object()
    return getattr(value, name, absent) is not absent


def vars_(value: Any = _MISSING, /) -> Any:
    from _namespaces import Namespace

    if value is _MISSING:
        return locals_()
    return value.__dict__ if names_in(value) is None else Namespace(value)


def globals_() -> Any:
    from _namespaces import Namespace

    return Namespace(running_module())


def locals_() -> Any:
    from _namespaces import at_top_level

    return globals_() if at_top_level() else unsupported("locals() inside a function")


def dir_(value: Any = _MISSING, /) -> list[str]:
    names = list(locals_()) if value is _MISSING else names_in(value)
    return unsupported("dir() of anything but a module of yours") if names is None else sorted(names)


def eval_(source: str, /, *namespaces: Any) -> Any:
    from ast import literal_eval

    try:
        return literal_eval(source)
    except (ValueError, SyntaxError):
        unsupported("eval() of anything but a literal")


def input_(prompt: Any = "", /) -> NoReturn:
    unsupported("Reading standard input")


def _call_and_discard(function: Any, *arguments: Any) -> None:
    """A statement `input(…)` keeps Spark's page open until Enter is pressed. That wait is over at once."""
    global _waits_left
    if function is input_ and _waits_left:
        _waits_left -= 1
        print(*arguments, end="")
    else:
        function(*arguments)


def __import__(name: str, *others: Any, **options: Any) -> NoReturn:
    unsupported("__import__")


__builtins__ = builtins


def _script_file() -> str:
    from _files import script_file

    return script_file()


def iter_(source: Any, sentinel: Any = _MISSING, /) -> Iterator[Any]:
    return _iter(source) if sentinel is _MISSING else _until(source, sentinel)


def _until(produce: Callable[[], Any], sentinel: Any) -> Iterator[Any]:
    while (item := produce()) != sentinel:
        yield item


def next_(iterator: Any, default: Any = _MISSING, /) -> Any:
    if type(iterator) is generator_:
        for item in iterator:
            return item
    elif (item := _advance(iterator, _MISSING)) is not _MISSING:
        return item
    if default is _MISSING:
        returned = _returned(iterator)
        raise StopIteration if returned is None else StopIteration(returned)
    return default


def _drained(items: Any) -> Any:
    return [item for item in items] if type(items) is generator_ else items


def map_(
    function: Callable[..., Any], items: Iterable[Any], /, *others: Iterable[Any]
) -> Iterator[Any]:
    """A generator starts at its first item, which is too late to complain of an argument."""
    return _map(function, zip(items, *others) if others else _iter(items), bool(others))


# These are classes in CPython, and go on after an exception, which would end a generator.


def _map(function: Callable[..., Any], items: Iterator[Any], are_rows: bool) -> Iterator[Any]:
    try:
        if are_rows:
            for arguments in items:
                yield function(*arguments)
        else:
            for item in items:
                yield function(item)
    except BaseException:
        _go_on_as(_map(function, items, are_rows))
        raise


def filter_(keeps: _Key, items: Iterable[Any], /) -> Iterator[Any]:
    return _filter(keeps, _iter(items))


def _filter(keeps: _Key, items: Iterator[Any]) -> Iterator[Any]:
    try:
        for item in items:
            if item if keeps is None else keeps(item):
                yield item
    except BaseException:
        _go_on_as(_filter(keeps, items))
        raise


def enumerate_(iterable: Iterable[Any], start: int = 0) -> Iterator[tuple[int, Any]]:
    if not isinstance(start, int):
        raise TypeError(f"'{type(start).__name__}' object cannot be interpreted as an integer")
    return _enumerate(_iter(iterable), start)


def _enumerate(items: Iterator[Any], number: int) -> Iterator[tuple[int, Any]]:
    try:
        for item in items:
            yield number, item
            number += 1
    except BaseException:
        _go_on_as(_enumerate(items, number))
        raise


def zip_(*iterables: Iterable[Any], strict: bool = False) -> Iterator[tuple[Any, ...]]:
    return _zip([_iter(iterable) for iterable in iterables], strict)


def _zip(iterators: list[Iterator[Any]], strict: bool) -> Iterator[tuple[Any, ...]]:
    end = object()
    try:
        while iterators:
            row: list[Any] = []
            for iterator in iterators:
                item = next(iterator, end)
                if item is end:
                    if strict and (row or any(next(it, end) is not end for it in iterators)):
                        raise ValueError("zip() arguments have different lengths")
                    return
                row.append(item)
            yield tuple(row)
    except BaseException:
        _go_on_as(_zip(iterators, strict))
        raise


def reversed_(sequence: Any, /) -> Iterator[Any]:
    if hasattr(sequence, "__reversed__"):
        return iter(sequence.__reversed__())
    if isinstance(sequence, dict) or hasattr(sequence, "mapping"):
        return iter(list(sequence)[::-1])
    if not hasattr(sequence, "__getitem__"):
        raise TypeError(f"'{type(sequence).__name__}' object is not reversible")
    return (sequence[at] for at in range(len(sequence) - 1, -1, -1))


def sorted_(items: Iterable[Any], /, *, key: _Key = None, reverse: bool = False) -> list[Any]:
    items = list(items)
    return _sorted(items, items if key is None else [key(item) for item in items], reverse)


def any_(items: Iterable[Any], /) -> bool:
    for item in items:
        if item:
            return True
    return False


def all_(items: Iterable[Any], /) -> bool:
    for item in items:
        if not item:
            return False
    return True


def min_(
    first: Any, second: Any = _MISSING, /, *others: Any, key: _Key = None, default: Any = _MISSING
) -> Any:
    if second is _MISSING:
        return _extreme("min", first, key, default)
    if others or key is not None:
        return _extreme("min", (first, second, *others), key, default)
    return second if second < first else first


def max_(
    first: Any, second: Any = _MISSING, /, *others: Any, key: _Key = None, default: Any = _MISSING
) -> Any:
    if second is _MISSING:
        return _extreme("max", first, key, default)
    if others or key is not None:
        return _extreme("max", (first, second, *others), key, default)
    return second if second > first else first


def _extreme(name: str, items: Iterable[Any], key: _Key, best: Any) -> Any:
    record, is_max = _MISSING, name == "max"
    for item in items:
        score = item if key is None else key(item)
        if record is _MISSING or (score > record if is_max else score < record):
            best, record = item, score
    if best is _MISSING:
        raise ValueError(f"{name}() arg is an empty sequence")
    return best


def exit_(status: Any = None, /) -> NoReturn:
    import sys

    sys.exit(status)


quit_ = exit_


def open_(file: Any, *arguments: Any, **options: Any) -> Any:
    import io

    return io.open(file, *arguments, **options)
