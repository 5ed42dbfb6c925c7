"""A DataFrame is a plan. A transformation adds an operator to it, and only an action makes RDDs."""

from random import getrandbits
from typing import TYPE_CHECKING, Any, Callable, Iterator, Optional

from pyspark.core.jobs import write_due_checkpoints
from pyspark.core.rdd import RDD, left_out
from pyspark.errors import PySparkAttributeError, PySparkRuntimeError, PySparkTypeError, PySparkValueError
from pyspark.sql import _engine, _plans
from pyspark.sql._arguments import refuse
from pyspark.sql._statistics import Statistics
from pyspark.sql.column import Column, _call, _column, _flat, _literal, _named, _trees, _wrong_type
from pyspark.sql.group import GroupedData
from pyspark.sql.readwriter import DataFrameWriter
from pyspark.sql.types import Row, StructType, _of_form
from pyspark.storagelevel import StorageLevel

if TYPE_CHECKING:
    from pyspark.sql.session import SparkSession

# For an argument to which None is a value.
_NO_VALUE = object()


def _set_operation(request: Callable[..., int], *flags: bool) -> Callable[..., "DataFrame"]:
    return lambda self, other: self._derive(request, other._number, *flags)


def _grouping(kind: str) -> Callable[..., GroupedData]:
    return lambda self, *cols: GroupedData(self, kind, [self._key(it) for it in _flat(cols)])


def _statistic(name: str) -> Callable[..., Any]:
    return lambda self, *arguments, **keywords: getattr(self.stat, name)(*arguments, **keywords)


def _names(names: Any) -> list[str]:
    return [names] if isinstance(names, str) else list(names or [])


def _replacements(old: Any, new: Any) -> dict[Any, Any]:
    if new is _NO_VALUE:
        raise PySparkTypeError("Argument `value` is required unless `to_replace` is a dict.", "ARGUMENT_REQUIRED")
    old = old if isinstance(old, (list, tuple)) else [old]
    new = new if isinstance(new, (list, tuple)) else [new] * len(old)
    if len(old) != len(new):
        message = f"to_replace and value should be of the same length, got {len(old)} and {len(new)}."
        raise PySparkValueError(message, "LENGTH_SHOULD_BE_THE_SAME")
    return dict(zip(old, new))


class DataFrameStatFunctions(Statistics): ...


class DataFrameNaFunctions:
    def __init__(self, df: "DataFrame") -> None:
        self.drop, self.fill, self.replace = df.dropna, df.fillna, df.replace


