"""Containers that are too wide for a line, with one item on each. Strings are never broken."""

from typing import Any


def pformat(object: Any, indent: int = 1, width: int = 80, *, sort_dicts: bool = True) -> str:
    def layout(value: Any, column: int, room: float) -> str:
        """`room` is the column where its last line must end."""
        brackets = _BRACKETS.get(type(value))
        if brackets is None or not value:
            return repr(value)
        is_wide = room < _UNLIMITED and column + len(layout(value, 0, _UNLIMITED)) > room
        is_sorted = sort_dicts if type(value) is dict else type(value) is set and is_wide
        items = _in_order(value) if is_sorted else list(value)
        close = ",)" if type(value) is tuple and len(value) == 1 else brackets[1]
        parts = []
        for count, item in enumerate(items, 1):
            label = f"{item!r}: " if type(value) is dict else ""
            end = room - len(close) if count == len(items) else width - 1
            start = column + indent + len(label)
            parts.append(
                label
                + layout(value[item] if label else item, start, end if is_wide else _UNLIMITED)
            )
        if not is_wide:
            return brackets[0] + ", ".join(parts) + close
        return brackets[0].ljust(indent) + (",\n" + " " * (column + indent)).join(parts) + close

    return layout(object, 0, width)


_UNLIMITED = float("inf")
_BRACKETS: dict[type, str] = {list: "[]", tuple: "()", dict: "{}", set: "{}"}


def _in_order(items: Any) -> list[Any]:
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=lambda item: (str(type(item)), str(item)))


def pprint(
    object: Any, stream: Any = None, indent: int = 1, width: int = 80, **options: bool
) -> None:
    print(pformat(object, indent, width, **options), file=stream)


def pp(object: Any, **options: Any) -> None:
    pprint(object, **({"sort_dicts": False} | options))


__lacks__ = "PrettyPrinter isreadable isrecursive saferepr"
