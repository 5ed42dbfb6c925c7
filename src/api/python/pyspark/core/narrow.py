"""Transformations that need no shuffle. Those that only apply a function make no RDD yet."""

from typing import TYPE_CHECKING, Any, Iterator

from _runtime import JavaError
from pyspark import _engine
from pyspark._engine import Function
from pyspark.core.lineage import GROWING_BATCHES, UNBATCHED, Lineage
from pyspark.core.partitioner import deal
from pyspark.errors import PySparkValueError

if TYPE_CHECKING:
    from pyspark.core.rdd import RDD


class NarrowTransformations(Lineage):
    def map(self, f: Function, preservesPartitioning: bool = False) -> "RDD":
        return self._then("Map", "map", f, preservesPartitioning)

    def flatMap(self, f: Function, preservesPartitioning: bool = False) -> "RDD":
        return self._then("FlatMap", "flatMap", f, preservesPartitioning)

    def filter(self, f: Function) -> "RDD":
        return self._then("Filter", "filter", f, True)

    def mapPartitions(self, f: Function, preservesPartitioning: bool = False) -> "RDD":
        return self._then("MapPartitions", "mapPartitions", f, preservesPartitioning)

    def mapPartitionsWithIndex(self, f: Function, preservesPartitioning: bool = False) -> "RDD":
        return self._then("MapPartitionsWithIndex", "mapPartitionsWithIndex", f, preservesPartitioning)

    mapPartitionsWithSplit = mapPartitionsWithIndex

    def mapValues(self, f: Function) -> "RDD":
        return self._then("MapValues", "mapValues", f, True)

    def flatMapValues(self, f: Function) -> "RDD":
        return self._then("FlatMapValues", "flatMapValues", f, True)

    def glom(self) -> "RDD":
        return self._then("MapPartitions", "glom", lambda records: [records._drain()])

    def keyBy(self, f: Function) -> "RDD":
        return self._then("Map", "keyBy", lambda record: (f(record), record))

    def keys(self) -> "RDD":
        return self._then("Keys", "keys")

    def values(self) -> "RDD":
        return self._then("Values", "values")

    def zipWithUniqueId(self) -> "RDD":
        stride = self.getNumPartitions()
        return self._then("Number", "zipWithUniqueId", lambda index: (index, stride))

    def union(self, other: Lineage) -> "RDD":
        rdd = self.ctx.union([self, other])
        if self.partitioner == other.partitioner and self.getNumPartitions() == rdd.getNumPartitions():
            rdd.partitioner = self.partitioner
        return rdd

    def __add__(self, other: Any) -> "RDD":
        return self.union(other) if isinstance(other, Lineage) else NotImplemented

    def cartesian(self, other: "RDD") -> "RDD":
        sizes = [1 if rdd._batch < 0 else rdd._batch for rdd in (self, other)]
        return self._wrap(self._jrdd.cartesian(other._jrdd, sizes[0], sizes[1]), UNBATCHED)

    def zip(self, other: "RDD") -> "RDD":
        if self.getNumPartitions() != other.getNumPartitions():
            message = "Can only zip with RDD which has the same number of partitions"
            raise PySparkValueError(message)
        sides: list[Lineage] = [self, other]
        sizes = [1 if side._batch == UNBATCHED else side._batch for side in sides]
        if sizes[0] != sizes[1] or sizes[0] == GROWING_BATCHES:
            sides = [side._pickled_in(min(sizes) if min(sizes) > 0 else 100) for side in sides]
        return self._wrap(_engine.zipped([side._jrdd for side in sides], _zip_evenly), UNBATCHED)

    def coalesce(self, numPartitions: int, shuffle: bool = False) -> "RDD":
        if numPartitions <= 0:
            message = f"requirement failed: Number of partitions ({numPartitions}) must be positive."
            raise JavaError("java.lang.IllegalArgumentException", message)
        if not shuffle:
            return self._wrap(self._jrdd.coalesced(numPartitions), self._batch)
        batch = 10
        return self._wrap(deal(self._pickled_in(batch)._jrdd, numPartitions, batch), batch)

    def repartition(self, numPartitions: int) -> "RDD":
        return self.coalesce(numPartitions, shuffle=True)


def _zip_evenly(iterators: list[Iterator[Any]]) -> Iterator[tuple[Any, Any]]:
    (left, right), end = iterators, object()
    while (pair := (next(left, end), next(right, end)))[0] is not end or pair[1] is not end:
        if pair[0] is end or pair[1] is end:
            message = "Can only zip RDDs with same number of elements in each partition"
            raise JavaError("org.apache.spark.SparkException", message)
        yield pair
