"""Lengths of time, and time zones as offsets."""

from typing import Any, Optional

SECOND = 10**6
DAY = 86400 * SECOND


class Ordered:
    """Values of one `_kind` compare as their `_rank` does."""

    _kind: str
    _rank: Any

    def _is_like(self, other: object) -> bool:
        return isinstance(other, Ordered) and self._kind == other._kind

    def _rank_of(self, other: Any) -> Any:
        if self._is_like(other):
            return other._rank
        if {self._kind, other._kind} == {"naive datetime", "aware datetime"}:
            raise TypeError("can't compare offset-naive and offset-aware datetimes")
        first, second = type(self).__name__, type(other).__name__
        raise TypeError(f"can't compare datetime.{first} to datetime.{second}")

    def __eq__(self, other: Any) -> Any:
        return self._rank == other._rank if self._is_like(other) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self._rank < self._rank_of(other) if isinstance(other, Ordered) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return self._rank <= self._rank_of(other) if isinstance(other, Ordered) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._hashed())

    def _hashed(self) -> Any:
        """What CPython hashes, which decides the partition of a key."""
        return self._rank


def rounded_quotient(dividend: int, divisor: int) -> int:
    """A half goes to the even neighbour."""
    quotient, rest = divmod(dividend, divisor)
    return quotient + (2 * abs(rest) + quotient % 2 > abs(divisor))


class timedelta(Ordered):
    """Its rank is its length in microseconds."""

    _kind = "timedelta"

    def __init__(
        self,
        days: float = 0,
        seconds: float = 0,
        microseconds: float = 0,
        milliseconds: float = 0,
        minutes: float = 0,
        hours: float = 0,
        weeks: float = 0,
    ) -> None:
        total = (((weeks * 7 + days) * 24 + hours) * 60 + minutes) * 60 + seconds
        whole = int(total)
        self._rank = whole * SECOND + round((total - whole) * SECOND or 0)
        self._rank += round(milliseconds * 1000 + microseconds)
        self.days, within_day = divmod(self._rank, DAY)
        self.seconds, self.microseconds = divmod(within_day, SECOND)

    def _hashed(self) -> Any:
        return self.days, self.seconds, self.microseconds

    def total_seconds(self) -> Any:
        return self._rank / SECOND

    def __add__(self, other: Any) -> Any:
        is_duration = isinstance(other, timedelta)
        return timedelta(0, 0, self._rank + other._rank) if is_duration else NotImplemented

    def __sub__(self, other: Any) -> Any:
        return self + -other if isinstance(other, timedelta) else NotImplemented

    def __neg__(self) -> "timedelta":
        return timedelta(0, 0, -self._rank)

    def __abs__(self) -> "timedelta":
        return timedelta(0, 0, abs(self._rank))

    def __mul__(self, factor: Any) -> Any:
        if not isinstance(factor, (int, float)):
            return NotImplemented
        top, bottom = factor.as_integer_ratio()
        return timedelta(0, 0, rounded_quotient(self._rank * top, bottom))

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return self._rank / other._rank
        top, bottom = other.as_integer_ratio()
        return timedelta(0, 0, rounded_quotient(self._rank * bottom, top))

    def __floordiv__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return self._rank // other._rank
        return timedelta(0, 0, self._rank // other)

    def __mod__(self, other: "timedelta") -> "timedelta":
        return timedelta(0, 0, self._rank % other._rank)

    def __bool__(self) -> bool:
        return bool(self._rank)

    def __str__(self) -> str:
        days = f"{self.days} day{'s' * (abs(self.days) != 1)}, " if self.days else ""
        fraction = f".{self.microseconds:06}" if self.microseconds else ""
        minutes, seconds = divmod(self.seconds, 60)
        return f"{days}{minutes // 60}:{minutes % 60:02}:{seconds:02}{fraction}"

    def __repr__(self) -> str:
        parts = {"days": self.days, "seconds": self.seconds, "microseconds": self.microseconds}
        shown = ", ".join([f"{name}={count}" for name, count in parts.items() if count])
        return f"datetime.timedelta({shown or 0})"


def offset_text(offset: Any, separator: str) -> str:
    if offset is None:
        return ""
    hours, minutes = divmod(abs(offset).seconds // 60, 60)
    return f"{'-' if offset.days < 0 else '+'}{hours:02}{separator}{minutes:02}"


class tzinfo: ...


class timezone(Ordered, tzinfo):
    _kind = "timezone"
    utc: "timezone"

    def __init__(self, offset: timedelta, name: Optional[str] = None) -> None:
        self._rank, self._name = offset, name

    def utcoffset(self, moment: Any) -> Any:
        return self._rank

    def tzname(self, moment: Any) -> str:
        return self._name or "UTC" + offset_text(self._rank or None, ":")

    def __str__(self) -> str:
        return self.tzname(None)

    def __repr__(self) -> str:
        if self._name is not None:
            return f"datetime.timezone({self._rank!r}, {self._name!r})"
        return f"datetime.timezone({self._rank!r})" if self._rank else "datetime.timezone.utc"


timezone.utc = timezone(timedelta())
UTC = timezone.utc
timedelta.__module__ = "datetime"
timezone.__module__ = "datetime"
