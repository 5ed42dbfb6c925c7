"""Times of day, alone and with a date."""

from time import time as seconds_now
from typing import Any

from ._dates import MAXYEAR, MINYEAR, calendar_day, date, require_integers
from ._durations import DAY, SECOND, UTC, Ordered, offset_text, timedelta
from ._patterns import format_moment, parse_iso, parse_moment

_EPOCH = 719163 * DAY
_CLOCK_FIELDS = ("hour", "minute", "second", "microsecond", "tzinfo")


class _Clock(Ordered):
    def _set_clock(self, hour: int, minute: int, second: int, microsecond: int, zone: Any) -> int:
        """Gives the microseconds since midnight in UTC."""
        require_integers(hour, minute, second, microsecond)
        fields = hour, minute, second, microsecond
        for name, value, end in zip(_CLOCK_FIELDS, fields, (24, 60, 60, SECOND)):
            if not 0 <= value < end:
                raise ValueError(f"{name} must be in 0..{end - 1}")
        self.hour, self.minute, self.second, self.microsecond = fields
        self.tzinfo = zone
        return ((hour * 60 + minute) * 60 + second) * SECOND + microsecond - self._offset()

    def _hashed_after(self, day: bytes) -> Any:
        if self.tzinfo is not None:
            return timedelta(0, 0, self._rank)
        return day + bytes([self.hour, self.minute, self.second]) + self.microsecond.to_bytes(3)

    def _offset(self) -> Any:
        return 0 if self.tzinfo is None else self.utcoffset()._rank

    def utcoffset(self) -> Any:
        return self.tzinfo and self.tzinfo.utcoffset(self)

    def tzname(self) -> Any:
        return self.tzinfo and self.tzinfo.tzname(self)

    def _clock_text(self, timespec: str) -> str:
        lengths = {"hours": 2, "minutes": 5, "seconds": 8, "milliseconds": 12, "microseconds": 15}
        lengths["auto"] = 15 if self.microsecond else 8
        text = f"{self.hour:02}:{self.minute:02}:{self.second:02}.{self.microsecond:06}"
        return text[: lengths[timespec]] + offset_text(self.utcoffset(), ":")

    def _clock_repr(self) -> str:
        shown = 4 if self.microsecond else 3 if self.second else 2
        text = ", ".join(map(str, (self.hour, self.minute, self.second, self.microsecond)[:shown]))
        return text if self.tzinfo is None else f"{text}, tzinfo={self.tzinfo!r}"


def _clock_of(value: Any) -> dict[str, Any]:
    return {name: getattr(value, name) for name in _CLOCK_FIELDS}


class time(_Clock):
    _kind = "time"
    min: "time"
    max: "time"

    def __init__(
        self,
        hour: int = 0,
        minute: int = 0,
        second: int = 0,
        microsecond: int = 0,
        tzinfo: Any = None,
    ) -> None:
        self._rank = self._set_clock(hour, minute, second, microsecond, tzinfo)

    @classmethod
    def fromisoformat(cls, text: str, /) -> Any:
        return cls(*parse_iso(text, has_date=False, has_time=True)[3:])

    def _hashed(self) -> Any:
        return self._hashed_after(b"")

    def replace(self, **changes: Any) -> Any:
        return type(self)(**(_clock_of(self) | changes))

    def isoformat(self, timespec: str = "auto") -> str:
        return self._clock_text(timespec)

    def strftime(self, format: str) -> str:
        return format_moment(datetime.combine(date(1900, 1, 1), self), format)

    def __format__(self, specification: str) -> str:
        return self.strftime(specification) if specification else str(self)

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        return f"datetime.time({self._clock_repr()})"


class datetime(date, _Clock):
    """Its rank counts microseconds, in UTC."""

    def __init__(
        self,
        year: int,
        month: int,
        day: int,
        hour: int = 0,
        minute: int = 0,
        second: int = 0,
        microsecond: int = 0,
        tzinfo: Any = None,
    ) -> None:
        super().__init__(year, month, day)
        self._kind = "naive datetime" if tzinfo is None else "aware datetime"
        self._rank = self._rank * DAY + self._set_clock(hour, minute, second, microsecond, tzinfo)

    @classmethod
    def _at(cls, rank: int, zone: Any) -> Any:
        local = rank if zone is None else rank + zone.utcoffset(None)._rank
        seconds, microsecond = divmod(local % DAY, SECOND)
        clock = seconds // 3600, seconds // 60 % 60, seconds % 60, microsecond
        return cls(*calendar_day(local // DAY), *clock, zone)

    @classmethod
    def fromtimestamp(cls, timestamp: float, tz: Any = None) -> Any:
        return cls._at(_EPOCH + timedelta(0, timestamp)._rank, tz)

    @classmethod
    def utcfromtimestamp(cls, timestamp: float, /) -> Any:
        return cls.fromtimestamp(timestamp)

    @classmethod
    def now(cls, tz: Any = None) -> Any:
        return cls.fromtimestamp(seconds_now(), tz)

    @classmethod
    def utcnow(cls) -> Any:
        return cls.now()

    @classmethod
    def combine(cls, day: Any, clock: Any) -> Any:
        return cls(day.year, day.month, day.day, **_clock_of(clock))

    @classmethod
    def fromisoformat(cls, text: str, /) -> Any:
        return cls(*parse_iso(text, has_date=True, has_time=True))

    @classmethod
    def strptime(cls, text: str, format: str, /) -> Any:
        return cls(*parse_moment(text, format))

    def _hashed(self) -> Any:
        return self._hashed_after(super()._hashed())

    def timestamp(self) -> Any:
        return (self._rank - _EPOCH) / SECOND

    def astimezone(self, tz: Any = None) -> Any:
        return self._at(self._rank, tz or UTC)

    def replace(self, **changes: Any) -> Any:
        return super().replace(**(_clock_of(self) | changes))

    def isoformat(self, sep: str = "T", timespec: str = "auto") -> str:
        return super().isoformat() + sep + self._clock_text(timespec)

    def date(self) -> Any:
        return date(self.year, self.month, self.day)

    def time(self) -> Any:
        return time(self.hour, self.minute, self.second, self.microsecond)

    def __add__(self, other: Any) -> Any:
        is_duration = isinstance(other, timedelta)
        return self._at(self._rank + other._rank, self.tzinfo) if is_duration else NotImplemented

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return self + -other
        if not isinstance(other, datetime):
            return NotImplemented
        if not self._is_like(other):
            raise TypeError("can't subtract offset-naive and offset-aware datetimes")
        return timedelta(0, 0, self._rank - other._rank)

    def __str__(self) -> str:
        return self.isoformat(" ")

    def __repr__(self) -> str:
        return f"datetime.datetime({self.year}, {self.month}, {self.day}, {self._clock_repr()})"


time.min = time()
time.max = time(23, 59, 59, SECOND - 1)
time.__module__ = "datetime"
datetime.min = datetime(MINYEAR, 1, 1)
datetime.max = datetime(MAXYEAR, 12, 31, 23, 59, 59, SECOND - 1)
datetime.__module__ = "datetime"
