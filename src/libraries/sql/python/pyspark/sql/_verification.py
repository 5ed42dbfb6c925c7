"""createDataFrame makes a record of each row, and checks its values against a schema that it is given."""

from typing import Any, Callable

from pyspark.errors import PySparkTypeError, PySparkValueError
from pyspark.sql.types import ArrayType, DataType, MapType, StructType, _to_cell

_BOUNDS = {"byte": 1 << 7, "short": 1 << 15, "integer": 1 << 31, "long": 1 << 63}


def record_maker(struct: StructType, verifies: bool) -> Callable[[Any], Any]:
    """Most values are cells as they are, which their class and their size show."""
    columns: list[Any] = [(at, it.dataType._plain, _BOUNDS.get(it.dataType._name), it) for at, it in enumerate(struct.fields)]

    def to_record(row: Any) -> Any:
        if not isinstance(row, (tuple, list)) or len(row) != len(columns):
            if verifies and not _is_acceptable(row, struct):
                verify(row, struct)
            row = struct._values(row)
        cells = list(row)
        for at, plain, bound, field in columns:
            value = cells[at]
            if value.__class__ is not plain or bound and abs(value) >= bound:
                if verifies:
                    verify(value, field.dataType, field.nullable, f"field {field.name}")
                cells[at] = _to_cell(value, field.dataType)
        return tuple(cells)

    return to_record


def verify(value: Any, data_type: DataType, nullable: bool = True, place: str = "") -> None:
    """`place` names the value in a message."""
    if value is None:
        if not nullable:
            raise PySparkValueError(f"{place}: This field is not nullable, but got None.", "FIELD_NOT_NULLABLE_WITH_NAME")
    elif not _is_acceptable(value, data_type):
        message = f"{data_type!r} can not accept object {value!r} in type {type(value)}."
        if place:
            raise PySparkTypeError(f"{place}: {message}", "FIELD_DATA_TYPE_UNACCEPTABLE_WITH_NAME")
        raise PySparkTypeError(message, "FIELD_DATA_TYPE_UNACCEPTABLE")
    elif data_type._name in _BOUNDS:
        bound = _BOUNDS[data_type._name]
        if not -bound <= value < bound:
            message = f"Value for `obj` must be between {-bound} and {bound - 1} (inclusive), got {value}"
            raise PySparkValueError(message, "VALUE_OUT_OF_BOUNDS")
    elif isinstance(data_type, ArrayType):
        for item in value:
            verify(item, data_type.elementType, data_type.containsNull, f"element in array {place}")
    elif isinstance(data_type, MapType):
        for key, item in value.items():
            verify(key, data_type.keyType, False, f"key of map {place}")
            verify(item, data_type.valueType, data_type.valueContainsNull, f"value of map {place}")
    elif isinstance(data_type, StructType):
        within = f" in {place}" if place else ""
        for item, field in zip(data_type._values(value), data_type.fields):
            verify(item, field.dataType, field.nullable, f"field {field.name}{within}")


def _is_acceptable(value: Any, data_type: DataType) -> bool:
    if isinstance(data_type, StructType):
        return isinstance(value, (tuple, list, dict)) or hasattr(value, "__dict__")
    return isinstance(value, data_type._accepts) and not (isinstance(value, bool) and data_type._name in _BOUNDS)
