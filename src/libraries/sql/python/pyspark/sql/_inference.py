"""The schema that Python values imply. An `int` is a `bigint` and a `float` a `double`."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import reduce
from typing import Any, Iterable

from pyspark.errors import PySparkTypeError
from pyspark.sql import types
from pyspark.sql.types import ArrayType, DataType, MapType, NullType, Row, StringType, StructField, StructType

ATOMIC: list[tuple[type, DataType]] = [
    (type(None), NullType()),
    (str, StringType()),
    (bool, types.BooleanType()),
    (int, types.LongType()),
    (float, types.DoubleType()),
    (Decimal, types.DecimalType(38, 18)),
    (datetime, types.TimestampType()),
    (date, types.DateType()),
    (timedelta, types.DayTimeIntervalType()),
    (bytes, types.BinaryType()),
]
_ATOMIC_CLASSES = {kind for kind, _ in ATOMIC}


def type_of(value: Any) -> DataType:
    for kind, data_type in ATOMIC:
        if isinstance(value, kind):
            return data_type
    if isinstance(value, list):
        return ArrayType(common(type_of(item) for item in value))
    if isinstance(value, dict):
        return MapType(common(type_of(key) for key in value), common(type_of(it) for it in value.values()))
    return schema_of(value)


def schema_of(row: Any) -> StructType:
    if isinstance(row, (tuple, list)):
        names = getattr(row, "__fields__", None) or getattr(row, "_fields", None)
        named = list(zip(names or [f"_{at + 1}" for at in range(len(row))], row))
    elif isinstance(row, dict) or hasattr(row, "__dict__"):
        named = sorted((row if isinstance(row, dict) else vars(row)).items())
    else:
        message = f"Can not infer schema for type: `{type(row).__name__}`."
        raise PySparkTypeError(message, "CANNOT_INFER_SCHEMA_FOR_TYPE")
    return StructType([StructField(name, type_of(value)) for name, value in named])


def common_schema(rows: Iterable[Any]) -> Any:
    """Rows of one shape imply one schema, so the first of them stands for all."""
    firsts: dict[Any, Any] = {}
    for row in rows:
        firsts.setdefault(_shape(row), row)
    return common(schema_of(row) for row in firsts.values())


def _shape(value: Any) -> Any:
    """All that a value's type depends on."""
    if isinstance(value, (tuple, list)):
        return value.__class__, _shapes(value), tuple(value.__fields__ or ()) if isinstance(value, Row) else None
    if isinstance(value, dict):
        return dict, tuple(value), _shapes(value), _shapes(value.values())
    return value.__class__, _shape(vars(value)) if hasattr(value, "__dict__") else None


def _shapes(values: Iterable[Any]) -> tuple[Any, ...]:
    return tuple([it.__class__ if it.__class__ in _ATOMIC_CLASSES else _shape(it) for it in values])


def common(all: Iterable[DataType]) -> Any:
    return reduce(merge, all, NullType())


def merge(a: Any, b: Any) -> Any:
    if isinstance(a, NullType) or isinstance(b, NullType):
        return b if isinstance(a, NullType) else a
    if type(a) is not type(b):
        if StringType in (type(a), type(b)) and a._name and b._name:
            return StringType()
        message = f"Can not merge type `{type(a).__name__}` and `{type(b).__name__}`."
        raise PySparkTypeError(message, "CANNOT_MERGE_TYPE")
    if isinstance(a, StructType):
        found = {field.name: field.dataType for field in a}
        for field in b:
            found[field.name] = merge(found.get(field.name, NullType()), field.dataType)
        return StructType([StructField(name, it) for name, it in found.items()])
    if isinstance(a, ArrayType):
        return ArrayType(merge(a.elementType, b.elementType))
    return MapType(merge(a.keyType, b.keyType), merge(a.valueType, b.valueType)) if isinstance(a, MapType) else a


def is_undetermined(data_type: DataType) -> bool:
    return "NullType()" in repr(data_type)
