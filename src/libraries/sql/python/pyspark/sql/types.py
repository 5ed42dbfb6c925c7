"""Schemas and rows. `_form` is a type as the engine reads it, and a cell a value as records have it."""

import json
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any, Iterator, Optional

from pyspark.errors import PySparkAttributeError, PySparkValueError
from pyspark.sql import _engine, _hash_maps
from pyspark.sql._arguments import refuse
from pyspark.sql._java_text import java_text


class DataType:
    _name = ""
    # The classes of the values that it takes.
    _accepts: tuple[type, ...] = ()
    # The class of the values that are cells as they are.
    _plain: Optional[type] = None

    def _form(self) -> Any:
        return self._name

    def _to_cell(self, value: Any) -> Any:
        return value

    def _from_cell(self, cell: Any) -> Any:
        return cell

    def typeName(self) -> str:
        return type(self).__name__[:-4].lower()

    def simpleString(self) -> str:
        return _engine.type_text(self._form(), "simple")

    def jsonValue(self) -> Any:
        return json.loads(_engine.type_text(self._form(), "json"))

    def json(self) -> str:
        return json.dumps(self.jsonValue(), separators=(",", ":"), sort_keys=True)

    @classmethod
    def fromDDL(cls, ddl: str) -> Any:
        return _parse(ddl)

    @classmethod
    def fromJson(cls, json: Any) -> Any:
        return _of_json(json)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DataType) and self._form() == other._form()

    def __hash__(self) -> int:
        return hash(repr(self))


class NullType(DataType):
    _name = "void"


class BooleanType(DataType):
    _name = "boolean"
    _accepts = (bool,)
    _plain = bool


class StringType(DataType):
    _name = "string"
    _accepts = (object,)
    _plain = str

    def _to_cell(self, value: Any) -> Any:
        return value if type(value) is str else java_text(value)


class NumericType(DataType): ...


class IntegralType(NumericType):
    _accepts = (int,)
    _plain = int


class ByteType(IntegralType):
    _name = "byte"


class ShortType(IntegralType):
    _name = "short"


class IntegerType(IntegralType):
    _name = "integer"


class LongType(IntegralType):
    _name = "long"


class FloatType(NumericType):
    _name = "float"
    _accepts = (float,)
    _plain = float


class DoubleType(NumericType):
    _name = "double"
    _accepts = (float,)
    _plain = float


class _Text(DataType):
    """Its cells are text."""

    def _to_cell(self, value: Any) -> Any:
        return str(value)


class DecimalType(_Text, NumericType):
    _accepts = (Decimal,)

    def __init__(self, precision: int = 10, scale: int = 0) -> None:
        self.precision, self.scale, self._name = precision, scale, f"decimal({precision},{scale})"

    def _from_cell(self, cell: Any) -> Any:
        return Decimal(cell)

    def __repr__(self) -> str:
        return f"DecimalType({self.precision},{self.scale})"


class DateType(_Text):
    _name = "date"
    _accepts = (date,)

    def _from_cell(self, cell: Any) -> Any:
        return date.fromisoformat(cell)


class TimestampType(_Text):
    _name = "timestamp"
    _accepts = (datetime,)

    def _from_cell(self, cell: Any) -> Any:
        return datetime.fromisoformat(cell.ljust(26, "0") if "." in cell else cell)


class TimestampNTZType(_Text):
    _name = "timestamp_ntz"
    _accepts = (datetime,)

    def _from_cell(self, cell: Any) -> Any:
        return TimestampType()._from_cell(cell)

    def typeName(self) -> str:
        return self._name


class BinaryType(DataType):
    _name = "binary"
    _accepts = (bytes,)

    def _to_cell(self, value: Any) -> Any:
        return f"[{' '.join(f'{octet:02X}' for octet in value)}]"

    def _from_cell(self, cell: Any) -> Any:
        return bytes([int(digits, 16) for digits in cell[1:-1].split()])


class _IntervalType(DataType):
    """Its cells are months or microseconds. A field is a place in `_units`."""

    _units: tuple[str, ...] = ()

    def __init__(self, startField: Optional[int] = None, endField: Optional[int] = None) -> None:
        self.startField = startField or 0
        self.endField = endField if endField is not None else len(self._units) - 1 if startField is None else startField
        self._name = "interval " + " to ".join(self._units[at] for at in sorted({self.startField, self.endField}))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.startField}, {self.endField})"


