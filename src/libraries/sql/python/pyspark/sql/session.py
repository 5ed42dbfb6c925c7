"""The SparkSession: where DataFrames come from, and the way to the SparkContext."""

from typing import Any, Callable, Optional

from pyspark.conf import SparkConf
from pyspark.core.context import SparkContext
from pyspark.core.rdd import RDD
from pyspark.errors import PySparkRuntimeError, PySparkValueError, SparkNoSuchElementException
from pyspark.sql import _engine, _inference
from pyspark.sql._parameters import Placed, with_arguments
from pyspark.sql._verification import record_maker
from pyspark.sql.catalog import Catalog
from pyspark.sql.dataframe import DataFrame
from pyspark.sql.readwriter import DataFrameReader, _text
from pyspark.sql.types import StructField, StructType, _parse
from pyspark.sql.udf import UDFRegistration

_active: Optional["SparkSession"] = None
_NO_DEFAULT = object()


class Builder:
    def __init__(self) -> None:
        self._conf = SparkConf(loadDefaults=False)

    def config(self, key: Optional[str] = None, value: Any = None, conf: Optional[SparkConf] = None, *, map: Optional[dict[str, Any]] = None) -> "Builder":
        pairs = conf.getAll() if conf else [(str(key), value)] if map is None else list(map.items())
        self._conf.setAll((name, _text(it)) for name, it in pairs)
        return self

    def master(self, master: str) -> "Builder":
        return self.config("spark.master", master)

    def enableHiveSupport(self) -> "Builder":
        return self.config("spark.sql.catalogImplementation", "hive")

    def appName(self, name: str) -> "Builder":
        return self.config("spark.app.name", name)

    def getOrCreate(self) -> "SparkSession":
        context = SparkContext.getOrCreate(self._conf)
        session = SparkSession.getActiveSession() or SparkSession(context)
        session._call(_engine.configure, self._conf.getAll())
        return session

    def __repr__(self) -> str:
        return object.__repr__(self).replace("Builder", "SparkSession.Builder")


class _NewBuilder:
    def __get__(self, session: Any, owner: type) -> Builder:
        return Builder()


class SparkSession:
    """Whatever touches views, settings or functions says first that this session is the one in use."""

    Builder = Builder
    builder = _NewBuilder()

    def __init__(self, sparkContext: SparkContext, _is_new: bool = False) -> None:
        global _active
        self.sparkContext = self._sc = sparkContext
        self.version = sparkContext.version
        active = SparkSession.getActiveSession()
        self._number: int = active._number if active and not _is_new else _engine.new_session()
        if active is None or _is_new:
            _engine.set_parallelism(sparkContext.defaultParallelism)
            _engine.call(_engine.configure, sparkContext.getConf().getAll())
        _active = active or self

    @classmethod
    def getActiveSession(cls) -> Optional["SparkSession"]:
        return _active if _active and _active.sparkContext is SparkContext._active_spark_context else None

    @classmethod
    def active(cls) -> "SparkSession":
        if (session := cls.getActiveSession()) is None:
            message = "No active or default Spark session found. Please create a new Spark session before running the code."
            raise PySparkRuntimeError(message, "NO_ACTIVE_OR_DEFAULT_SESSION")
        return session

    def newSession(self) -> "SparkSession":
        return SparkSession(self.sparkContext, True)

    @property
    def _jvm(self) -> Any:
        return self.sparkContext._jvm

    @property
    def _jsc(self) -> Any:
        return self.sparkContext._jsc

    def _use(self) -> "SparkSession":
        _engine.use_session(self._number)
        return self

    def _call(self, f: Callable[..., Any], *arguments: Any) -> Any:
        self._use()
        return _engine.call(f, *arguments)

    def _frame(self, number: int) -> DataFrame:
        return DataFrame(number, self)

    @property
    def read(self) -> DataFrameReader:
        return DataFrameReader(self._use())

    @property
    def conf(self) -> "RuntimeConfig":
        return RuntimeConfig(self)

    @property
    def catalog(self) -> "Catalog":
        return Catalog(self._use())

    @property
    def udf(self) -> UDFRegistration:
        self._use()
        return UDFRegistration()

    def sql(self, sqlQuery: str, args: Any = None, **kwargs: Any) -> DataFrame:
        views: dict[int, str] = {}
        try:
            text = sqlQuery.format(**{name: Placed(it, views) for name, it in kwargs.items()}) if kwargs else sqlQuery
            return self._use()._frame(_engine.run(_engine.query, with_arguments(text, args) if args else text))
        finally:
            for name in views.values():
                _engine.drop_view(name)

    def table(self, tableName: str) -> DataFrame:
        return self._frame(self._call(_engine.table, tableName))

    def range(self, start: int, end: Optional[int] = None, step: int = 1, numPartitions: Optional[int] = None) -> DataFrame:
        bounds = (0, int(start)) if end is None else (int(start), int(end))
        slices = None if numPartitions is None else int(numPartitions)
        return self._frame(self._call(_engine.of_range, *bounds, int(step), slices))

    def createDataFrame(self, data: Any, schema: Any = None, samplingRatio: Any = None, verifySchema: bool = True) -> DataFrame:
        """A list too becomes an RDD first, so the optimizer does not know that it is small."""
        data, schema = data if isinstance(data, RDD) else list(data), _parse(schema)
        if schema is None or isinstance(schema, (list, tuple)):
            schema, verifySchema = _inferred(data, list(schema or []), samplingRatio), False
        is_flat = not isinstance(schema, StructType)
        struct = StructType([StructField("value", schema)]) if is_flat else schema
        of_values = record_maker(struct, verifySchema)
        to_record = (lambda value: of_values((value,))) if is_flat else of_values
        if isinstance(data, RDD):
            records = data.map(to_record)
        else:
            records = self.sparkContext.parallelize([to_record(row) for row in data])
        return self._frame(self._call(_engine.of_rdd, records._jrdd, records._jrdd, struct._form()))

    def emptyDataFrame(self, schema: Any) -> DataFrame:
        return self.createDataFrame([], schema)

    def stop(self) -> None:
        self.sparkContext.stop()

    def __enter__(self) -> "SparkSession":
        return self

    def __exit__(self, *exception: Any) -> None:
        self.stop()


