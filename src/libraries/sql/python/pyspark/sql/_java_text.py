"""A value of another kind in a column of strings. It reaches the JVM as it is, and there `toString` is called."""

from datetime import date
from typing import Any

from _runtime import unsupported
from pyspark.sql import _hash_maps

_CALENDAR = (
    "java.util.GregorianCalendar[time=?,areFieldsSet=false,areAllFieldsSet=false,lenient=true,"
    'zone=sun.util.calendar.ZoneInfo[id="Etc/UTC",offset=0,dstSavings=0,useDaylight=false,transitions=0,lastRule=null],'
    "firstDayOfWeek=1,minimalDaysInFirstWeek=1,ERA=?,YEAR={},MONTH={},WEEK_OF_YEAR=?,WEEK_OF_MONTH=?,DAY_OF_MONTH={},"
    "DAY_OF_YEAR=?,DAY_OF_WEEK=?,DAY_OF_WEEK_IN_MONTH=?,AM_PM={},HOUR={},HOUR_OF_DAY={},MINUTE={},SECOND={},"
    "MILLISECOND={},ZONE_OFFSET=?,DST_OFFSET=?]"
)


def java_text(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    if isinstance(value, list):
        return f"[{', '.join(java_text(it) for it in value)}]"
    if isinstance(value, dict):
        entries = _hash_maps.unpickled(list(value.items()))
        return "{" + ", ".join(f"{java_text(key)}={java_text(it)}" for key, it in entries) + "}"
    if isinstance(value, date):
        hour, minute, second = [getattr(value, part, 0) for part in ("hour", "minute", "second")]
        millis = value.microsecond // 1000 if hasattr(value, "microsecond") else "?"
        return _CALENDAR.format(value.year, value.month - 1, value.day, hour // 12, hour % 12, hour, minute, second, millis)
    if isinstance(value, tuple):
        unsupported("A tuple in a column of strings, where Spark shows only the address of a Java array,")
    return str(value)
