"""Transformations that shuffle. All rest on `partitionBy`: Python itself combines, groups and
sorts, before and after it, and a join is a union that is then grouped."""

import math
from bisect import bisect_left
from functools import reduce
from typing import TYPE_CHECKING, Any, Optional

from pyspark import _engine
from pyspark._engine import Function, combine
from pyspark.core.lineage import SHUFFLED_BATCHES
from pyspark.core.partitioner import Partitioner, portable_hash
from pyspark.core.sampling import Sampling
from pyspark.resultiterable import ResultIterable

if TYPE_CHECKING:
    from pyspark.core.rdd import RDD

Count = Optional[int]
# The values of one key, in a list for each RDD of a `cogroup`.
Sides = tuple[list[Any], ...]


class Shuffles(Sampling):
    def partitionBy(self: Any, numPartitions: Count, partitionFunc: Function = portable_hash) -> "RDD":
        from pyspark.core.rdd import PipelinedRDD

        partitioner = Partitioner(self._reducers(numPartitions), partitionFunc)
        if self.partitioner == partitioner:
            unmoved: RDD = self
            return unmoved
        # Python works out each key's partition, so there is a PythonRDD even with no function.
        keyed = PipelinedRDD(self, [], True)
        rdd: RDD = self._wrap(partitioner._shuffle(keyed._jrdd), SHUFFLED_BATCHES)
        rdd.partitioner = partitioner
        return rdd

    def _reducers(self, count: Count) -> int:
        if count is not None:
            return count
        is_set = self.ctx.getConf().contains("spark.default.parallelism")
        return self.ctx.defaultParallelism if is_set else self.getNumPartitions()

    def combineByKey(self, createCombiner: Optional[Function], mergeValue: Function, mergeCombiners: Function, numPartitions: Count = None, partitionFunc: Function = portable_hash) -> "RDD":
        count = self._reducers(numPartitions)
        local = self._then("MapPartitions", "combine", lambda it: combine(it, createCombiner, mergeValue), True)
        moved = local.partitionBy(count, partitionFunc)
        return moved._then("MapPartitions", "merge", lambda it: combine(it, None, mergeCombiners), True)

    def reduceByKey(self, func: Function, numPartitions: Count = None, partitionFunc: Function = portable_hash) -> "RDD":
        return self.combineByKey(None, func, func, numPartitions, partitionFunc)

    def aggregateByKey(self, zeroValue: Any, seqFunc: Function, combFunc: Function, numPartitions: Count = None, partitionFunc: Function = portable_hash) -> "RDD":
        def create(value: Any) -> Any:
            return seqFunc(_engine.copy(zeroValue), value)

        return self.combineByKey(create, seqFunc, combFunc, numPartitions, partitionFunc)

    def foldByKey(self, zeroValue: Any, func: Function, numPartitions: Count = None, partitionFunc: Function = portable_hash) -> "RDD":
        return self.aggregateByKey(zeroValue, func, func, numPartitions, partitionFunc)

    def groupByKey(self, numPartitions: Count = None, partitionFunc: Function = portable_hash) -> "RDD":
        return self._grouped(numPartitions, partitionFunc, ResultIterable)

    def _grouped(self, count: Count, place: Function, finish: Function) -> "RDD":
        """Unlike Scala's, this gathers a key's values in a list before the shuffle."""
        moved = self._then("MapPartitions", "gather", _engine.gather, True).partitionBy(count, place)
        return moved._then("MapPartitions", "group", lambda lists: _engine.group(lists, finish), True)

    def groupBy(self, f: Function, numPartitions: Count = None, partitionFunc: Function = portable_hash) -> "RDD":
        return self.keyBy(f).groupByKey(numPartitions, partitionFunc)

    def distinct(self, numPartitions: Count = None) -> "RDD":
        return self._as_keys(None).reduceByKey(lambda first, _: first, numPartitions).keys()

    def _as_keys(self, value: Any) -> "RDD":
        return self._then("Map", "asKeys", lambda record: (record, value))

    def _cogrouped(self, others: tuple["RDD", ...], count: Count, finish: Optional[Function] = None) -> "RDD":
        """Tags each value with its side. `finish` gets a key's values, in a list for each side."""
        sides = len(others) + 1

        def dealt(values: list[Any]) -> Any:
            lists = _engine.by_side(values, sides)
            return lists if finish is None else finish(lists)

        inputs = [rdd._then("Tag", "tag", side, True) for side, rdd in enumerate((self, *others))]
        return reduce(lambda a, b: a.union(b), inputs)._grouped(count, portable_hash, dealt)

    def cogroup(self, other: "RDD", numPartitions: Count = None) -> "RDD":
        return self._cogrouped((other,), numPartitions, _as_results)

    def groupWith(self, other: "RDD", *others: "RDD") -> "RDD":
        return self._cogrouped((other, *others), None, _as_results)

    def _joined(self, other: "RDD", count: Count, no_left: list[None], no_right: list[None]) -> "RDD":
        """The last two arguments stand in for a side that lacks the key."""

        def pairs(sides: Sides) -> list[tuple[Any, Any]]:
            return _engine.pairs(sides[0] or no_left, sides[1] or no_right)

        return self._cogrouped((other,), count)._then("FlatMapValues", "pairUp", pairs, True)

    def join(self, other: "RDD", numPartitions: Count = None) -> "RDD":
        return self._joined(other, numPartitions, [], [])

    def leftOuterJoin(self, other: "RDD", numPartitions: Count = None) -> "RDD":
        return self._joined(other, numPartitions, [], [None])

    def rightOuterJoin(self, other: "RDD", numPartitions: Count = None) -> "RDD":
        return self._joined(other, numPartitions, [None], [])

    def fullOuterJoin(self, other: "RDD", numPartitions: Count = None) -> "RDD":
        return self._joined(other, numPartitions, [None], [None])

    def intersection(self, other: "RDD") -> "RDD":
        groups = self._as_keys(None).cogroup(other._as_keys(None))
        return groups.filter(lambda group: all(group[1])).keys()

    def subtractByKey(self, other: "RDD", numPartitions: Count = None) -> "RDD":
        groups = self._cogrouped((other,), numPartitions)
        return groups._then("FlatMapValues", "subtract", lambda it: [] if it[1] else it[0], True)

    def subtract(self, other: "RDD", numPartitions: Count = None) -> "RDD":
        removed = other._as_keys(True)
        return self._as_keys(True).subtractByKey(removed, numPartitions).keys()

    def repartitionAndSortWithinPartitions(self, numPartitions: Count = None, partitionFunc: Function = portable_hash, ascending: bool = True, keyfunc: Optional[Function] = None) -> "RDD":
        return self.partitionBy(numPartitions, partitionFunc)._sorted_within(ascending, keyfunc)

    def _sorted_within(self, ascending: bool, keyfunc: Optional[Function]) -> "RDD":
        return self._then("MapPartitions", "sort", lambda it: _engine.sort_by_key(it, keyfunc, ascending), True)

    def sortByKey(self, ascending: bool = True, numPartitions: Count = None, keyfunc: Optional[Function] = None) -> Any:
        """Runs two jobs at once: one counts the records, and one samples the keys."""
        count = self._reducers(numPartitions)
        if count == 1:
            whole = self.coalesce(1) if self.getNumPartitions() > 1 else self
            return whole._sorted_within(ascending, keyfunc)
        _engine.hint("TransformationRunsJob")
        size = self.count()
        if size == 0:
            return self
        keys = sorted(self.sample(False, min(20.0 * count / size, 1.0), 1).keys().collect(), key=keyfunc)
        bounds = [keys[int(len(keys) * cut / count)] for cut in range(1, count)]

        def by_range(key: Any) -> int:
            below = bisect_left(bounds, key if keyfunc is None else keyfunc(key))
            return below if ascending else count - 1 - below

        return self.partitionBy(count, by_range)._sorted_within(ascending, keyfunc)

    def sortBy(self, keyfunc: Function, ascending: bool = True, numPartitions: Count = None) -> Any:
        return self.keyBy(keyfunc).sortByKey(ascending, numPartitions).values()

    def treeAggregate(self, zeroValue: Any, seqOp: Function, combOp: Function, depth: int = 2) -> Any:
        """Merges the partitions' results on executors, in rounds, before the driver does."""
        if depth < 1:
            raise ValueError(f"Depth cannot be smaller than 1 but got {depth}.")
        remaining: float = self.getNumPartitions()
        if remaining == 0:
            return zeroValue

        def one_round(partials: "RDD", count: int) -> "RDD":
            keyed = partials.mapPartitionsWithIndex(lambda at, it: [(at % count, x) for x in it])
            return keyed.reduceByKey(combOp, count).values()

        partials = self._then("MapPartitions", "aggregate", lambda it: [reduce(seqOp, it, zeroValue)])
        fan_in = max(math.ceil(remaining ** (1.0 / depth)), 2)
        while remaining > fan_in + remaining / fan_in:
            remaining /= fan_in
            partials = one_round(partials, int(remaining))
        return partials.reduce(combOp)

    def treeReduce(self, f: Function, depth: int = 2) -> Any:
        def merge(a: list[Any], b: list[Any]) -> list[Any]:
            return [f(a[0], b[0])] if a and b else a or b

        for result in self.treeAggregate([], lambda a, record: merge(a, [record]), merge, depth):
            return result
        raise ValueError("Cannot reduce empty RDD.")


def _as_results(lists: Sides) -> tuple[ResultIterable, ...]:
    return tuple([ResultIterable(values) for values in lists])
