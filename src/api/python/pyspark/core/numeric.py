"""Actions on an RDD of numbers."""

from bisect import bisect_right
from functools import reduce
from typing import Any, Iterator

from pyspark.core.shuffles import Shuffles
from pyspark.statcounter import StatCounter


class BoundedFloat(float):
    """An estimate. A job always ends before its timeout here, so the bounds are the value itself."""

    confidence = 1.0

    @property
    def low(self) -> float:
        return float(self)

    high = low


class Numeric(Shuffles):
    def stats(self) -> StatCounter:
        return reduce(StatCounter.mergeStats, self._summaries("stats", StatCounter), StatCounter())

    def mean(self) -> float:
        return self.stats().mean()

    def variance(self) -> float:
        return self.stats().variance()

    def stdev(self) -> float:
        return self.stats().stdev()

    def sampleVariance(self) -> float:
        return self.stats().sampleVariance()

    def sampleStdev(self) -> float:
        return self.stats().sampleStdev()

    def countApprox(self, timeout: int, confidence: float = 0.95) -> int:
        return self.count()

    def sumApprox(self, timeout: int, confidence: float = 0.95) -> BoundedFloat:
        return BoundedFloat(self.sum())

    def meanApprox(self, timeout: int, confidence: float = 0.95) -> BoundedFloat:
        return BoundedFloat(self.mean())

    def histogram(self, buckets: Any) -> tuple[Any, list[int]]:
        if isinstance(buckets, int):
            if buckets < 1:
                raise ValueError("number of buckets must be >= 1")
            present = self.filter(_is_present)
            extremes = present._summaries("minMax", lambda it: [min(x), max(x)] if (x := list(it)) else [])
            values = [value for pair in extremes for value in pair]
            if not values:
                raise ValueError("can not generate buckets from empty RDD")
            if min(values) == max(values) or buckets == 1:
                return [min(values), max(values)], [present.count()]
            edges, width = _even_edges(min(values), max(values), buckets)
        else:
            edges, width = buckets, _width_of(buckets)

        def tally(records: Iterator[Any]) -> list[int]:
            counts = [0] * len(edges)
            for x in records:
                if _is_present(x) and edges[0] <= x <= edges[-1]:
                    counts[bisect_right(edges, x) - 1 if width is None else int((x - edges[0]) / width)] += 1
            # The last bucket includes its upper edge.
            return counts[:-2] + [counts[-2] + counts[-1]]

        return edges, [sum(column) for column in zip(*self._summaries("histogram", tally))]


def _is_present(x: Any) -> bool:
    return x is not None and x == x


def _even_edges(low: Any, high: Any, count: int) -> tuple[list[Any], Any]:
    try:
        width = (high - low) / count
    except TypeError:
        raise TypeError("Can not generate buckets with non-number in RDD")
    if width == float("inf"):
        raise ValueError("Can not generate buckets with infinite value")
    if int(width) * count == high - low:
        width = int(width)
    return [at * width + low for at in range(count)] + [high], width


def _width_of(edges: Any) -> Any:
    """Checks the learner's edges. None unless they are evenly spaced numbers."""
    if not isinstance(edges, (list, tuple)):
        raise TypeError("buckets should be a list or tuple or number(int or long)")
    if len(edges) < 2:
        raise ValueError("buckets should have more than one value")
    if not all(map(_is_present, edges)):
        raise ValueError("can not have None or NaN in buckets")
    if sorted(edges) != list(edges):
        raise ValueError("buckets should be sorted")
    if len(set(edges)) != len(edges):
        raise ValueError("buckets should not contain duplicated values")
    if not isinstance(edges[0], (int, float)):
        return None
    steps = [high - low for low, high in zip(edges, edges[1:])]
    return (edges[-1] - edges[0]) / len(steps) if max(steps) - min(steps) < 1e-10 else None
