"""The SparkContext: where RDDs, broadcasts and accumulators come from."""

from os.path import abspath
from time import time_ns
from typing import Any, Iterable, Iterator, NoReturn, Optional, Sequence

from _buffers import flush_dropped
from _runtime import Imports, JavaError, unsupported
from pyspark import _engine
from pyspark._engine import Function
from pyspark.accumulators import Accumulator, AccumulatorParam, AddingAccumulatorParam
from pyspark.conf import SparkConf
from pyspark.core.batches import GROWING_BATCHES, UNBATCHED
from pyspark.core.broadcast import Broadcast
from pyspark.core.files import add_file, add_python_file
from pyspark.core.jobs import collect, pickled
from pyspark.core.jvm import JavaSparkContext, JVMView, Log4j
from pyspark.core.properties import set_property
from pyspark.core.rdd import RDD, left_out
from pyspark.core.status import StatusTracker
from pyspark.errors import IllegalArgumentException, PySparkRuntimeError

MAX_BATCH = 1024
_HARMLESS_PROPERTIES = ("hadoop.home.dir", "HADOOP_USER_NAME", "com.amazonaws.services.s3.enableV4")
_JVM_AND_PROFILER_ARGUMENTS = ("gateway", "jsc", "profiler_cls", "udf_profiler_cls", "memory_profiler_cls")


