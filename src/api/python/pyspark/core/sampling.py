"""Sampling. Each partition draws from its own generator, seeded by the seed and its index."""

import math
import random
import sys
from itertools import accumulate
from typing import Any, Callable, Iterator, Optional

from pyspark import _engine

# From a partition's index and its records to those that are kept.
Sampler = Callable[[int, Iterator[Any]], Iterator[Any]]


def between(seed: Optional[int], low: float, high: float) -> Sampler:
    """Keeps the records whose draw lies in this range."""

    def kept(dice: random.Random, records: Iterator[Any]) -> Iterator[Any]:
        state = list(dice.getstate()[1])
        while drawn := _engine.next_drawn(records, state, low, float(high)):
            yield drawn[0]

    return _with_dice(seed, kept)


def by_fraction(seed: Optional[int], with_replacement: bool, fraction_of: Callable[[Any], float]) -> Sampler:
    """Keeps each record so many times, on average, as `fraction_of` says."""

    def kept(dice: random.Random, records: Iterator[Any]) -> Iterator[Any]:
        return (it for it in records for _ in range(_copies(dice, with_replacement, fraction_of(it))))

    return _with_dice(seed, kept)


def splitters(weights: list[float], seed: Optional[int]) -> list[Sampler]:
    """They all make the same draws, so each record is kept by exactly one."""
    if min(weights, default=0) < 0:
        raise ValueError("Weights must be nonnegative")
    total = float(sum(weights))
    if total <= 0:
        raise ValueError("Sum of weights must be positive")
    edges = [0.0, *accumulate(weight / total for weight in weights)]
    shared = random.randint(0, 2**32 - 1) if seed is None else seed
    return [between(shared, low, high) for low, high in zip(edges, edges[1:])]


def exact_sample(with_replacement: bool, wanted: int, seed: Optional[int], count: Callable[[], int], collect: Callable[[], list[Any]], draw: Callable[[float, Optional[int]], list[Any]]) -> list[Any]:
    """Each of the three functions runs a job. `draw` collects a sample, given a fraction and a seed."""
    if wanted < 0:
        raise ValueError("Sample size cannot be negative.")
    most = sys.maxsize - int(10 * math.sqrt(sys.maxsize))
    if wanted > most:
        raise ValueError(f"Sample size cannot be greater than {most}.")
    total = count() if wanted else 0
    if total == 0:
        return []
    dice = random.Random(seed)
    if wanted >= total and not with_replacement:
        records = collect()
    else:
        fraction = _generous_fraction(wanted, total, with_replacement)
        while len(records := draw(fraction, seed)) < wanted:
            seed = dice.randint(0, sys.maxsize)
    dice.shuffle(records)
    return records[:wanted]


def _with_dice(seed: Optional[int], choose: Callable[[random.Random, Iterator[Any]], Iterator[Any]]) -> Sampler:
    base = random.randint(0, sys.maxsize) if seed is None else seed

    def sampler(index: int, records: Iterator[Any]) -> Iterator[Any]:
        dice = random.Random(base ^ index)
        # Neighbouring seeds start alike, so the first draws are thrown away.
        for _ in range(10):
            dice.randint(0, 1)
        return choose(dice, records)

    return sampler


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
