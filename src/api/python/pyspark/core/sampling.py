"""Sampling. Each partition draws from its own generator, seeded by the seed and its index."""

import math
import random
import sys
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Callable, Iterator, Optional

from pyspark import _engine
from pyspark.core.actions import Actions

if TYPE_CHECKING:
    from pyspark.core.rdd import RDD

# How many times to keep a record.
Draw = Callable[[random.Random, Any], int]


class Sampling(Actions):
    def sample(self, withReplacement: bool, fraction: float, seed: Optional[int] = None) -> "RDD":
        if not fraction >= 0:
            raise ValueError("Fraction must be nonnegative.")
        if not withReplacement:
            return self._between(seed, 0.0, fraction)
        return self._sampled(seed, lambda dice, _: _copies(dice, True, fraction))

    def sampleByKey(self, withReplacement: bool, fractions: dict[Any, float], seed: Optional[int] = None) -> "RDD":
        for fraction in fractions.values():
            assert fraction >= 0, f"Negative fraction value: {fraction}"
        return self._sampled(seed, lambda dice, pair: _copies(dice, withReplacement, fractions[pair[0]]))

    def randomSplit(self, weights: list[float], seed: Optional[int] = None) -> list["RDD"]:
        if min(weights, default=0) < 0:
            raise ValueError("Weights must be nonnegative")
        total = float(sum(weights))
        if total <= 0:
            raise ValueError("Sum of weights must be positive")
        edges = [0.0, *accumulate(weight / total for weight in weights)]
        shared = random.randint(0, 2**32 - 1) if seed is None else seed
        return [self._between(shared, low, high) for low, high in zip(edges, edges[1:])]

    def takeSample(self, withReplacement: bool, num: int, seed: Optional[int] = None) -> list[Any]:
        if num < 0:
            raise ValueError("Sample size cannot be negative.")
        most = sys.maxsize - int(10 * math.sqrt(sys.maxsize))
        if num > most:
            raise ValueError(f"Sample size cannot be greater than {most}.")
        total = self.count() if num else 0
        if total == 0:
            return []
        dice = random.Random(seed)
        if num >= total and not withReplacement:
            records = self.collect()
        else:
            fraction = _generous_fraction(num, total, withReplacement)
            while len(records := self.sample(withReplacement, fraction, seed).collect()) < num:
                seed = dice.randint(0, sys.maxsize)
        dice.shuffle(records)
        return records[:num]

    def _between(self, seed: Optional[int], low: float, high: float) -> "RDD":
        """Keeps the records whose draw lies in this range."""

        def kept(dice: random.Random, records: Iterator[Any]) -> Iterator[Any]:
            while drawn := _engine.next_drawn(records, dice, random.Random.random, low, float(high)):
                yield drawn[0]

        return self._with_dice(seed, kept)

    def _sampled(self, seed: Optional[int], draw: Draw) -> "RDD":
        return self._with_dice(seed, lambda dice, records: (it for it in records for _ in range(draw(dice, it))))

    def _with_dice(self, seed: Optional[int], choose: Callable[[random.Random, Iterator[Any]], Iterator[Any]]) -> "RDD":
        base = random.randint(0, sys.maxsize) if seed is None else seed

        def sampler(index: int, records: Iterator[Any]) -> Iterator[Any]:
            dice = random.Random(base ^ index)
            # Neighbouring seeds start alike, so the first draws are thrown away.
            for _ in range(10):
                dice.randint(0, 1)
            return choose(dice, records)

        return self._then("MapPartitionsWithIndex", "sample", sampler, True)


def _copies(dice: random.Random, with_replacement: bool, fraction: float) -> int:
    """With replacement, the number is drawn from a Poisson distribution."""
    if not with_replacement:
        return dice.random() < fraction
    copies = 0
    if fraction < 20:
        product, floor = dice.random(), math.exp(-fraction)
        while product > floor:
            copies, product = copies + 1, product * dice.random()
    else:
        elapsed = dice.expovariate(fraction)
        while elapsed < 1:
            copies, elapsed = copies + 1, elapsed + dice.expovariate(fraction)
    return copies


def _generous_fraction(wanted: int, total: int, with_replacement: bool) -> float:
    """Large enough that a sample almost never comes out too small."""
    share = wanted / total
    if with_replacement:
        return share + (9 if wanted < 12 else 5) * math.sqrt(share / total)
    margin = -math.log(0.00005) / total
    return min(1, share + margin + math.sqrt(margin * margin + 2 * margin * share))