class SparkContext:
    _active_spark_context: Optional["SparkContext"] = None
    version = "4.3.0"
    pythonVer = "3.11"
    applicationId = "app-rddscope"
    uiWebUrl = None

    def __init__(self, master: Optional[str] = None, appName: Optional[str] = None, sparkHome: Optional[str] = None, pyFiles: Optional[list[str]] = None, environment: Optional[dict[str, Any]] = None, batchSize: int = 0, serializer: Any = None, conf: Optional[SparkConf] = None, **others: Any) -> None:
        given = {"environment": environment, "batchSize": batchSize, "serializer": serializer}
        for name, value in (given | others).items():
            if name not in given and name not in _JVM_AND_PROFILER_ARGUMENTS:
                raise TypeError(f"SparkContext.__init__() got an unexpected keyword argument '{name}'")
            if value:
                unsupported(f"The argument {name} of SparkContext")
        if not _engine.is_driver():
            self.__getstate__()
        if (other := SparkContext._active_spark_context) is not None:
            existing = f"SparkContext(app={other.appName}, master={other.master})"
            raise ValueError(f"Cannot run multiple SparkContexts at once; existing {existing}")
        self._conf = SparkConf().setAll(conf.getAll() if conf else [])
        if master:
            self._conf.setMaster(master)
        # `local[2]` decides the number of partitions, but not the cluster that runs them.
        self.defaultParallelism = _engine.start(self._conf.getAll())
        self.master: str = self._conf.get("spark.master") or "local[*]"
        self.appName: str = appName or self._conf.get("spark.app.name") or "pyspark-shell"
        self._conf.setMaster(self.master).setAppName(self.appName)
        if sparkHome:
            self._conf.setSparkHome(sparkHome)
        parent = self._conf.get("spark.checkpoint.dir")
        self._checkpoint_dir = parent and _engine.checkpoint_directory(parent)
        SparkContext._active_spark_context = self
        self.startTime = time_ns() // 10**6
        for path in self._listed("spark.files"):
            self.addFile(path)
        for path in self._listed("spark.submit.pyFiles") + list(pyFiles or []):
            self.addPyFile(path)

    def _listed(self, setting: str) -> list[str]:
        return [it.strip() for it in (self._conf.get(setting) or "").split(",") if it]

    @classmethod
    def getOrCreate(cls, conf: Optional[SparkConf] = None) -> "SparkContext":
        if (active := SparkContext._active_spark_context) is None:
            return SparkContext(conf=conf)
        _engine.offer_late(conf.getAll() if conf else [])
        return active

    @classmethod
    def setSystemProperty(cls, key: str, value: str) -> None:
        """A SparkConf that is made later starts with those that are Spark's."""
        if not key.startswith("spark.") and key not in _HARMLESS_PROPERTIES:
            unsupported(f"The system property {key}")
        SparkConf._system_properties[key] = value

    def stop(self) -> None:
        if SparkContext._active_spark_context is self:
            SparkContext._active_spark_context = None

    def __enter__(self) -> "SparkContext":
        return self

    def __exit__(self, *exception: Any) -> None:
        self.stop()

    def __repr__(self) -> str:
        return f"<SparkContext master={self.master} appName={self.appName}>"

    def __getstate__(self) -> NoReturn:
        raise PySparkRuntimeError(
            "It appears that you are attempting to reference SparkContext from a broadcast "
            "variable, action, or transformation. Only the driver can use it (see SPARK-5063).",
            "CONTEXT_ONLY_VALID_ON_DRIVER",
        )

    def _require_running(self) -> None:
        if SparkContext._active_spark_context is not self:
            message = "Cannot call methods on a stopped SparkContext."
            raise JavaError("java.lang.IllegalStateException", message)

    def getConf(self) -> SparkConf:
        return SparkConf().setAll(self._conf.getAll())

    @property
    def defaultMinPartitions(self) -> int:
        return min(self.defaultParallelism, 2)

    def parallelize(self, c: Iterable[Any], numSlices: Optional[int] = None) -> RDD:
        self._require_running()
        slices = self.defaultParallelism if numSlices is None else int(numSlices)
        if isinstance(c, range) and c:
            return self._sliced_range(c, slices)
        elements = pickled(list(c))
        batch = max(1, min(len(elements) // slices, MAX_BATCH))
        return RDD(_engine.parallelize(elements, batch, slices), self, batch)

    def _sliced_range(self, numbers: range, slices: int) -> RDD:
        """A range is never sent: each task makes its own part, from an empty partition."""

        def part(index: int, _: Iterator[Any]) -> range:
            return numbers[index * len(numbers) // slices : (index + 1) * len(numbers) // slices]

        return self.parallelize([], slices)._then("MapPartitionsWithIndex", "range", part)

    def range(self, start: int, end: Optional[int] = None, step: int = 1, numSlices: Optional[int] = None) -> RDD:
        return self.parallelize(range(0, start, step) if end is None else range(start, end, step), numSlices)

    def emptyRDD(self) -> RDD:
        return RDD(_engine.empty(), self, UNBATCHED)

    def textFile(self, name: str, minPartitions: Optional[int] = None, use_unicode: bool = True) -> RDD:
        self._require_running()
        flush_dropped()
        records = _engine.hadoop(name, minPartitions or self.defaultMinPartitions)
        records.rename(name)
        lines = records.mapped("map", "values", lambda it: it[1] if use_unicode else it[1].encode())
        lines.rename(name)
        return RDD(lines, self, UNBATCHED)

    def wholeTextFiles(self, path: str, minPartitions: Optional[int] = None, use_unicode: bool = True) -> RDD:
        flush_dropped()
        records = _engine.whole_text_file(path, minPartitions or self.defaultMinPartitions)
        files = records.mapped("map", "toString", lambda it: it if use_unicode else (it[0].encode(), it[1].encode()))
        files.rename(path)
        return RDD(files, self, UNBATCHED)

    def union(self, rdds: Sequence[RDD]) -> RDD:
        batch = rdds[0]._batch
        if any(rdd._batch != batch for rdd in rdds):
            rdds, batch = [rdd._pickled_in() for rdd in rdds], GROWING_BATCHES
        return RDD(_engine.union([rdd._jrdd for rdd in rdds]), self, batch)

    def runJob(self, rdd: RDD, partitionFunc: Function, partitions: Optional[Sequence[int]] = None, allowLocal: bool = False) -> list[Any]:
        return collect(rdd.mapPartitions(partitionFunc)._jrdd, partitions)

    def broadcast(self, value: Any) -> Broadcast:
        return Broadcast(pickled(value))

    def accumulator(self, value: Any, accum_param: Optional[AccumulatorParam] = None) -> Accumulator:
        if accum_param is None:
            if not isinstance(value, (int, float)):
                raise TypeError(f"No default accumulator param for type {type(value)}")
            accum_param = AddingAccumulatorParam(0.0 if isinstance(value, float) else 0)
        return Accumulator(value, accum_param)

    def setCheckpointDir(self, dirName: str) -> None:
        self._checkpoint_dir = dirName and _engine.checkpoint_directory(dirName)

    def getCheckpointDir(self) -> Optional[str]:
        return self._checkpoint_dir

    def setLogLevel(self, logLevel: str) -> None:
        """Spark itself logs nothing here, so this bears only on the program's own log4j messages."""
        levels = "ALL,DEBUG,ERROR,WARN,INFO,OFF,FATAL,TRACE"
        if logLevel.upper() not in levels.split(","):
            raise IllegalArgumentException(f"requirement failed: Supplied level {logLevel} did not match one of: {levels}")
        Log4j.levels["root"] = logLevel.upper()

    def statusTracker(self) -> StatusTracker:
        return StatusTracker()

    # Local properties go with each job that their thread starts. A job's group and tags are among them.

    def setLocalProperty(self, key: str, value: Optional[str]) -> None:
        set_property(key, value)

    def getLocalProperty(self, key: str) -> Optional[str]:
        return _engine.local_property(key)

    def setJobDescription(self, value: Optional[str]) -> None:
        self.setLocalProperty("spark.job.description", value)

    def setInterruptOnCancel(self, interruptOnCancel: bool) -> None:
        self.setLocalProperty("spark.job.interruptOnCancel", "true" if interruptOnCancel else "false")

    def setJobGroup(self, groupId: str, description: str, interruptOnCancel: bool = False) -> None:
        self.setLocalProperty("spark.jobGroup.id", groupId)
        self.setJobDescription(description)
        self.setInterruptOnCancel(interruptOnCancel)

    def cancelAllJobs(self) -> None:
        """No job is running while any line of the program is."""

    def cancelJobGroup(self, groupId: str) -> None:
        self.cancelAllJobs()

    def cancelJobsWithTag(self, tag: str) -> None:
        self.cancelAllJobs()

    def getJobTags(self) -> set[str]:
        tags = self.getLocalProperty("spark.job.tags")
        return set(tags.split(",")) if tags else set()

    def addJobTag(self, tag: str) -> None:
        if not tag or "," in tag:
            raise JavaError("java.lang.IllegalArgumentException", "Spark job tag cannot be null or empty, or contain ','.")
        self._set_tags(self.getJobTags() | {tag})

    def removeJobTag(self, tag: str) -> None:
        self._set_tags(self.getJobTags() - {tag})

    def clearJobTags(self) -> None:
        self._set_tags(set())

    def _set_tags(self, tags: set[str]) -> None:
        self.setLocalProperty("spark.job.tags", ",".join(sorted(tags)) or None)

    def addFile(self, path: str, recursive: bool = False) -> None:
        add_file(path, recursive)

    def addPyFile(self, path: str) -> None:
        add_python_file(path)

    @property
    def listFiles(self) -> list[str]:
        return [f"file:{abspath(it)}" for it in Imports.added.values()]

    @property
    def _jvm(self) -> JVMView:
        return JVMView("")

    @property
    def _jsc(self) -> JavaSparkContext:
        return JavaSparkContext(self)

    def sparkUser(self) -> str:
        return "spark"

    binaryFiles = left_out("binaryFiles, a Hadoop format,")
    pickleFile = left_out("pickleFile, a Hadoop format,")
    sequenceFile = left_out("sequenceFile, a Hadoop format,")
    hadoopFile = left_out("hadoopFile")
    newAPIHadoopFile = left_out("newAPIHadoopFile")
