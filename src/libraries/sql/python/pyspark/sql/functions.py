"""`pyspark.sql.functions`. Here are those that are more than a call of one of SQL's; `functions/wrappers.rs` adds the others."""

from random import Random as _Random
from typing import Any, Callable, Optional

from pyspark.sql import _engine
from pyspark.sql._arguments import refuse as _refuse
from pyspark.sql.column import Column, _call, _column, _literal, _named
from pyspark.sql.udf import UserDefinedFunction


def _trimming(name: str) -> Callable[..., Column]:
    return lambda col, trim=None: _call(name, [_named(it) for it in (trim, col) if it is not None])


def _distinct(name: str) -> Callable[..., Column]:
    return lambda col, *cols: Column("distinct", name, [_named(it) for it in (col, *cols)])


def _drawing(name: str) -> Callable[..., Column]:
    """The seed belongs to the Column, so each use of it draws the same numbers."""
    return lambda seed=None: _call(name, [_Random().getrandbits(62) if seed is None else seed])


def _order(method: Callable[..., Column]) -> Callable[[Any], Column]:
    return lambda col: method(_named(col))


def col(col: str) -> Column:
    return _named(col)


def lit(col: Any) -> Column:
    return _literal(col)


def expr(str: str) -> Column:
    parsed = Column("sql", str)
    _engine.call(_engine.heading, parsed._tree)
    return parsed


def count(col: Any) -> Column:
    return _call("count", [_named(col)])


def when(condition: Column, value: Any) -> Column:
    return _call("when", [_column("condition", condition), value])


def log(arg1: Any, arg2: Any = None) -> Column:
    return _call("ln", [_named(arg1)]) if arg2 is None else _call("log", [arg1, _named(arg2)])


def make_timestamp(
    years: Any = None, months: Any = None, days: Any = None, hours: Any = None, mins: Any = None, secs: Any = None,
    timezone: Any = None, date: Any = None, time: Any = None,
) -> Column:
    _refuse("make_timestamp", date=date, time=time)
    parts = (years, months, days, hours, mins, secs, timezone)
    return _call("make_timestamp", [_named(it) if isinstance(it, str) else it for it in parts if it is not None])


def call_function(funcName: str, *cols: Any) -> Column:
    return _call(funcName, [_named(it) for it in cols])


def call_udf(udfName: str, *cols: Any) -> Column:
    return call_function(udfName, *cols)


def printf(format: Any, *cols: Any) -> Column:
    return call_function("printf", format, *cols)


def broadcast(df: Any) -> Any:
    return df.hint("broadcast")


def udf(f: Any = None, returnType: Any = "string", *, useArrow: Optional[bool] = None) -> Any:
    """Also a decorator, with or without the type."""
    _refuse("udf", useArrow=useArrow)
    if callable(f):
        return UserDefinedFunction(f, returnType)
    return lambda function: UserDefinedFunction(function, returnType if f is None else f)


column = col
asc = _order(Column.asc)
desc = _order(Column.desc)
asc_nulls_first = _order(Column.asc_nulls_first)
asc_nulls_last = _order(Column.asc_nulls_last)
desc_nulls_first = _order(Column.desc_nulls_first)
desc_nulls_last = _order(Column.desc_nulls_last)
countDistinct = _distinct("count")
count_distinct = _distinct("count")
sumDistinct = _distinct("sum")
sum_distinct = _distinct("sum")
trim = _trimming("trim")
ltrim = _trimming("ltrim")
rtrim = _trimming("rtrim")
rand = _drawing("rand")
randn = _drawing("randn")
