"""Actions. Most put a function behind the pipeline that boils each partition down, and collect."""

from collections import defaultdict
from functools import reduce
from itertools import islice
from typing import TYPE_CHECKING, Any, Iterator, Optional

from _runtime import unsupported
from pyspark import _engine
from pyspark._engine import Function
from pyspark.core.jobs import collect, run_job
from pyspark.core.narrow import NarrowTransformations

if TYPE_CHECKING:
    from pyspark.core.rdd import RDD


class Actions(NarrowTransformations):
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
        return (record for at in range(jrdd.getNumPartitions()) for record in collect(jrdd, [at]))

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
        def tally(records: Iterator[Any]) -> list[tuple[Any, int]]:
            return _engine.combine(((record, 1) for record in records), None, lambda a, b: a + b)

        counts: dict[Any, int] = defaultdict(int)
        for record, count in self._then("MapPartitions", "countByValue", tally).collect():
            counts[record] += count
        return counts

    def countByKey(self) -> dict[Any, int]:
        return self.keys().countByValue()

    def reduceByKeyLocally(self, func: Function) -> dict[Any, Any]:
        partials = self._then("MapPartitions", "combine", lambda it: _engine.combine(it, None, func))
        return dict(_engine.combine(iter(partials.collect()), None, func))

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
        """Tries one partition, then as many more as the yield so far suggests."""
        records: list[Any] = []
        scanned, total = 0, self.getNumPartitions()
        while len(records) < num and scanned < total:
            estimate = int(1.5 * num * scanned / len(records)) - scanned if records else scanned * 4
            attempt, wanted = max(min(estimate, scanned * 4), 1), num - len(records)
            heads = self._then("MapPartitions", "take", lambda it: islice(it, wanted))
            self.ctx._require_running()
            records += collect(heads._jrdd, range(scanned, min(scanned + attempt, total)))
            scanned += attempt
        return records[:num]

    def first(self) -> Any:
        for record in self.take(1):
            return record
        raise ValueError("RDD is empty")

    def isEmpty(self) -> bool:
        return not self.take(1)

    def lookup(self, key: Any) -> list[Any]:
        values = self.filter(lambda pair: pair[0] == key).values()
        return collect(values._jrdd, None if self.partitioner is None else [self.partitioner(key)])

    def zipWithIndex(self) -> "RDD":
        """Not lazy: a job has to count the partitions first."""
        sizes = []
        if self.getNumPartitions() > 1:
            _engine.hint("TransformationRunsJob")
            sizes = self._summaries("count", lambda records: records._count())
        return self._then("Number", "zipWithIndex", lambda index: (sum(sizes[:index]), 1))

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
