"""Functions of real numbers. Where C would give a NaN or an infinity, they raise."""

from typing import Any, Iterable, Optional

from _runtime import native

pi = 3.141592653589793
tau = 2 * pi
e = 2.718281828459045
inf = float("inf")
nan = float("nan")


@native("python.math.sqrt")
def sqrt(x: float, /) -> float: ...
@native("python.math.cbrt")
def cbrt(x: float, /) -> float: ...
@native("python.math.exp")
def exp(x: float, /) -> float: ...
@native("python.math.exp2")
def exp2(x: float, /) -> float: ...
@native("python.math.expm1")
def expm1(x: float, /) -> float: ...
@native("python.math.log2")
def log2(x: float, /) -> float: ...
@native("python.math.log10")
def log10(x: float, /) -> float: ...
@native("python.math.log1p")
def log1p(x: float, /) -> float: ...
@native("python.math.sin")
def sin(x: float, /) -> float: ...
@native("python.math.cos")
def cos(x: float, /) -> float: ...
@native("python.math.tan")
def tan(x: float, /) -> float: ...
@native("python.math.asin")
def asin(x: float, /) -> float: ...
@native("python.math.acos")
def acos(x: float, /) -> float: ...
@native("python.math.atan")
def atan(x: float, /) -> float: ...
@native("python.math.sinh")
def sinh(x: float, /) -> float: ...
@native("python.math.cosh")
def cosh(x: float, /) -> float: ...
@native("python.math.tanh")
def tanh(x: float, /) -> float: ...
@native("python.math.asinh")
def asinh(x: float, /) -> float: ...
@native("python.math.acosh")
def acosh(x: float, /) -> float: ...
@native("python.math.atanh")
def atanh(x: float, /) -> float: ...
@native("python.math.erf")
def erf(x: float, /) -> float: ...
@native("python.math.erfc")
def erfc(x: float, /) -> float: ...
@native("python.math.gamma")
def gamma(x: float, /) -> float: ...
@native("python.math.lgamma")
def lgamma(x: float, /) -> float: ...
@native("python.math.fabs")
def fabs(x: float, /) -> float: ...
@native("python.math.pow")
def pow(x: float, y: float, /) -> float: ...
@native("python.math.atan2")
def atan2(x: float, y: float, /) -> float: ...
@native("python.math.fmod")
def fmod(x: float, y: float, /) -> float: ...
@native("python.math.remainder")
def remainder(x: float, y: float, /) -> float: ...
@native("python.math.copysign")
def copysign(x: float, y: float, /) -> float: ...
@native("python.math.nextafter")
def nextafter(x: float, y: float, /) -> float: ...
@native("python.math.floor")
def floor(x: Any, /) -> int: ...
@native("python.math.ceil")
def ceil(x: Any, /) -> int: ...
@native("python.math.trunc")
def trunc(x: Any, /) -> int: ...
@native("python.math.isnan")
def isnan(x: float, /) -> bool: ...
@native("python.math.isinf")
def isinf(x: float, /) -> bool: ...
@native("python.math.isfinite")
def isfinite(x: float, /) -> bool: ...
@native("python.math.log")
def log(x: float, base: Optional[float] = None, /) -> float: ...
@native("python.math.frexp")
def frexp(x: float, /) -> tuple[float, int]: ...
@native("python.math.ldexp")
def ldexp(x: float, exponent: int, /) -> float: ...
@native("python.math.fsum")
def fsum(numbers: Iterable[float], /) -> float: ...
@native("python.math.hypot")
def hypot(*coordinates: float) -> float: ...
@native("python.math.isqrt")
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
