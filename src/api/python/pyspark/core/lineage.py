"""An RDD as Python holds it: a handle on one of the JVM's, and how that is stored."""

from typing import TYPE_CHECKING, Any, NoReturn, Optional

from _runtime import JavaError
from pyspark._engine import JavaRDD, call_site
from pyspark.core.partitioner import Partitioner
from pyspark.errors import PySparkRuntimeError, UnsupportedOperationException
from pyspark.storagelevel import StorageLevel

if TYPE_CHECKING:
    from pyspark.core.context import SparkContext
    from pyspark.core.rdd import RDD

# The JVM holds Python's records in pickled batches, and their size shows in the order that
# `cartesian` gives, and in whether `union` and `zip` must pickle a side again.
GROWING_BATCHES = 0
SHUFFLED_BATCHES = -1
UNBATCHED = -2


class Lineage:
    is_cached = False
    is_checkpointed = False
    partitioner: Optional[Partitioner] = None

    def __init__(self, jrdd: JavaRDD, ctx: "SparkContext", batch: int = GROWING_BATCHES) -> None:
        self._made, self.ctx, self._batch = jrdd, ctx, batch

    @property
    def _jrdd(self) -> JavaRDD:
        return self._made

    def _then(self, kind: str, label: str, function: Any = None, preserves: bool = False) -> "RDD":
        """`kind` is one of `PythonStep`'s names."""
        from pyspark.core.rdd import PipelinedRDD

        return PipelinedRDD(self, [(kind, label, function, call_site())], preserves)

    def _wrap(self, jrdd: JavaRDD, batch: int) -> "RDD":
        from pyspark.core.rdd import RDD

        return RDD(jrdd, self.ctx, batch)

    def _pickled_in(self: Any, batch: int = GROWING_BATCHES) -> "RDD":
        rdd: RDD = self
        if self._batch != batch:
            rdd = self._then("Map", "reserialize", lambda record: record, True)
            rdd._batch = batch
        return rdd

    @property
    def context(self) -> "SparkContext":
        return self.ctx

    def id(self) -> int:
        return self._jrdd.id

    def getNumPartitions(self) -> int:
        return self._jrdd.getNumPartitions()

    def name(self) -> Optional[str]:
        return self._jrdd.name()

    def setName(self: Any, name: str) -> Any:
        self._jrdd.rename(name)
        return self

    def toDebugString(self) -> bytes:
        return self._jrdd.toDebugString().encode()

    def __repr__(self) -> str:
        return self._jrdd.title()

    def __getstate__(self) -> NoReturn:
        raise PySparkRuntimeError(
            "It appears that you are attempting to broadcast an RDD or reference an RDD from an "
            "action or transformation. Only the driver can use an RDD (see SPARK-5063).",
            "RDD_TRANSFORM_ONLY_VALID_ON_DRIVER",
        )

    def cache(self) -> Any:
        return self.persist()

    def persist(self, storageLevel: StorageLevel = StorageLevel.MEMORY_ONLY) -> Any:
        self.is_cached = True
        if self._jrdd.level() is None:
            if storageLevel != StorageLevel.NONE:
                self._jrdd.store(*storageLevel._fields())
        elif storageLevel != self.getStorageLevel() and "local" not in self._jrdd.checkpointState():
            message = "Cannot change storage level of an RDD after it was already assigned a level"
            raise UnsupportedOperationException(message)
        return self

    def unpersist(self, blocking: bool = False) -> Any:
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