class DayTimeIntervalType(_IntervalType):
    DAY = 0
    HOUR = 1
    MINUTE = 2
    SECOND = 3
    _units = ("day", "hour", "minute", "second")
    _accepts = (timedelta,)

    def _to_cell(self, value: Any) -> Any:
        return value // timedelta(microseconds=1)

    def _from_cell(self, cell: Any) -> Any:
        return timedelta(microseconds=cell)


class YearMonthIntervalType(_IntervalType):
    YEAR = 0
    MONTH = 1
    _units = ("year", "month")

    def _from_cell(self, cell: Any) -> Any:
        raise NotImplementedError("[NOT_IMPLEMENTED] YearMonthIntervalType.fromInternal is not implemented.")


class ArrayType(DataType):
    _accepts = (list, tuple)

    def __init__(self, elementType: DataType, containsNull: bool = True) -> None:
        self.elementType, self.containsNull = elementType, containsNull

    def _form(self) -> Any:
        return "array", [("element", self.elementType._form(), self.containsNull)]

    def _to_cell(self, value: Any) -> Any:
        return [_to_cell(item, self.elementType) for item in value]

    def _from_cell(self, cell: Any) -> Any:
        return [_from_cell(item, self.elementType) for item in cell]

    def __repr__(self) -> str:
        return f"ArrayType({self.elementType!r}, {self.containsNull})"


class MapType(DataType):
    _accepts = (dict,)

    def __init__(self, keyType: DataType, valueType: DataType, valueContainsNull: bool = True) -> None:
        self.keyType, self.valueType, self.valueContainsNull = keyType, valueType, valueContainsNull

    def _form(self) -> Any:
        return "map", [("key", self.keyType._form(), False), ("value", self.valueType._form(), self.valueContainsNull)]

    def _to_cell(self, value: Any) -> Any:
        return _hash_maps.unpickled([(_to_cell(key, self.keyType), _to_cell(it, self.valueType)) for key, it in value.items()])

    def _from_cell(self, cell: Any) -> Any:
        entries = _hash_maps.to_pickle(cell, isinstance(self.keyType, LongType))
        return {_from_cell(key, self.keyType): _from_cell(it, self.valueType) for key, it in entries}

    def __repr__(self) -> str:
        return f"MapType({self.keyType!r}, {self.valueType!r}, {self.valueContainsNull})"


class StructField(DataType):
    def __init__(self, name: str, dataType: DataType, nullable: bool = True, metadata: Any = None) -> None:
        refuse("StructField", metadata=metadata)
        self.name, self.dataType, self.nullable = name, dataType, nullable
        self.metadata: dict[str, Any] = {}

    def _form(self) -> Any:
        return self.name, self.dataType._form(), self.nullable

    def simpleString(self) -> str:
        return f"{self.name}:{self.dataType.simpleString()}"

    def jsonValue(self) -> Any:
        return StructType([self]).jsonValue()["fields"][0]

    @classmethod
    def fromJson(cls, json: Any) -> Any:
        return _of_json({"type": "struct", "fields": [json]})[0]

    def __repr__(self) -> str:
        return f"StructField({self.name!r}, {self.dataType!r}, {self.nullable})"


class StructType(DataType):
    _accepts = (object,)

    def __init__(self, fields: Optional[list[StructField]] = None) -> None:
        self.fields = list(fields or [])
        self.names = [field.name for field in self.fields]

    def add(self, field: Any, data_type: Any = None, nullable: bool = True, metadata: Any = None) -> "StructType":
        self.fields.append(field if data_type is None else StructField(field, _parse(data_type), nullable, metadata))
        self.names.append(self.fields[-1].name)
        return self

    def fieldNames(self) -> list[str]:
        return list(self.names)

    def treeString(self, maxDepth: Optional[int] = None) -> str:
        lines = _engine.type_text(self._form(), "tree").splitlines(True)
        return "".join(line for line in lines if (maxDepth or 0) <= 0 or line.partition("-")[0].count("|") <= (maxDepth or 0))

    def _form(self) -> Any:
        return "struct", [field._form() for field in self.fields]

    def _values(self, value: Any) -> Any:
        """One for each field, from a tuple, a dict or an object."""
        if not isinstance(value, (tuple, list)):
            value = [(value if isinstance(value, dict) else vars(value)).get(name) for name in self.names]
        if len(value) != len(self.fields):
            message = f"Length of object ({len(value)}) does not match with length of fields ({len(self.fields)})."
            raise PySparkValueError(message, "FIELD_STRUCT_LENGTH_MISMATCH")
        return value

    def _to_cell(self, value: Any) -> Any:
        return tuple([_to_cell(it, field.dataType) for it, field in zip(self._values(value), self.fields)])

    def _from_cell(self, cell: Any) -> Any:
        return _row(self.names, [_from_cell(it, field.dataType) for it, field in zip(cell, self.fields)])

    def __iter__(self) -> Iterator[StructField]:
        return iter(self.fields)

    def __len__(self) -> int:
        return len(self.fields)

    def __getitem__(self, key: Any) -> Any:
        return {field.name: field for field in self.fields}[key] if isinstance(key, str) else self.fields[key]

    def __repr__(self) -> str:
        return f"StructType({self.fields!r})"


