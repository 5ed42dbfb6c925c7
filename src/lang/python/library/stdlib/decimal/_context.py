"""How many digits a result keeps, and which way it is rounded."""

from typing import Any, Optional

ROUND_UP = "ROUND_UP"
ROUND_DOWN = "ROUND_DOWN"
ROUND_CEILING = "ROUND_CEILING"
ROUND_FLOOR = "ROUND_FLOOR"
ROUND_HALF_UP = "ROUND_HALF_UP"
ROUND_HALF_DOWN = "ROUND_HALF_DOWN"
ROUND_HALF_EVEN = "ROUND_HALF_EVEN"


class DecimalException(ArithmeticError): ...


class InvalidOperation(DecimalException): ...


class DivisionByZero(DecimalException, ZeroDivisionError): ...


InvalidOperation.__module__ = "decimal"
DivisionByZero.__module__ = "decimal"


class Context:
    def __init__(self, prec: int = 28, rounding: str = ROUND_HALF_EVEN) -> None:
        self.prec, self.rounding = prec, rounding

    def __enter__(self) -> "Context":
        self._outer = getcontext()
        setcontext(self)
        return self

    def __exit__(self, *exception: Any) -> None:
        setcontext(self._outer)


_current = Context()


def getcontext() -> Context:
    return _current


def setcontext(context: Context, /) -> None:
    global _current
    _current = context


def localcontext(ctx: Optional[Context] = None, **changes: Any) -> Context:
    model = ctx or getcontext()
    return Context(changes.get("prec", model.prec), changes.get("rounding", model.rounding))


def _without_digits(magnitude: int, count: int, is_negative: bool, rounding: Optional[str]) -> int:
    """Drops the last `count` digits. A negative count appends zeros."""
    unit: int = 10 ** abs(count)
    if count <= 0:
        return magnitude * unit
    kept, rest = divmod(magnitude, unit)
    goes_up = {
        ROUND_UP: True,
        ROUND_DOWN: False,
        ROUND_CEILING: not is_negative,
        ROUND_FLOOR: is_negative,
        ROUND_HALF_UP: 2 * rest >= unit,
        ROUND_HALF_DOWN: 2 * rest > unit,
        ROUND_HALF_EVEN: 2 * rest + kept % 2 > unit,
    }
    return kept + (rest > 0 and goes_up[rounding or getcontext().rounding])
