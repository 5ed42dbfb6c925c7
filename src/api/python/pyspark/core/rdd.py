"""The RDD class, and the PipelinedRDD that gathers functions until the JVM has to know of them.

A method only says which functions run, and where the shuffles and jobs fall between them. The
longer algorithms are functions in the modules beside this one, and know nothing of RDDs.
"""

from collections import defaultdict
from functools import reduce
from itertools import islice
from typing import Any, Callable, Iterator, NoReturn, Optional, Protocol, Self, Sequence

from _runtime import JavaError, unsupported
from pyspark import _engine
from pyspark._engine import Function, JavaRDD, Step, call_site, combine
from pyspark.accumulators import times_pickled
from pyspark.conf import SparkConf
from pyspark.core.batches import GROWING_BATCHES, SHUFFLED_BATCHES, UNBATCHED, batch_for_zip, zip_evenly
from pyspark.core.distinct import estimate, longest_runs, precision_for
from pyspark.core.call_sites import site_in_jvm, site_in_script
from pyspark.core.histogram import bucket_counts, even_edges, extremes, is_present, width_of
from pyspark.core.jobs import collect, pickled, run_job
from pyspark.core.joins import as_results, pairing, untagging
from pyspark.core.partial import BoundedFloat
from pyspark.core.partitioner import Partitioner, deal, portable_hash
from pyspark.core.sampling import Sampler, between, by_fraction, exact_sample, splitters
from pyspark.core.scanning import first_records, partition_by_partition
from pyspark.core.sorting import placement_by_range
from pyspark.core.trees import round_sizes
from pyspark.errors import PySparkRuntimeError, PySparkValueError, UnsupportedOperationException
from pyspark.resultiterable import ResultIterable
from pyspark.statcounter import StatCounter
from pyspark.storagelevel import StorageLevel

Count = Optional[int]


class Context(Protocol):
    """What an RDD needs of the SparkContext that made it."""

    @property
    def defaultParallelism(self) -> int: ...
    def getConf(self) -> SparkConf: ...
    def getCheckpointDir(self) -> Optional[str]: ...
    def union(self, rdds: Sequence["RDD"]) -> "RDD": ...
    def _require_running(self) -> None: ...


def left_out(construct: str) -> Callable[..., NoReturn]:
    return lambda *arguments, **keywords: unsupported(construct)


