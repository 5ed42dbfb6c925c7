"""Rational numbers."""

import math
import operator
from decimal import Decimal
from typing import Any, Optional


def _binary(exact: Any, inexact: Any, is_reflected: bool = False) -> Any:
    """`exact` gets both numbers over one denominator, and that denominator."""

    def apply(self: "Fraction", other: Any) -> Any:
        a, b = (other, self) if is_reflected else (self, other)
        if isinstance(other, float):
            return inexact(float(a), float(b))
        if not isinstance(other, (int, Fraction)):
            return NotImplemented
        p, q = a.denominator, b.denominator
        return exact(a.numerator * q, b.numerator * p, p * q)

    return apply


class Fraction:
    def __init__(self, numerator: Any = 0, denominator: Any = 1) -> None:
        if isinstance(numerator, str):
            numerator, _, below = numerator.partition("/")
            numerator, denominator = Decimal(numerator), int(below or 1)
        (a, b), (c, d) = numerator.as_integer_ratio(), denominator.as_integer_ratio()
        if c == 0:
            raise ZeroDivisionError(f"Fraction({numerator}, 0)")
        divisor = math.gcd(a * d, b * c) * (1 if c > 0 else -1)
        self.numerator: int = a * d // divisor
        self.denominator: int = b * c // divisor

    __add__ = _binary(lambda a, b, unit: Fraction(a + b, unit), operator.add)
    __radd__ = __add__
    __mul__ = _binary(lambda a, b, unit: Fraction(a * b, unit * unit), operator.mul)
    __rmul__ = __mul__
    __sub__ = _binary(lambda a, b, unit: Fraction(a - b, unit), operator.sub)
    __rsub__ = _binary(lambda a, b, unit: Fraction(a - b, unit), operator.sub, True)
    __truediv__ = _binary(lambda a, b, _: Fraction(a, b), operator.truediv)
    __rtruediv__ = _binary(lambda a, b, _: Fraction(a, b), operator.truediv, True)
    __floordiv__ = _binary(lambda a, b, _: a // b, operator.floordiv)
    __mod__ = _binary(lambda a, b, unit: Fraction(a % b, unit), operator.mod)
    __eq__ = _binary(lambda a, b, _: a == b, operator.eq)
    __lt__ = _binary(lambda a, b, _: a < b, operator.lt)
    __le__ = _binary(lambda a, b, _: a <= b, operator.le)
    __gt__ = _binary(lambda a, b, _: a > b, operator.gt)
    __ge__ = _binary(lambda a, b, _: a >= b, operator.ge)

    def as_integer_ratio(self) -> tuple[int, int]:
        return self.numerator, self.denominator

    def limit_denominator(self, max_denominator: int = 10**6) -> Any:
        """The nearest is a convergent of the continued fraction, or lies on the way to the next."""
        (p, q), (r, s), (top, bottom) = (0, 1), (1, 0), self.as_integer_ratio()
        while bottom and q + top // bottom * s <= max_denominator:
            term = top // bottom
            p, q, r, s, top, bottom = r, s, p + term * r, q + term * s, bottom, top % bottom
        steps = (max_denominator - q) // s
        candidates = Fraction(r, s), Fraction(p + steps * r, q + steps * s)
        return min(candidates, key=lambda it: abs(it - self))

    def __pow__(self, n: Any) -> Any:
        if not isinstance(n, int):
            return float(self) ** float(n)
        power = Fraction(self.numerator ** abs(n), self.denominator ** abs(n))
        return power if n >= 0 else 1 / power

    def __neg__(self) -> Any:
        return self * -1

    def __abs__(self) -> Any:
        return Fraction(abs(self.numerator), self.denominator)

    def __bool__(self) -> bool:
        return self.numerator != 0

    def __float__(self) -> float:
        return self.numerator / self.denominator

    def __floor__(self) -> int:
        return self.numerator // self.denominator

    def __ceil__(self) -> int:
        return -(-self.numerator // self.denominator)

    def __int__(self) -> int:
        return self.__ceil__() if self.numerator < 0 else self.__floor__()

    def __round__(self, places: Optional[int] = None) -> Any:
        if places is not None:
            return round(self * Fraction(10) ** places) / Fraction(10) ** places
        whole, rest = divmod(self.numerator, self.denominator)
        return whole + (2 * rest + whole % 2 > self.denominator)

    def __hash__(self) -> int:
        prime = 2**61 - 1
        return hash(self.numerator * pow(self.denominator, prime - 2, prime))

    def __str__(self) -> str:
        return str(self.numerator) + f"/{self.denominator}" * (self.denominator != 1)

    def __repr__(self) -> str:
        return f"Fraction({self.numerator}, {self.denominator})"
