"""Functions of real numbers. Where C would give a NaN or an infinity, they raise."""

from typing import Any, Iterable, Optional

from _runtime import native

pi = 3.141592653589793
tau = 2 * pi
e = 2.718281828459045
inf = float("inf")
nan = float("nan")


@native
def sqrt(x: float, /) -> float: ...
@native
def cbrt(x: float, /) -> float: ...
@native
def exp(x: float, /) -> float: ...
@native
def exp2(x: float, /) -> float: ...
@native
def expm1(x: float, /) -> float: ...
@native
def log2(x: float, /) -> float: ...
@native
def log10(x: float, /) -> float: ...
@native
def log1p(x: float, /) -> float: ...
@native
def sin(x: float, /) -> float: ...
@native
def cos(x: float, /) -> float: ...
@native
def tan(x: float, /) -> float: ...
@native
def asin(x: float, /) -> float: ...
@native
def acos(x: float, /) -> float: ...
@native
def atan(x: float, /) -> float: ...
@native
def sinh(x: float, /) -> float: ...
@native
def cosh(x: float, /) -> float: ...
@native
def tanh(x: float, /) -> float: ...
@native
def asinh(x: float, /) -> float: ...
@native
def acosh(x: float, /) -> float: ...
@native
def atanh(x: float, /) -> float: ...
@native
def erf(x: float, /) -> float: ...
@native
def erfc(x: float, /) -> float: ...
@native
def gamma(x: float, /) -> float: ...
@native
def lgamma(x: float, /) -> float: ...
@native
def fabs(x: float, /) -> float: ...
@native
def pow(x: float, y: float, /) -> float: ...
@native
def atan2(x: float, y: float, /) -> float: ...
@native
def fmod(x: float, y: float, /) -> float: ...
@native
def remainder(x: float, y: float, /) -> float: ...
@native
def copysign(x: float, y: float, /) -> float: ...
@native
def nextafter(x: float, y: float, /) -> float: ...
@native
def floor(x: Any, /) -> int: ...
@native
def ceil(x: Any, /) -> int: ...
@native
def trunc(x: Any, /) -> int: ...
@native
def isnan(x: float, /) -> bool: ...
@native
def isinf(x: float, /) -> bool: ...
@native
def isfinite(x: float, /) -> bool: ...
@native
def log(x: float, base: Optional[float] = None, /) -> float: ...
@native
def frexp(x: float, /) -> tuple[float, int]: ...
@native
def ldexp(x: float, exponent: int, /) -> float: ...
@native
def fsum(numbers: Iterable[float], /) -> float: ...
@native
def hypot(*coordinates: float) -> float: ...
@native
def isqrt(n: int, /) -> int: ...
@native("builtins._index")
def _whole(n: Any) -> int: ...


def degrees(x: float, /) -> float:
    return x * (180 / pi)


def radians(x: float, /) -> float:
    return x * (pi / 180)


def modf(x: float, /) -> tuple[float, float]:
    fraction = copysign(0.0, x) if isinf(x) else fmod(x, 1.0)
    return fraction, copysign(x - fraction, x)


def ulp(x: float, /) -> float:
    return nextafter(fabs(x), inf) - fabs(x)


def dist(p: Iterable[float], q: Iterable[float], /) -> float:
    p, q = list(p), list(q)
    if len(p) != len(q):
        raise ValueError("both points must have the same number of dimensions")
    return hypot(*[a - b for a, b in zip(p, q)])


def isclose(a: float, b: float, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    if a == b or isinf(a) or isinf(b):
        return a == b
    return fabs(a - b) <= max(rel_tol * max(fabs(a), fabs(b)), abs_tol)


def prod(factors: Iterable[Any], /, *, start: Any = 1) -> Any:
    for factor in factors:
        start = start * factor
    return start


def factorial(n: int, /) -> int:
    if _whole(n) < 0:
        raise ValueError("factorial() not defined for negative values")
    return int(prod(range(2, n + 1)))


def perm(n: int, k: Optional[int] = None, /) -> int:
    k = n if k is None else k
    if _whole(n) < 0 or _whole(k) < 0:
        raise ValueError(f"{'n' if n < 0 else 'k'} must be a non-negative integer")
    return 0 if k > n else int(prod(range(n - k + 1, n + 1)))


def comb(n: int, k: int, /) -> int:
    k = min(k, n - k) if 0 <= k <= n else k
    ordered = perm(n, k)
    return ordered and ordered // factorial(k)


def gcd(*integers: int) -> int:
    divisor = 0
    for n in map(_whole, integers):
        while n:
            divisor, n = n, divisor % n
    return abs(divisor)


def lcm(*integers: int) -> int:
    multiple = 1
    for n in integers:
        multiple = n and abs(multiple * n) // gcd(multiple, n)
    return multiple