class DataFrame:
    _rdd: Optional[RDD] = None
    # As in PySpark, it is about this object. `storageLevel` is about the plan.
    is_cached = False
    isStreaming = False

    def __init__(self, number: int, session: "SparkSession") -> None:
        self._number, self.sparkSession = number, session

    def __assigned__(self, variable: str) -> None:
        _engine.assigned(self._number, variable)

    def _derive(self, request: Callable[..., int], *arguments: Any) -> "DataFrame":
        return DataFrame(_engine.call(request, self._number, *arguments), self.sparkSession)

    def _key(self, key: Any) -> Column:
        """A number is a position from 1, and a negative one sorts downwards."""
        if type(key) is not int:
            return _named(key)
        if not 0 < abs(key) <= len(self.columns):
            raise IndexError(f"There is no column at the position {key}")
        column: Column = self[abs(key) - 1]
        return column if key > 0 else column.desc()

    # The schema.

    @property
    def schema(self) -> StructType:
        schema: StructType = _of_form(_engine.schema(self._number))
        return schema

    @property
    def columns(self) -> list[str]:
        return self.schema.names

    @property
    def dtypes(self) -> list[tuple[str, str]]:
        return [(field.name, field.dataType.simpleString()) for field in self.schema]

    def printSchema(self, level: Optional[int] = None) -> None:
        print(self.schema.treeString(level))

    def explain(self, extended: Any = None, mode: Optional[str] = None) -> None:
        if extended is not None and mode is not None:
            raise PySparkValueError("extended and mode should not be set together.", "CANNOT_SET_TOGETHER")
        if isinstance(extended, bool):
            extended = "extended" if extended else "simple"
        print(_engine.call(_engine.explain, self._number, extended or mode or "simple", self))

    def sameSemantics(self, other: "DataFrame") -> bool:
        return _plans.same_result(self._number, other._number)

    def isLocal(self) -> bool:
        return _plans.is_local(self._number)

    def scalar(self) -> Column:
        return Column("subquery", (self._number, False))

    def exists(self) -> Column:
        return Column("subquery", (self._number, True))

    def colRegex(self, colName: str) -> Column:
        return Column("regex", (self._number, colName))

    def __repr__(self) -> str:
        return f"DataFrame[{', '.join(f'{name}: {kind}' for name, kind in self.dtypes)}]"

    def __getitem__(self, item: Any) -> Any:
        if isinstance(item, (Column, list, tuple)):
            return self.filter(item) if isinstance(item, Column) else self.select(*item)
        name = item if isinstance(item, str) else f"`{self.columns[item]}`"
        _engine.call(_engine.check_column, self._number, name)
        return Column("of", (self._number, name))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name not in self.columns:
            raise PySparkAttributeError(f"Attribute `{name}` is not supported.", "ATTRIBUTE_NOT_SUPPORTED")
        return self[name]

    def __getstate__(self) -> None:
        message = "A DataFrame can only be used on the driver, not in code that runs on workers."
        raise PySparkRuntimeError(message, "CONTEXT_ONLY_VALID_ON_DRIVER")

    # Columns.

    def select(self, *cols: Any) -> "DataFrame":
        return self._derive(_plans.select, _trees(_flat(cols)))

    def selectExpr(self, *expr: Any) -> "DataFrame":
        return self.select([Column("sql", text) for text in _flat(expr)])

    def withColumn(self, colName: str, col: Column) -> "DataFrame":
        return self.withColumns({colName: col})

    def withColumns(self, colsMap: dict[str, Column]) -> "DataFrame":
        return self._derive(_plans.with_columns, [_column("col", column).alias(name)._tree for name, column in colsMap.items()])

    def withColumnRenamed(self, existing: str, new: str) -> "DataFrame":
        return self._derive(_plans.rename_column, existing, new)

    def withColumnsRenamed(self, colsMap: dict[str, str]) -> "DataFrame":
        names = self.columns
        for old, new in colsMap.items():
            names = [new if name.lower() == old.lower() else name for name in names]
        return self.toDF(*names)

    def drop(self, *cols: Any) -> "DataFrame":
        return self._derive(_plans.drop, [_literal(column)._tree for column in cols])

    def toDF(self, *cols: str) -> "DataFrame":
        return self._derive(_plans.rename_all, cols)

    def to(self, schema: StructType) -> "DataFrame":
        return self._derive(_plans.conform, schema._form())

    def unpivot(self, ids: Any, values: Any, variableColumnName: str, valueColumnName: str) -> "DataFrame":
        ids, listed = [_trees(it if isinstance(it, (list, tuple)) else [it] if it is not None else []) for it in (ids, values)]
        return self._derive(_plans.unpivot, ids, None if values is None else listed, (variableColumnName, valueColumnName))

    melt = unpivot

    def alias(self, alias: str) -> "DataFrame":
        return self._derive(_plans.alias, alias)

    # Rows.

    def filter(self, condition: Any) -> "DataFrame":
        if not isinstance(condition, (Column, str)):
            _wrong_type("condition", "Column or str", condition)
        return self._derive(_plans.filter, (Column("sql", condition) if isinstance(condition, str) else condition)._tree)

    def sort(self, *cols: Any, ascending: Any = True, _is_global: bool = True) -> "DataFrame":
        keys = [self._key(key) for key in _flat(cols)]
        directions = ascending if isinstance(ascending, list) else [ascending] * len(keys)
        return self._derive(_plans.sort, _trees(key if up else key.desc() for key, up in zip(keys, directions)), _is_global)

    def orderBy(self, *cols: Any, ascending: Any = True) -> "DataFrame":
        return self.sort(*cols, ascending=ascending)

    def sortWithinPartitions(self, *cols: Any, ascending: Any = True) -> "DataFrame":
        return self.sort(*cols, ascending=ascending, _is_global=False)

    def limit(self, num: int) -> "DataFrame":
        return self._derive(_plans.limit, num)

    def offset(self, num: int) -> "DataFrame":
        return self._derive(_plans.offset, num)

    def dropDuplicates(self, subset: Any = None) -> "DataFrame":
        if subset is not None and not isinstance(subset, (list, tuple)):
            _wrong_type("subset", "list or tuple", subset)
        # By no column at all, every row is like the first.
        return self._derive(_plans.drop_duplicates, _names(subset)) if subset or subset is None else self.limit(1)

    def sample(self, withReplacement: Any = None, fraction: Any = None, seed: Any = None) -> "DataFrame":
        if isinstance(withReplacement, float):
            withReplacement, fraction, seed = False, withReplacement, seed if fraction is None else fraction
        if not isinstance(fraction, float):
            _wrong_type("fraction", "float", fraction)
        return self._derive(_plans.sample, bool(withReplacement), (0.0, fraction), getrandbits(62) if seed is None else int(seed))

    def randomSplit(self, weights: list[float], seed: Optional[int] = None) -> list["DataFrame"]:
        rows, seed = self.sortWithinPartitions("*"), getrandbits(62) if seed is None else seed
        edges = [sum(weights[:at]) / sum(weights) for at in range(len(weights) + 1)]
        return [rows._derive(_plans.sample, False, bounds, int(seed)) for bounds in zip(edges, edges[1:])]

    def fillna(self, value: Any, subset: Any = None) -> "DataFrame":
        if isinstance(value, dict):
            return self._derive(_plans.fill_each, [_literal(it).alias(name)._tree for name, it in value.items()])
        # PySpark sends an int as a float, so a column of integers stays nullable.
        return self._derive(_plans.fill, _names(subset), _literal(float(value) if type(value) is int else value)._tree)

    def dropna(self, how: str = "any", thresh: Optional[int] = None, subset: Any = None) -> "DataFrame":
        if how not in (None, "any", "all"):
            raise PySparkValueError(f"Value for `how` must be 'any' or 'all', got '{how}'.", "VALUE_NOT_ALLOWED")
        return self._derive(_plans.drop_nulls, _names(subset), 1 if thresh is None and how == "all" else thresh)

    def replace(self, to_replace: Any, value: Any = _NO_VALUE, subset: Any = None) -> "DataFrame":
        to_replace = to_replace if isinstance(to_replace, dict) else _replacements(to_replace, value)
        kinds = {"number" if type(it) in (int, float) else type(it) for pair in to_replace.items() for it in pair if it is not None}
        if len(kinds) > 1:
            raise PySparkValueError("Mixed type replacements are not supported.", "MIXED_TYPE_REPLACEMENT")
        return self._derive(_plans.replace, _names(subset), [(_literal(old)._tree, _literal(new)._tree) for old, new in to_replace.items()])

    @property
    def na(self) -> DataFrameNaFunctions:
        return DataFrameNaFunctions(self)

    @property
    def stat(self) -> DataFrameStatFunctions:
        return DataFrameStatFunctions(self)

    approxQuantile = _statistic("approxQuantile")
    corr = _statistic("corr")
    cov = _statistic("cov")
    crosstab = _statistic("crosstab")
    freqItems = _statistic("freqItems")
    sampleBy = _statistic("sampleBy")

    def agg(self, *exprs: Any) -> "DataFrame":
        return self.groupBy().agg(*exprs)

    def describe(self, *cols: Any) -> "DataFrame":
        return self._derive(_plans.summary, _flat(cols), ["count", "mean", "stddev", "min", "max"])

    def summary(self, *statistics: Any) -> "DataFrame":
        return self._derive(_plans.summary, [], _flat(statistics) or ["count", "mean", "stddev", "min", "25%", "50%", "75%", "max"])

    where = filter
    distinct = dropDuplicates
    drop_duplicates = dropDuplicates
    groupBy = _grouping("groupBy")
    groupby = _grouping("groupBy")
    rollup = _grouping("rollup")
    cube = _grouping("cube")

    # Two DataFrames.

    def join(self, other: "DataFrame", on: Any = None, how: Optional[str] = None) -> "DataFrame":
        parts = [] if on is None else on if isinstance(on, list) else [on]
        if parts and isinstance(parts[0], str):
            return self._derive(_plans.join_using, other._number, how or "inner", parts)
        while len(parts) > 1:
            parts = [_call("and", parts[:2]), *parts[2:]]
        return self._derive(_plans.join, other._number, how or "inner", _named(parts[0])._tree if parts else None)

    def crossJoin(self, other: "DataFrame") -> "DataFrame":
        return self.join(other, None, "cross")

    def hint(self, name: str, *parameters: Any) -> "DataFrame":
        return self._derive(_plans.hint, name, _trees(it if isinstance(it, str) else _literal(it) for it in _flat(parameters)))

    def unionByName(self, other: "DataFrame", allowMissingColumns: bool = False) -> "DataFrame":
        return self._derive(_plans.union_by_name, other._number, allowMissingColumns)

    union = _set_operation(_plans.union)
    unionAll = _set_operation(_plans.union)
    intersect = _set_operation(_plans.intersect, False)
    intersectAll = _set_operation(_plans.intersect, True)
    subtract = _set_operation(_plans.subtract, False)
    exceptAll = _set_operation(_plans.subtract, True)

    # Partitions, caching and names.

    def repartition(self, numPartitions: Any, *cols: Any) -> "DataFrame":
        if isinstance(numPartitions, int):
            return self._derive(_plans.repartition, numPartitions, _trees(_flat(cols)))
        return self._derive(_plans.repartition, None, _trees(_flat((numPartitions, *cols))))

    def repartitionByRange(self, numPartitions: Any, *cols: Any) -> "DataFrame":
        keys = [it if isinstance(it, int) or _named(it)._tree[0] == "order" else _named(it).asc() for it in (numPartitions, *_flat(cols))]
        return self.repartition(*keys)

    def coalesce(self, numPartitions: int) -> "DataFrame":
        return self._derive(_plans.coalesce, numPartitions)

    def persist(self, storageLevel: Optional[StorageLevel] = None) -> "DataFrame":
        _engine.set_level(self._number, (storageLevel or StorageLevel.MEMORY_AND_DISK_DESER)._fields())
        self.is_cached = True
        return self

    cache = persist

    def unpersist(self, blocking: bool = False) -> "DataFrame":
        _engine.set_level(self._number, None)
        self.is_cached = False
        return self

    @property
    def storageLevel(self) -> StorageLevel:
        return StorageLevel(*(_engine.level(self._number) or StorageLevel.NONE._fields()))

    def checkpoint(self, eager: bool = True) -> "DataFrame":
        return self._cut(eager, RDD.checkpoint)

    def localCheckpoint(self, eager: bool = True, storageLevel: Optional[StorageLevel] = None) -> "DataFrame":
        return self._cut(eager, lambda rows: (rows.persist(storageLevel) if storageLevel else rows).localCheckpoint())

    def _cut(self, eager: bool, mark: Callable[[RDD], None]) -> "DataFrame":
        """The new DataFrame's plan is only a scan of the RDD that `mark` has marked."""
        rows = _engine.to_rdd(self._number, self).mapped("map", "copy", lambda record: record)
        mark(RDD(rows, self.sparkSession.sparkContext))
        if eager:
            _engine.call(write_due_checkpoints, rows, False)
        return self._derive(_engine.checkpointed, rows, self)

    def createTempView(self, name: str) -> None:
        _engine.call(_engine.create_view, name, self._number, False)

    def createOrReplaceTempView(self, name: str) -> None:
        _engine.create_view(name, self._number, True)

    registerTempTable = createOrReplaceTempView

    def createGlobalTempView(self, name: str) -> None:
        self.createTempView(f"global_temp.{name}")

    def createOrReplaceGlobalTempView(self, name: str) -> None:
        self.createOrReplaceTempView(f"global_temp.{name}")

    def transform(self, func: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        return func(self, *args, **kwargs)

    def inputFiles(self) -> list[str]:
        return _engine.input_files(self._number).splitlines()

    @property
    def write(self) -> DataFrameWriter:
        return DataFrameWriter(self)

    # Actions.

    @property
    def rdd(self) -> RDD:
        if self._rdd is None:
            rows = _engine.to_rdd(self._number).mapped("map", "toRow", _decoder(self.schema))
            self._rdd = RDD(rows, self.sparkSession.sparkContext)
        return self._rdd

    def collect(self) -> list[Row]:
        decode = _decoder(self.schema)
        return [decode(record) for record in _engine.collect(self._number, self)]

    def count(self) -> int:
        count: int = self.groupBy().count().collect()[0][0]
        return count

    def take(self, num: int) -> list[Row]:
        return self.limit(num).collect()

    def head(self, n: Optional[int] = None) -> Any:
        return next(iter(self.take(1)), None) if n is None else self.take(n)

    first = head

    def tail(self, num: int) -> list[Row]:
        """Like `take`, but from the last partition backwards."""
        if num <= 0:
            return self.take(num)
        decode, found = _decoder(self.schema), _engine.run(_engine.start_tail, self._number)
        if isinstance(found, list):
            return [decode(record) for record in found[-num:]]
        sc = self.sparkSession.sparkContext
        rdd = RDD(found.mapped("map", "toRow", decode), sc)
        rows: list[Row] = []
        total = left = rdd.getNumPartitions()
        while left and len(rows) < num:
            scanned = total - left
            guess = -(-3 * (num - len(rows)) * scanned // (2 * len(rows))) if rows else total
            chosen = list(range(left))[::-1][: max(1, min(guess, scanned * 4))]
            for part in sc.runJob(rdd, lambda it: [list(it)[-num:]], chosen):
                rows = part + rows
            left -= len(chosen)
        return rows[-num:]

    def isEmpty(self) -> bool:
        return not self.select().take(1)

    def foreach(self, f: Callable[..., Any]) -> None:
        self.rdd.foreach(f)

    def foreachPartition(self, f: Callable[..., Any]) -> None:
        self.rdd.foreachPartition(f)

    def toLocalIterator(self, prefetchPartitions: bool = False) -> Iterator[Row]:
        refuse("toLocalIterator", prefetchPartitions=prefetchPartitions)
        return self.rdd.toLocalIterator()

    def toJSON(self, use_unicode: bool = True) -> RDD:
        refuse("toJSON", use_unicode=not use_unicode)
        return self.selectExpr("to_json(struct(*))").rdd.map(lambda row: row[0])

    def show(self, n: int = 20, truncate: Any = True, vertical: bool = False) -> None:
        records = _engine.collect(self.limit(max(n, 0) + 1)._number)
        print(_engine.show(self._number, records, n, 20 if truncate is True else int(truncate), vertical))

    toPandas = left_out("toPandas, which needs pandas,")
    mapInPandas = left_out("mapInPandas, which needs pandas,")


def _decoder(schema: StructType) -> Callable[[Any], Any]:
    return lambda record: schema._from_cell(record)
