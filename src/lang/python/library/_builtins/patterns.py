"""How `match` takes a subject apart. Each function gives its parts, or `None` if it does not fit."""

from collections.abc import Mapping, Sequence
from typing import Any, Optional

_Parts = Optional[list[Any]]


def _sequence_parts(subject: Any, count: int, star: int) -> _Parts:
    """`star` is the position of the pattern that takes the surplus, or -1."""
    if not isinstance(subject, Sequence) or isinstance(subject, (str, bytes)):
        return None
    parts: list[Any] = list(subject)
    if star >= 0 and len(parts) >= count - 1:
        end = len(parts) - (count - 1 - star)
        parts[star:end] = [parts[star:end]]
    return parts if len(parts) == count else None


def _mapping_parts(subject: Any, *keys: Any) -> _Parts:
    """The last part is a dict of the other items."""
    if not isinstance(subject, Mapping) or not all(key in subject for key in keys):
        return None
    others = {key: value for key, value in subject.items() if key not in keys}
    return [subject[key] for key in keys] + [others]


def _class_parts(subject: Any, kind: type, positional: int, *names: str) -> _Parts:
    if not isinstance(subject, kind):
        return None
    declared = getattr(kind, "__match_args__", ())
    # `int(n)` binds the subject itself.
    itself = [subject] if positional == 1 and kind.__module__ == "builtins" else []
    if positional > len(declared) + len(itself):
        accepts = f"{len(declared)} positional sub-pattern{'s' * (len(declared) != 1)}"
        raise TypeError(f"{kind.__name__}() accepts {accepts} ({positional} given)")
    names = (*declared[:positional], *names)
    if not all(hasattr(subject, name) for name in names):
        return None
    return itself + [getattr(subject, name) for name in names]
