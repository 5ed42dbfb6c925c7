"""The RDD class, and the PipelinedRDD that gathers functions until the JVM has to know of them.

RDD's methods are in the classes above it, each of which uses only those before: Lineage,
NarrowTransformations, Actions, Sampling, Shuffles, Numeric.
"""

from typing import Any, Callable, NoReturn, Optional

from _runtime import unsupported
from pyspark import _engine
from pyspark._engine import JavaRDD, Step
from pyspark.accumulators import times_pickled
from pyspark.core.jobs import pickled
from pyspark.core.lineage import GROWING_BATCHES, Lineage
from pyspark.core.numeric import Numeric


def left_out(construct: str) -> Callable[..., NoReturn]:
    return lambda *arguments, **keywords: unsupported(construct)


class RDD(Numeric):
    pipe = left_out("pipe, which starts a process,")
    barrier = left_out("Barrier execution")
    withResources = left_out("A resource profile")
    getResourceProfile = left_out("A resource profile")
    countApproxDistinct = left_out("countApproxDistinct in Python")
    cleanShuffleDependencies = left_out("cleanShuffleDependencies")
    saveAsPickleFile = left_out("saveAsPickleFile, a Hadoop format,")
    saveAsSequenceFile = left_out("saveAsSequenceFile, a Hadoop format,")
    saveAsHadoopFile = left_out("saveAsHadoopFile")
    saveAsHadoopDataset = left_out("saveAsHadoopDataset")
    saveAsNewAPIHadoopFile = left_out("saveAsNewAPIHadoopFile")
    saveAsNewAPIHadoopDataset = left_out("saveAsNewAPIHadoopDataset")

    def toDF(self, schema: Any = None, sampleRatio: Optional[float] = None) -> Any:
        from pyspark.sql import SparkSession

        session: Any = SparkSession.builder.getOrCreate()
        return session.createDataFrame(self, schema, sampleRatio)


class PipelinedRDD(RDD):
    _source: JavaRDD
    _steps: list[Step]
    _preserves: bool
    _python_rdd: Optional[JavaRDD] = None

    def __init__(self, prev: Lineage, steps: list[Step], preserves: bool) -> None:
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

    def getNumPartitions(self) -> int:
        return self._source.getNumPartitions()
