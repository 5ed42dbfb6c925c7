"""Parameters for a constructor that is made from a list of fields, as a named tuple's is."""

from typing import Any, Sequence


def bind_arguments(
    function: str,
    names: Sequence[str],
    defaults: dict[str, Any],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
) -> tuple[Any, ...]:
    """One value for each name. The counts in its errors include `self`."""
    if len(args) > len(names):
        most = len(names) + 1
        takes = f"from {most - len(defaults)} to {most}" if defaults else most
        noun = "argument" if takes == 1 else "arguments"
        raise TypeError(
            f"{function}() takes {takes} positional {noun} but {len(args) + 1} were given"
        )
    given = dict(zip(names, args))
    for name in kwargs:
        if name in given or name not in names:
            fault = "multiple values for" if name in given else "an unexpected keyword"
            raise TypeError(f"{function}() got {fault} argument {name!r}")
    given = defaults | given | kwargs
    if missing := [repr(name) for name in names if name not in given]:
        *others, last = missing
        listed = f"s: {', '.join(others)}{',' * (len(others) > 1)} and" if others else ":"
        count = len(missing)
        raise TypeError(f"{function}() missing {count} required positional argument{listed} {last}")
    return tuple([given[name] for name in names])
