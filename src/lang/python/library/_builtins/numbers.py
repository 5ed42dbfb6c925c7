"""`int`, `bool` and `float`. The VM does their arithmetic."""

from typing import Any, Optional

from _runtime import native, unsupported


@native
def _round_float(number: float, digits: Optional[int]) -> Any: ...


@native
def _index(value: Any) -> int: ...


@native
def abs_(number: Any, /) -> Any: ...


class int_:
    imag = 0
    denominator = 1

    @native
    def __new__(cls, value: Any = 0, /, base: Optional[int] = None) -> Any: ...

    @property
    def real(self: Any) -> int:
        return int(self)

    numerator = real

    def bit_length(self: Any) -> int:
        return len(format(abs(self), "b")) if self else 0

    def bit_count(self: Any) -> int:
        return format(self, "b").count("1")

    def as_integer_ratio(self: Any) -> tuple[int, int]:
        return int(self), 1


class bool_(int):
    @native
    def __new__(cls, value: Any = False, /) -> Any: ...


class float_:
    imag = 0.0

    @native
    def __new__(cls, value: Any = 0.0, /) -> Any: ...

    @property
    def real(self: Any) -> float:
        return float(self)

    def is_integer(self: Any) -> bool:
        return bool(self % 1 == 0)

    def as_integer_ratio(self: Any) -> tuple[int, int]:
        int(self)  # Raises for an infinity or a NaN.
        scaled, denominator = self, 1
        while scaled % 1:
            scaled, denominator = scaled * 2, denominator * 2
        return int(scaled), denominator


def complex_(*parts: Any) -> Any:
    unsupported("A complex number")


def round_(number: Any, ndigits: Optional[int] = None) -> Any:
    if isinstance(number, float):
        return _round_float(number, ndigits)
    if isinstance(number, int):
        if ndigits is None or ndigits >= 0:
            return int(number)
        unit = 10**-ndigits
        units, rest = divmod(number, unit)
        return (units + (rest * 2 + units % 2 > unit)) * unit
    if not hasattr(number, "__round__"):
        raise TypeError(f"type {type(number).__name__} doesn't define __round__ method")
    return number.__round__() if ndigits is None else number.__round__(ndigits)


def divmod_(dividend: Any, divisor: Any, /) -> tuple[Any, Any]:
    return dividend // divisor, dividend % divisor


def pow_(base: Any, exp: Any, mod: Optional[int] = None) -> Any:
    if mod is None:
        return base**exp
    if exp < 0:
        unsupported("A modular inverse")
    result = 1 % mod
    for bit in format(exp, "b"):
        result = result * result * (base if bit == "1" else 1) % mod
    return result


def bin_(number: int, /) -> str:
    return format(_index(number), "#b")


def oct_(number: int, /) -> str:
    return format(_index(number), "#o")


def hex_(number: int, /) -> str:
    return format(_index(number), "#x")
