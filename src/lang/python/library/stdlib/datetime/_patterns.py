"""Dates as text: the `%` directives of `strftime` and `strptime`, and ISO 8601."""

import re
from typing import Any

from ._dates import calendar_day, date
from ._durations import offset_text, timedelta, timezone

_MONTHS = (
    "January February March April May June July August September October November December"
).split()
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_SHORTHANDS = {
    "c": "%a %b %e %H:%M:%S %Y",
    "x": "%m/%d/%y",
    "D": "%m/%d/%y",
    "F": "%Y-%m-%d",
    "X": "%H:%M:%S",
    "T": "%H:%M:%S",
    "R": "%H:%M",
}


def _hour(moment: Any) -> Any:
    return getattr(moment, "hour", 0)


def _week(moment: Any, days_since_its_start: int) -> str:
    return f"{(moment._day_of_year() + 6 - days_since_its_start) // 7:02}"


_WRITERS: dict[str, Any] = {
    "Y": lambda it: str(it.year),
    "y": lambda it: f"{it.year % 100:02}",
    "m": lambda it: f"{it.month:02}",
    "B": lambda it: _MONTHS[it.month - 1],
    "b": lambda it: _MONTHS[it.month - 1][:3],
    "d": lambda it: f"{it.day:02}",
    "e": lambda it: f"{it.day:2}",
    "j": lambda it: f"{it._day_of_year():03}",
    "A": lambda it: _DAYS[it.weekday()],
    "a": lambda it: _DAYS[it.weekday()][:3],
    "u": lambda it: str(it.isoweekday()),
    "w": lambda it: str(it.isoweekday() % 7),
    "U": lambda it: _week(it, it.isoweekday() % 7),
    "W": lambda it: _week(it, it.weekday()),
    "G": lambda it: str(it.isocalendar()[0]),
    "V": lambda it: f"{it.isocalendar()[1]:02}",
    "H": lambda it: f"{_hour(it):02}",
    "I": lambda it: f"{_hour(it) % 12 or 12:02}",
    "p": lambda it: "AM" if _hour(it) < 12 else "PM",
    "M": lambda it: f"{getattr(it, 'minute', 0):02}",
    "S": lambda it: f"{getattr(it, 'second', 0):02}",
    "f": lambda it: f"{getattr(it, 'microsecond', 0):06}",
    "s": lambda it: str(int(it.timestamp())),
    "z": lambda it: offset_text(it.utcoffset(), "") if hasattr(it, "tzinfo") else "",
    "Z": lambda it: hasattr(it, "tzinfo") and it.tzname() or "",
    "%": lambda it: "%",
}


def format_moment(moment: Any, format: str) -> str:
    text, mark, rest = format.partition("%")
    while mark:
        is_unpadded = rest.startswith("-")
        letter = rest[is_unpadded : is_unpadded + 1]
        if letter in _SHORTHANDS:
            field = format_moment(moment, _SHORTHANDS[letter])
        else:
            field = _WRITERS[letter](moment) if letter in _WRITERS else "%" + letter
        literal, mark, rest = rest[is_unpadded + 1 :].partition("%")
        text += ((field.lstrip("0 ") or "0") if is_unpadded else field) + literal
    return text


_OFFSET = r"Z|[-+]\d\d(?::?\d\d)?"
_TO_TWELVE = "1[0-2]|0?[1-9]"
_READERS = {
    "Y": r"\d{4}",
    "y": r"\d\d",
    "m": _TO_TWELVE,
    "B": "|".join(_MONTHS),
    "b": "|".join([name[:3] for name in _MONTHS]),
    "d": r"3[01]|[12]\d|[0 ]?[1-9]",
    "j": r"\d{1,3}",
    "A": "|".join(_DAYS),
    "a": "|".join([name[:3] for name in _DAYS]),
    "H": r"2[0-3]|[01]?\d",
    "I": _TO_TWELVE,
    "p": "AM|PM",
    "M": r"[0-5]?\d",
    "S": r"[0-5]?\d",
    "f": r"\d{1,6}",
    "z": _OFFSET,
    "Z": "UTC|GMT",
}
_compiled: dict[str, Any] = {}


def _pattern(format: str) -> str:
    def translate(found: Any) -> str:
        letter = found[1]
        if letter is None or letter == "%":
            return r"\s+" if found[0].isspace() else re.escape(found[0][0])
        if letter in "cxX":
            return _pattern(_SHORTHANDS[letter].replace("%e", "%d"))
        if letter not in _READERS:
            raise ValueError(f"'{letter}' is a bad directive in format '{format}'")
        return f"(?P<{letter}>{_READERS[letter]})"

    return re.sub(r"%(.)|\s+|.", translate, format)


def _zone(offset: Any) -> Any:
    if offset is None:
        return None
    digits = offset[1:].replace(":", "").ljust(4, "0")
    length = timedelta(hours=int(digits[:2]), minutes=int(digits[2:]))
    return timezone(-length if offset[0] == "-" else length)


def parse_moment(text: str, format: str) -> tuple[Any, ...]:
    """The arguments of a `datetime`."""
    if not isinstance(text, str):
        raise TypeError(f"strptime() argument 1 must be str, not {type(text).__name__}")
    if format not in _compiled:
        _compiled[format] = re.compile(_pattern(format), re.IGNORECASE)
    found = _compiled[format].match(text)
    if found is None:
        raise ValueError(f"time data {text!r} does not match format {format!r}")
    if found.end() < len(text):
        raise ValueError(f"unconverted data remains: {text[found.end() :]}")
    fields = found.groupdict()
    get = fields.get
    year = (int(get("y")) - 69) % 100 + 1969 if "y" in fields else int(get("Y", 1900))
    month, day, hour = int(get("m", 1)), int(get("d", 1)), int(get("H", 0))
    if name := get("b") or get("B"):
        month = [it[:3] for it in _MONTHS].index(name[:3].capitalize()) + 1
    if "j" in fields:
        year, month, day = calendar_day(date(year, 1, 1).toordinal() + int(get("j")) - 1)
    if "I" in fields:
        hour = int(get("I")) % 12 + 12 * (get("p", "").upper() == "PM")
    clock = hour, int(get("M", 0)), int(get("S", 0)), int(get("f", "").ljust(6, "0"))
    return year, month, day, *clock, _zone(get("z"))


def parse_iso(text: str, has_date: bool, has_time: bool) -> tuple[Any, ...]:
    """The arguments of a `datetime`. Those that the text lacks are 0."""
    day = r"(\d{4})-?(\d\d)-?(\d\d)" if has_date else "()()()"
    clock = rf"(\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)?({_OFFSET})?"
    found = re.fullmatch(day + (f"(?:.{clock})?" if has_date else clock), text)
    if found is None or (found[4] and not has_time):
        raise ValueError(f"Invalid isoformat string: {text!r}")
    *numbers, fraction, offset = found.groups()
    microsecond = int((fraction or "").ljust(6, "0")[:6])
    return *[int(number or 0) for number in numbers], microsecond, _zone(offset)
