"""Count, mean and variance in one pass, in a form that partitions can merge."""

import math
from typing import Iterable, Optional


class StatCounter:
    def __init__(self, values: Optional[Iterable[float]] = None) -> None:
        # `m2` is the sum of the squared distances from the mean `mu`.
        self.n, self.mu, self.m2 = 0, 0.0, 0.0
        self.maxValue, self.minValue = float("-inf"), float("inf")
        for value in values or ():
            self.merge(value)

    def merge(self, value: float) -> "StatCounter":
        distance = value - self.mu
        self.n += 1
        self.mu += distance / self.n
        self.m2 += distance * (value - self.mu)
        self.maxValue, self.minValue = max(self.maxValue, value), min(self.minValue, value)
        return self

    def mergeStats(self, other: "StatCounter") -> "StatCounter":
        ours, theirs, distance = self.n, other.n, other.mu - self.mu
        total = ours + theirs
        if theirs == 0:
            return self
        # The form that loses least precision depends on which side is much larger.
        if theirs * 10 < ours:
            self.mu += distance * theirs / total
        elif ours * 10 < theirs:
            self.mu = other.mu - distance * ours / total
        else:
            self.mu = (self.mu * ours + other.mu * theirs) / total
        self.m2 += other.m2 + distance * distance * ours * theirs / total
        self.maxValue = max(self.maxValue, other.maxValue)
        self.minValue = min(self.minValue, other.minValue)
        self.n = total
        return self

    def copy(self) -> "StatCounter":
        return StatCounter().mergeStats(self)

    def count(self) -> int:
        return self.n

    def mean(self) -> float:
        return self.mu

    def sum(self) -> float:
        return self.n * self.mu

    def min(self) -> float:
        return self.minValue

    def max(self) -> float:
        return self.maxValue

    def variance(self) -> float:
        return self.m2 / self.n if self.n else float("nan")

    def sampleVariance(self) -> float:
        return self.m2 / (self.n - 1) if self.n > 1 else float("nan")

    def stdev(self) -> float:
        return math.sqrt(self.variance())

    def sampleStdev(self) -> float:
        return math.sqrt(self.sampleVariance())

    def asDict(self, sample: bool = False) -> dict[str, float]:
        # PySpark reads this flag the wrong way round.
        variance = self.variance() if sample else self.sampleVariance()
        figures = {"count": self.n, "mean": self.mu, "sum": self.sum(), "min": self.min()}
        return figures | {"max": self.max(), "stdev": math.sqrt(variance), "variance": variance}

    def __repr__(self) -> str:
        spread = f"stdev: {self.stdev()}, max: {self.max()}, min: {self.min()}"
        return f"(count: {self.n}, mean: {self.mu}, {spread})"
