"""Dates and times. Local time is UTC, and a time zone is a fixed offset."""

from ._dates import MAXYEAR, MINYEAR, date
from ._durations import UTC, timedelta, timezone, tzinfo
from ._moments import datetime, time

__all__ = [
    "MAXYEAR",
    "MINYEAR",
    "UTC",
    "date",
    "datetime",
    "time",
    "timedelta",
    "timezone",
    "tzinfo",
]