class RDD:
    """A handle on one of the JVM's RDDs, whose records are pickled Python values."""

    is_cached = False
    is_checkpointed = False
    partitioner: Optional[Partitioner] = None
    # The call site of the `collect` that has made its PythonRDD.
    _collected_at = ""

    def __init__(self, jrdd: JavaRDD, ctx: Context, batch: int = GROWING_BATCHES) -> None:
        self._made, self.ctx, self._batch = jrdd, ctx, batch

    @property
    def _jrdd(self) -> JavaRDD:
        return self._made

    def __assigned__(self, variable: str) -> None:
        self._made.assigned(variable)

    def _then(self, kind: str, label: str, function: Any = None, preserves: bool = False) -> "RDD":
        """`kind` is one of `PythonStep`'s names."""
        return PipelinedRDD(self, [(kind, label, function, call_site())], preserves)

    def _pickled_in(self, batch: int = GROWING_BATCHES) -> "RDD":
        if self._batch == batch:
            return self
        rdd = self._then("Map", "reserialize", lambda record: record, True)
        rdd._batch = batch
        return rdd

    @property
    def context(self) -> Context:
        return self.ctx

    def id(self) -> int:
        return self._jrdd.id

    def getNumPartitions(self) -> int:
        return int(self._jrdd.getNumPartitions())

    def name(self) -> Optional[str]:
        return self._jrdd.name()

    def setName(self, name: str) -> Self:
        self._jrdd.rename(name)
        return self

    def toDebugString(self) -> bytes:
        return self._jrdd.toDebugString().encode()

    def __repr__(self) -> str:
        name, _, site = self._jrdd.title().rpartition("] at ")
        return f"{name}] at {self._collected_at or site_in_jvm(name, site.partition(' ')[0])}"

    def __getstate__(self) -> NoReturn:
        raise PySparkRuntimeError(
            "It appears that you are attempting to broadcast an RDD or reference an RDD from an "
            "action or transformation. Only the driver can use an RDD (see SPARK-5063).",
            "RDD_TRANSFORM_ONLY_VALID_ON_DRIVER",
        )

    # --- Caching and checkpoints ---

    def cache(self) -> Self:
        return self.persist()

    def persist(self, storageLevel: StorageLevel = StorageLevel.MEMORY_ONLY) -> Self:
        self.is_cached = True
        if self._jrdd.level() is None:
            if storageLevel != StorageLevel.NONE:
                self._jrdd.store(*storageLevel._fields())
        elif storageLevel != self.getStorageLevel() and "local" not in self._jrdd.checkpointState():
            message = "Cannot change storage level of an RDD after it was already assigned a level"
            raise UnsupportedOperationException(message)
        return self

    def unpersist(self, blocking: bool = False) -> Self:
        self.is_cached = False
        self._jrdd.release()
        return self

    def getStorageLevel(self) -> StorageLevel:
        level = self._jrdd.level()
        return StorageLevel.NONE if level is None else StorageLevel(*level)

    def checkpoint(self) -> None:
        self.is_checkpointed = True
        if self.ctx.getCheckpointDir() is None:
            message = "Checkpoint directory has not been set in the SparkContext"
            raise JavaError("org.apache.spark.SparkException", message)
        if self._jrdd.checkpointState() == "none":
            self._jrdd.markForCheckpoint(True)

    def localCheckpoint(self) -> None:
        _, *rest = self._jrdd.level() or StorageLevel.MEMORY_AND_DISK_DESER._fields()
        self._jrdd.store(True, bool(rest[0]), bool(rest[1]), bool(rest[2]), rest[3])
        if not self.isCheckpointed():
            self._jrdd.markForCheckpoint(False)

    def isCheckpointed(self) -> bool:
        return self._jrdd.checkpointState().startswith("written")

    def isLocallyCheckpointed(self) -> bool:
        return self._jrdd.checkpointState().endswith("local")

    def getCheckpointFile(self) -> Optional[str]:
        is_written = self._jrdd.checkpointState() == "written reliable"
        return f"{self.ctx.getCheckpointDir()}/rdd-{self.id()}" if is_written else None

    # --- Narrow transformations. Those that only apply a function make no RDD in the JVM yet ---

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

    def zipWithIndex(self) -> "RDD":
        """Not lazy: a job has to count the partitions first."""
        sizes = []
        if self.getNumPartitions() > 1:
            _engine.hint("TransformationRunsJob")
            sizes = self._summaries("count", lambda records: records._count())
        return self._then("Number", "zipWithIndex", lambda index: (sum(sizes[:index]), 1))

    def union(self, other: "RDD") -> "RDD":
        rdd = self.ctx.union([self, other])
        if self.partitioner == other.partitioner and self.getNumPartitions() == rdd.getNumPartitions():
            rdd.partitioner = self.partitioner
        return rdd

    def __add__(self, other: object) -> "RDD":
        return self.union(other) if isinstance(other, RDD) else NotImplemented

    def cartesian(self, other: "RDD") -> "RDD":
        sizes = [1 if rdd._batch < 0 else rdd._batch for rdd in (self, other)]
        return RDD(self._jrdd.cartesian(other._jrdd, sizes[0], sizes[1]), self.ctx, UNBATCHED)

    def zip(self, other: "RDD") -> "RDD":
        if self.getNumPartitions() != other.getNumPartitions():
            message = "Can only zip with RDD which has the same number of partitions"
            raise PySparkValueError(message)
        batch = batch_for_zip(self._batch, other._batch)
        sides = [(side if batch is None else side._pickled_in(batch))._jrdd for side in (self, other)]
        return RDD(_engine.zipped(sides, zip_evenly), self.ctx, UNBATCHED)

    def coalesce(self, numPartitions: int, shuffle: bool = False) -> "RDD":
        if numPartitions <= 0:
            message = f"requirement failed: Number of partitions ({numPartitions}) must be positive."
            raise JavaError("java.lang.IllegalArgumentException", message)
        if not shuffle:
            return RDD(self._jrdd.coalesced(numPartitions), self.ctx, self._batch)
        batch = 10
        return RDD(deal(self._pickled_in(batch)._jrdd, numPartitions, batch), self.ctx, batch)

    def repartition(self, numPartitions: int) -> "RDD":
        return self.coalesce(numPartitions, shuffle=True)

    # --- Samples ---

    def sample(self, withReplacement: bool, fraction: float, seed: Optional[int] = None) -> "RDD":
        if not fraction >= 0:
            raise ValueError("Fraction must be nonnegative.")
        if not withReplacement:
            return self._sampled(between(seed, 0.0, fraction))
        return self._sampled(by_fraction(seed, True, lambda _: fraction))

    def sampleByKey(self, withReplacement: bool, fractions: dict[Any, float], seed: Optional[int] = None) -> "RDD":
        for fraction in fractions.values():
            assert fraction >= 0, f"Negative fraction value: {fraction}"
        return self._sampled(by_fraction(seed, withReplacement, lambda pair: fractions[pair[0]]))

    def randomSplit(self, weights: list[float], seed: Optional[int] = None) -> list["RDD"]:
        return [self._sampled(sampler) for sampler in splitters(weights, seed)]

    def takeSample(self, withReplacement: bool, num: int, seed: Optional[int] = None) -> list[Any]:
        def draw(fraction: float, seed: Optional[int]) -> list[Any]:
            return self.sample(withReplacement, fraction, seed).collect()

        return exact_sample(withReplacement, num, seed, self.count, self.collect, draw)

    def _sampled(self, sampler: Sampler) -> "RDD":
        return self._then("MapPartitionsWithIndex", "sample", sampler, True)

    # --- Shuffles. All rest on `partitionBy`: Python itself combines, groups and sorts around it ---

    def partitionBy(self, numPartitions: Count, partitionFunc: Function = portable_hash) -> "RDD":
        partitioner = Partitioner(self._reducers(numPartitions), partitionFunc)
        if self.partitioner == partitioner:
            return self
        # Python works out each key's partition, so there is a PythonRDD even with no function.
        keyed = PipelinedRDD(self, [], True)
        rdd = RDD(partitioner._shuffle(keyed._jrdd), self.ctx, SHUFFLED_BATCHES)
        rdd.partitioner = partitioner
        return rdd

    def _reducers(self, count: Count) -> int:
        if count is not None:
            return count
        is_set = self.ctx.getConf().contains("spark.default.parallelism")
        return int(self.ctx.defaultParallelism) if is_set else self.getNumPartitions()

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

    def repartitionAndSortWithinPartitions(self, numPartitions: Count = None, partitionFunc: Function = portable_hash, ascending: bool = True, keyfunc: Optional[Function] = None) -> "RDD":
        return self.partitionBy(numPartitions, partitionFunc)._sorted_within(ascending, keyfunc)

    def _sorted_within(self, ascending: bool, keyfunc: Optional[Function]) -> "RDD":
        return self._then("MapPartitions", "sort", lambda it: _engine.sort_by_key(it, keyfunc, ascending), True)

    def sortByKey(self, ascending: bool = True, numPartitions: Count = None, keyfunc: Optional[Function] = None) -> "RDD":
        """Runs two jobs at once: one counts the records, and one samples the keys."""
        count = self._reducers(numPartitions)
        if count == 1:
            whole = self.coalesce(1) if self.getNumPartitions() > 1 else self
            return whole._sorted_within(ascending, keyfunc)
        _engine.hint("TransformationRunsJob")
        size = self.count()
        if size == 0:
            return self
        keys = self.sample(False, min(20.0 * count / size, 1.0), 1).keys().collect()
        moved = self.partitionBy(count, placement_by_range(keys, count, ascending, keyfunc))
        return moved._sorted_within(ascending, keyfunc)

    def sortBy(self, keyfunc: Function, ascending: bool = True, numPartitions: Count = None) -> "RDD":
        return self.keyBy(keyfunc).sortByKey(ascending, numPartitions).values()

    # --- Joins ---

    def _cogrouped(self, others: tuple["RDD", ...], count: Count, finish: Optional[Function] = None) -> "RDD":
        """Tags each value with its side. `finish` gets a key's values, in a list for each side."""
        inputs = [rdd._then("Tag", "tag", side, True) for side, rdd in enumerate((self, *others))]
        return reduce(RDD.union, inputs)._grouped(count, portable_hash, untagging(len(inputs), finish))

    def cogroup(self, other: "RDD", numPartitions: Count = None) -> "RDD":
        return self._cogrouped((other,), numPartitions, as_results)

    def groupWith(self, other: "RDD", *others: "RDD") -> "RDD":
        return self._cogrouped((other, *others), None, as_results)

    def _joined(self, other: "RDD", count: Count, pair_up: Function) -> "RDD":
        return self._cogrouped((other,), count)._then("FlatMapValues", "pairUp", pair_up, True)

    def join(self, other: "RDD", numPartitions: Count = None) -> "RDD":
        return self._joined(other, numPartitions, pairing([], []))

    def leftOuterJoin(self, other: "RDD", numPartitions: Count = None) -> "RDD":
        return self._joined(other, numPartitions, pairing([], [None]))

    def rightOuterJoin(self, other: "RDD", numPartitions: Count = None) -> "RDD":
        return self._joined(other, numPartitions, pairing([None], []))

    def fullOuterJoin(self, other: "RDD", numPartitions: Count = None) -> "RDD":
        return self._joined(other, numPartitions, pairing([None], [None]))

    def intersection(self, other: "RDD") -> "RDD":
        groups = self._as_keys(None).cogroup(other._as_keys(None))
        return groups.filter(lambda group: all(group[1])).keys()

    def subtractByKey(self, other: "RDD", numPartitions: Count = None) -> "RDD":
        groups = self._cogrouped((other,), numPartitions)
        return groups._then("FlatMapValues", "subtract", lambda it: [] if it[1] else it[0], True)

    def subtract(self, other: "RDD", numPartitions: Count = None) -> "RDD":
        removed = other._as_keys(True)
        return self._as_keys(True).subtractByKey(removed, numPartitions).keys()

    # --- Actions. Most add a function that boils each partition down, and collect ---

    def collect(self) -> list[Any]:
        self.ctx._require_running()
        return collect(self._jrdd)

    def _summaries(self, label: str, summarize: Function) -> list[Any]:
        """One value from each partition."""
        return self._then("MapPartitions", label, lambda records: [summarize(records)]).collect()

    def collectAsMap(self) -> dict[Any, Any]:
        return dict(self.collect())

    def toLocalIterator(self, prefetchPartitions: bool = False) -> Iterator[Any]:
        jrdd = self._jrdd
        return partition_by_partition(jrdd.getNumPartitions(), lambda at: collect(jrdd, [at]), prefetchPartitions)

    def foreach(self, f: Function) -> None:
        self._then("Foreach", "foreach", f).collect()

    def foreachPartition(self, f: Function) -> None:
        def visit(records: Iterator[Any]) -> list[Any]:
            result = f(records)
            # A generator has done nothing yet.
            for _ in result if hasattr(result, "__iter__") else ():
                pass
            return []

        self._then("MapPartitions", "foreachPartition", visit).collect()

    def count(self) -> int:
        return sum(self._summaries("count", lambda records: records._count()))

    def sum(self) -> Any:
        return sum(self._summaries("sum", sum))

    def reduce(self, f: Function) -> Any:
        def partial(records: Any) -> Iterator[Any]:
            for first in records:
                yield records._fold(first, f)

        partials = self._then("MapPartitions", "reduce", partial).collect()
        if not partials:
            raise ValueError("Can not reduce() empty RDD")
        return reduce(f, partials)

    def fold(self, zeroValue: Any, op: Function) -> Any:
        return self._aggregate("fold", zeroValue, op, op)

    def aggregate(self, zeroValue: Any, seqOp: Function, combOp: Function) -> Any:
        return self._aggregate("aggregate", zeroValue, seqOp, combOp)

    def _aggregate(self, label: str, zero: Any, add: Function, merge: Function) -> Any:
        if type(zero) is int and zero not in (0, 1) and abs(zero) < 2**31 - 1:
            _engine.hint("ZeroIsNotNeutral")
        return reduce(merge, self._summaries(label, lambda records: records._fold(zero, add)), zero)

    def max(self, key: Optional[Function] = None) -> Any:
        return self.reduce(lambda a, b: max(a, b, key=key))

    def min(self, key: Optional[Function] = None) -> Any:
        return self.reduce(lambda a, b: min(a, b, key=key))

    def countByValue(self) -> dict[Any, int]:
        def tally(records: Iterator[Any]) -> Iterator[tuple[Any, int]]:
            return _engine.combine(((record, 1) for record in records), None, lambda a, b: a + b)

        counts: dict[Any, int] = defaultdict(int)
        for record, count in self._then("MapPartitions", "countByValue", tally).collect():
            counts[record] += count
        return counts

    def countByKey(self) -> dict[Any, int]:
        return self.keys().countByValue()

    def reduceByKeyLocally(self, func: Function) -> dict[Any, Any]:
        partials = self._then("MapPartitions", "combine", lambda it: _engine.combine(it, None, func))
        merged: dict[Any, Any] = {}
        for key, value in partials.collect():
            merged[key] = func(merged[key], value) if key in merged else value
        return merged

    def top(self, num: int, key: Optional[Function] = None) -> list[Any]:
        return self._best("top", num, key, True)

    def takeOrdered(self, num: int, key: Optional[Function] = None) -> list[Any]:
        if num < 0:
            raise ValueError("top N cannot be negative.")
        return self._best("takeOrdered", num, key, False) if num else []

    def _best(self, label: str, num: int, key: Optional[Function], reverse: bool) -> list[Any]:
        def best(records: Any) -> list[Any]:
            return sorted(records, key=key, reverse=reverse)[: max(num, 0)]

        return best(self._then("MapPartitions", label, best).collect())

    def take(self, num: int) -> list[Any]:
        def heads(partitions: range, most: int) -> list[Any]:
            shortened = self._then("MapPartitions", "take", lambda it: islice(it, most))
            self.ctx._require_running()
            return collect(shortened._jrdd, partitions)

        return first_records(num, self.getNumPartitions(), heads)

    def first(self) -> Any:
        for record in self.take(1):
            return record
        raise ValueError("RDD is empty")

    def isEmpty(self) -> bool:
        return not self.take(1)

    def lookup(self, key: Any) -> list[Any]:
        values = self.filter(lambda pair: pair[0] == key).values()
        return collect(values._jrdd, None if self.partitioner is None else [self.partitioner(key)])

    def treeAggregate(self, zeroValue: Any, seqOp: Function, combOp: Function, depth: int = 2) -> Any:
        if depth < 1:
            raise ValueError(f"Depth cannot be smaller than 1 but got {depth}.")
        if self.getNumPartitions() == 0:
            return zeroValue

        def one_round(partials: RDD, count: int) -> RDD:
            keyed = partials.mapPartitionsWithIndex(lambda at, it: [(at % count, x) for x in it])
            return keyed.reduceByKey(combOp, count).values()

        partials = self._then("MapPartitions", "aggregate", lambda it: [reduce(seqOp, it, zeroValue)])
        for count in round_sizes(self.getNumPartitions(), depth):
            partials = one_round(partials, count)
        return partials.reduce(combOp)

    def treeReduce(self, f: Function, depth: int = 2) -> Any:
        def merge(a: list[Any], b: list[Any]) -> list[Any]:
            return [f(a[0], b[0])] if a and b else a or b

        for result in self.treeAggregate([], lambda a, record: merge(a, [record]), merge, depth):
            return result
        raise ValueError("Cannot reduce empty RDD.")

    def saveAsTextFile(self, path: str, compressionCodecClass: Optional[str] = None) -> None:
        self._save_text(path, compressionCodecClass, False)

    def _save_text(self, path: str, codec: Optional[str], overwrite: bool) -> None:
        if codec is not None:
            unsupported("Writing a compressed file")
        texts = self._then("Map", "str", lambda it: it.decode() if isinstance(it, bytes) else str(it))
        strings = texts._jrdd.mapped("map", "toString", lambda text: text)
        lines = strings.mapped("map", "toText", lambda text: text)
        if not overwrite:
            _engine.require_absent(path)
        _engine.save_parts(path, run_job(lines, lambda it: "".join([line + "\n" for line in it])))

    # --- Actions on numbers ---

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

    def countApproxDistinct(self, relativeSD: float = 0.05) -> int:
        precision = precision_for(relativeSD)
        return estimate(self._summaries("countApproxDistinct", lambda records: longest_runs(records, precision)), precision)

    def sumApprox(self, timeout: int, confidence: float = 0.95) -> BoundedFloat:
        return BoundedFloat(self.sum())

    def meanApprox(self, timeout: int, confidence: float = 0.95) -> BoundedFloat:
        return BoundedFloat(self.mean())

    def histogram(self, buckets: Any) -> tuple[list[Any], list[int]]:
        """`buckets` is their number, or their edges."""
        if isinstance(buckets, int):
            if buckets < 1:
                raise ValueError("number of buckets must be >= 1")
            present = self.filter(is_present)
            values = [value for pair in present._summaries("minMax", extremes) for value in pair]
            if not values:
                raise ValueError("can not generate buckets from empty RDD")
            if min(values) == max(values) or buckets == 1:
                return [min(values), max(values)], [present.count()]
            edges, width = even_edges(min(values), max(values), buckets)
        else:
            edges, width = buckets, width_of(buckets)
        counts = self._summaries("histogram", lambda records: bucket_counts(records, edges, width))
        return edges, [sum(column) for column in zip(*counts)]

    # --- What is left out ---

    pipe = left_out("pipe, which starts a process,")
    barrier = left_out("Barrier execution")
    withResources = left_out("A resource profile")
    getResourceProfile = left_out("A resource profile")
    cleanShuffleDependencies = left_out("cleanShuffleDependencies")
    saveAsPickleFile = left_out("saveAsPickleFile, a Hadoop format,")
    saveAsSequenceFile = left_out("saveAsSequenceFile, a Hadoop format,")
    saveAsHadoopFile = left_out("saveAsHadoopFile")
    saveAsHadoopDataset = left_out("saveAsHadoopDataset")
    saveAsNewAPIHadoopFile = left_out("saveAsNewAPIHadoopFile")
    saveAsNewAPIHadoopDataset = left_out("saveAsNewAPIHadoopDataset")

    # --- DataFrames ---

    def toDF(self, schema: Any = None, sampleRatio: Optional[float] = None) -> Any:
        # DataFrames are built on RDDs. As in PySpark, this one method looks the other way.
        from pyspark.sql import SparkSession

        session: Any = SparkSession.builder.getOrCreate()
        return session.createDataFrame(self, schema, sampleRatio)