def _inferred(data: Any, names: list[str], ratio: Optional[float]) -> StructType:
    """Of an RDD, a sample decides. Without a ratio that is the first row, or a hundred if it has a None."""
    rows = data.take(1) if isinstance(data, RDD) else data
    if not rows:
        raise PySparkValueError("Can not infer schema from an empty dataset.", "CANNOT_INFER_EMPTY_SCHEMA")
    schema = _inference.common_schema(rows)
    if isinstance(data, RDD) and ratio is not None:
        sample = data.sample(False, float(ratio)) if ratio < 0.99 else data
        schema = sample.map(_inference.schema_of).reduce(lambda one, other: _inference.common([one, other]))
    elif isinstance(data, RDD) and _inference.is_undetermined(schema):
        schema = _inference.common_schema(data.take(100))
    if _inference.is_undetermined(schema):
        raise PySparkValueError("Some of types cannot be determined after inferring.", "CANNOT_DETERMINE_TYPE")
    if len(names) > len(schema):
        message = f"Length mismatch: Expected axis has {len(names)} element, new values have {len(schema)} elements."
        raise PySparkValueError(message, "AXIS_LENGTH_MISMATCH")
    # A dict's values are still looked up under their own keys.
    for field, name in zip(schema, names):
        field.name = name
    found: StructType = schema
    return found


class RuntimeConfig:
    def __init__(self, session: SparkSession) -> None:
        self._session = session

    def set(self, key: str, value: Any) -> None:
        self._session._call(_engine.change_setting, key, _text(value))

    def unset(self, key: str) -> None:
        self._session._call(_engine.change_setting, key, None)

    @property
    def getAll(self) -> dict[str, str]:
        return dict(_engine.all_settings())

    def get(self, key: str, default: Any = _NO_DEFAULT) -> Any:
        if (value := self._session._call(_engine.setting, key)) is not None:
            return value
        if default is not _NO_DEFAULT:
            return default
        if (value := _engine.default_setting(key)) is None:
            raise SparkNoSuchElementException(f'The SQL config "{key}" cannot be found.', "SQL_CONF_NOT_FOUND")
        return value