class Row(tuple[Any, ...]):
    """With keywords, a row. With plain strings, also a maker of rows with those fields."""

    __fields__: Optional[list[str]] = None

    def __new__(cls, *values: Any, **named: Any) -> "Row":
        return _row(list(named), named.values()) if named else tuple.__new__(cls, values)

    def __call__(self, *values: Any) -> "Row":
        return _row(list(self), values)

    def asDict(self, recursive: bool = False) -> dict[str, Any]:
        def plain(value: Any) -> Any:
            if isinstance(value, list):
                return [plain(item) for item in value]
            return value.asDict(True) if isinstance(value, Row) else value

        return {name: plain(it) if recursive else it for name, it in zip(self.__fields__ or [], self)}

    def __contains__(self, item: Any) -> bool:
        return item in (self.__fields__ or tuple(self))

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str) and key not in (self.__fields__ or []):
            raise PySparkValueError(key)
        return tuple.__getitem__(self, (self.__fields__ or []).index(key) if isinstance(key, str) else key)

    def __getattr__(self, name: str) -> Any:
        if name not in (self.__fields__ or []):
            raise PySparkAttributeError(f"Attribute `{name}` is not supported.", "ATTRIBUTE_NOT_SUPPORTED")
        return self[name]

    def __repr__(self) -> str:
        if self.__fields__ is None:
            return f"<Row({', '.join(repr(value) for value in self)})>"
        return f"Row({', '.join(f'{name}={value!r}' for name, value in zip(self.__fields__, self))})"


def _row(names: list[str], values: Any) -> Row:
    row: Row = tuple.__new__(Row, values)
    row.__fields__ = names
    return row


def _to_cell(value: Any, data_type: DataType) -> Any:
    """As in PySpark, a value of another type than declared is null."""
    return data_type._to_cell(value) if value is not None and isinstance(value, data_type._accepts) else None


def _from_cell(cell: Any, data_type: DataType) -> Any:
    return None if cell is None else data_type._from_cell(cell)


def _parse(data_type: Any) -> Any:
    return _of_form(_engine.call(_engine.parse_type, data_type)) if isinstance(data_type, str) else data_type


def _of_json(value: Any) -> Any:
    return _parse(json.dumps(value))


def _of_form(form: Any) -> Any:
    if isinstance(form, str) and form.startswith("decimal"):
        return DecimalType(*[int(digits) for digits in form[8:-1].split(",")])
    if isinstance(form, str) and form.startswith("interval"):
        units = form.split()[1::2]
        interval = DayTimeIntervalType if units[0] in DayTimeIntervalType._units else YearMonthIntervalType
        return interval(*[interval._units.index(unit) for unit in units])
    if isinstance(form, str):
        atomic = [StringType, LongType, IntegerType, DoubleType, BooleanType, DateType, TimestampType, FloatType, ShortType, ByteType, NullType, BinaryType, TimestampNTZType]
        return next(kind() for kind in atomic if kind._name == form)
    kind, parts = form[0], [StructField(name, _of_form(it), nullable) for name, it, nullable in form[1]]
    if kind == "array":
        return ArrayType(parts[0].dataType, parts[0].nullable)
    return MapType(parts[0].dataType, parts[1].dataType, parts[1].nullable) if kind == "map" else StructType(parts)