class PipelinedRDD(RDD):
    _source: JavaRDD
    _steps: list[Step]
    _preserves: bool
    _python_rdd: Optional[JavaRDD] = None

    def __init__(self, prev: RDD, steps: list[Step], preserves: bool) -> None:
        # Only an RDD that is to be stored has to exist by itself.
        if isinstance(prev, PipelinedRDD) and not (prev.is_cached or prev.is_checkpointed):
            self._source, self._steps = prev._source, prev._steps + steps
            self._preserves = prev._preserves and preserves
        else:
            self._source, self._steps, self._preserves = prev._jrdd, steps, preserves
        self.ctx, self._batch = prev.ctx, GROWING_BATCHES
        self.partitioner = prev.partitioner if self._preserves else None

    @property
    def _jrdd(self) -> JavaRDD:
        """The functions are pickled here, and so see the variables as they are now."""
        if self._python_rdd is None:
            before = times_pickled()
            steps = pickled(self._steps) or [("Map", "key", lambda it: it, _engine.call_site())]
            if times_pickled() > before and not steps[-1][1].startswith("foreach"):
                _engine.hint("AccumulatorInTransformation")
            self._python_rdd = self._source.python(steps, self._preserves)
        return self._python_rdd

    def collect(self) -> list[Any]:
        if self._python_rdd is None:
            self._collected_at = site_in_script()
        return super().collect()

    def __assigned__(self, variable: str) -> None:
        kind, label, function, site = self._steps[-1]
        self._steps[-1] = kind, label, function, _engine.assigned(site, variable)
        if self._python_rdd is not None:
            self._python_rdd.assigned(variable)

    def getNumPartitions(self) -> int:
        return self._source.getNumPartitions()
