"""Where DataFrames come from, and where they go."""

from typing import TYPE_CHECKING, Any, Optional

import tispark
from _buffers import flush_dropped
from _runtime import unsupported
from pyspark.core.rdd import RDD, left_out
from pyspark.errors import IllegalArgumentException
from pyspark.sql import _engine
from pyspark.sql._arguments import bind
from pyspark.sql.types import _parse

if TYPE_CHECKING:
    from pyspark.sql.dataframe import DataFrame
    from pyspark.sql.session import SparkSession


class _Options:
    def __init__(self) -> None:
        self._source: Optional[str] = None
        self._options: list[tuple[str, str]] = []

    def format(self, source: Optional[str]) -> Any:
        self._source = source.lower() if source else self._source
        return self

    def option(self, key: str, value: Any) -> Any:
        if value is not None:
            self._options.append((key, _text(value)))
        return self

    def options(self, **options: Any) -> Any:
        for key, value in options.items():
            self.option(key, value)
        return self

    def _required(self, key: str) -> str:
        for name, value in reversed(self._options):
            if name.lower() == key:
                return value
        raise IllegalArgumentException(f"Option '{key}' is required.")


def _text(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _names(*names: Any) -> list[str]:
    """They come one by one, or in a list."""
    return list(names[0] if len(names) == 1 and isinstance(names[0], (list, tuple)) else names)


def _lines(frame: "DataFrame") -> list[str]:
    cells = [row[0] for row in frame.collect()]
    if [data_type for _, data_type in frame.dtypes] != ["string"] or None in cells:
        unsupported("Reading a DataFrame that is not one column of strings, without nulls,")
    return cells


class DataFrameReader(_Options):
    def __init__(self, session: "SparkSession") -> None:
        super().__init__()
        self._session, self._schema = session, None

    def schema(self, schema: Any) -> "DataFrameReader":
        self._schema = self._schema if schema is None else _parse(schema)._form()
        return self

    def table(self, tableName: str) -> "DataFrame":
        return self._session.table(tableName)

    def csv(self, *arguments: Any, **keywords: Any) -> "DataFrame":
        parameters = """path / schema sep encoding quote escape comment header inferSchema ignoreLeadingWhiteSpace
            ignoreTrailingWhiteSpace nullValue nanValue positiveInf negativeInf dateFormat timestampFormat maxColumns
            maxCharsPerColumn maxMalformedLogPerPartition mode columnNameOfCorruptRecord multiLine
            charToEscapeQuoteEscaping samplingRatio enforceSchema emptyValue locale lineSep pathGlobFilter
            recursiveFileLookup modifiedBefore modifiedAfter unescapedQuoteHandling"""
        given = bind("DataFrameReader.csv", parameters, arguments, keywords)
        return self.load(given.pop("path"), "csv", **given)

    def json(self, *arguments: Any, **keywords: Any) -> "DataFrame":
        parameters = """path / schema primitivesAsString prefersDecimal allowComments allowUnquotedFieldNames allowSingleQuotes
            allowNumericLeadingZero allowBackslashEscapingAnyCharacter mode columnNameOfCorruptRecord dateFormat
            timestampFormat multiLine allowUnquotedControlChars lineSep samplingRatio dropFieldIfAllNull encoding locale
            pathGlobFilter recursiveFileLookup modifiedBefore modifiedAfter allowNonNumericNumbers useUnsafeRow"""
        given = bind("DataFrameReader.json", parameters, arguments, keywords)
        return self.load(given.pop("path"), "json", **given)

    def text(self, *arguments: Any, **keywords: Any) -> "DataFrame":
        parameters = "paths / wholetext lineSep pathGlobFilter recursiveFileLookup modifiedBefore modifiedAfter"
        given = bind("DataFrameReader.text", parameters, arguments, keywords)
        return self.load(given.pop("paths"), "text", **given)

    def parquet(self, *paths: str, **options: Any) -> "DataFrame":
        return self.load(list(paths), "parquet", **options)

    orc = left_out("Reading ORC (there are parquet, csv, json and text)")
    jdbc = left_out("JDBC")

    def load(self, path: Any = None, format: Optional[str] = None, schema: Any = None, **options: Any) -> "DataFrame":
        """Runs the jobs that find the schema, if none is given."""
        self.format(format).schema(schema).options(**options)
        if self._source == "tidb":
            tispark.check_options(self._options)
            return self.table(f"tidb_catalog.{self._required('database')}.{self._required('table')}")
        path = [] if path is None else path
        reader = (self._source, self._options, self._schema)
        if isinstance(path, (str, list)):
            flush_dropped()
            return self._session._frame(_engine.run(_engine.read_files, reader, [path] if isinstance(path, str) else path))
        lines = [str(record) for record in path.collect()] if isinstance(path, RDD) else _lines(path)
        return self._session._frame(_engine.run(_engine.read_lines, reader, lines))


class DataFrameWriter(_Options):
    def __init__(self, frame: "DataFrame") -> None:
        super().__init__()
        self._frame, self._mode = frame, "ErrorIfExists"
        self._folders: list[str] = []
        self._buckets: tuple[int, list[str], list[str]] = (0, [], [])

    def mode(self, saveMode: Optional[str]) -> "DataFrameWriter":
        if saveMode is not None:
            self._mode = _engine.call(_engine.save_mode, saveMode)
        return self

    def partitionBy(self, *cols: Any) -> "DataFrameWriter":
        self._folders = _names(*cols)
        return self

    def bucketBy(self, numBuckets: int, col: Any, *cols: Any) -> "DataFrameWriter":
        self._buckets = (numBuckets, _names(col, *cols), self._buckets[2])
        return self

    def sortBy(self, col: Any, *cols: Any) -> "DataFrameWriter":
        self._buckets = (self._buckets[0], self._buckets[1], _names(col, *cols))
        return self

    def parquet(self, path: str, mode: Optional[str] = None, partitionBy: Any = None, compression: Optional[str] = None) -> None:
        self.save(path, "parquet", mode, partitionBy, compression=compression)

    def csv(self, *arguments: Any, **keywords: Any) -> None:
        parameters = """path / mode compression sep quote escape header nullValue escapeQuotes quoteAll dateFormat timestampFormat
            ignoreLeadingWhiteSpace ignoreTrailingWhiteSpace charToEscapeQuoteEscaping encoding emptyValue lineSep"""
        self.save(format="csv", **bind("DataFrameWriter.csv", parameters, arguments, keywords))

    def json(self, *arguments: Any, **keywords: Any) -> None:
        parameters = "path / mode compression dateFormat timestampFormat lineSep encoding ignoreNullFields"
        self.save(format="json", **bind("DataFrameWriter.json", parameters, arguments, keywords))

    def text(self, *arguments: Any, **keywords: Any) -> None:
        parameters = "path / compression lineSep"
        self.save(format="text", **bind("DataFrameWriter.text", parameters, arguments, keywords))

    orc = left_out("Writing ORC (there are parquet, csv, json and text)")
    jdbc = left_out("JDBC")

    def save(self, path: Optional[str] = None, format: Optional[str] = None, mode: Optional[str] = None, partitionBy: Any = None, **options: Any) -> None:
        writer = self.option("path", path)._told(format, mode, partitionBy, options)
        if self._source == "tidb":
            return tispark.save(self._frame, self._mode, self._options)
        _engine.run(_engine.save, writer, self._frame._number)

    def saveAsTable(self, name: str, format: Optional[str] = None, mode: Optional[str] = None, partitionBy: Any = None, **options: Any) -> None:
        _engine.run(_engine.save_as_table, self._told(format, mode, partitionBy, options), self._frame._number, name)

    def insertInto(self, tableName: str, overwrite: Optional[bool] = None) -> None:
        mode = None if overwrite is None else "overwrite" if overwrite else "append"
        _engine.run(_engine.insert_into, self._told(None, mode, None, {}), self._frame._number, tableName)

    def _told(self, format: Optional[str], mode: Optional[str], partitionBy: Any, options: dict[str, Any]) -> _engine.Writer:
        self.format(format).mode(mode).options(**options)
        if partitionBy is not None:
            self.partitionBy(partitionBy)
        return (self._source, self._options, self._mode, self._folders, self._buckets)
