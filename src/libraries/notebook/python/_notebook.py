"""What Jupyter and Databricks give a notebook beside Spark."""

import time
from typing import Any, NoReturn

from _runtime import native, unsupported
from pyspark.sql.dataframe import DataFrame
from pyspark.sql.functions import udf
from pyspark.sql.session import SparkSession

_MOST_ROWS = 1000
_started = 0.0


@native("$Hints.give/1")
def _hint(name: str) -> None: ...


def display(*values: Any) -> None:
    for value in values:
        if isinstance(value, DataFrame):
            value.show(_MOST_ROWS, truncate=False)
        else:
            print(repr(value))


class _PartOfServer:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, member: str) -> NoReturn:
        unsupported(f"{self._name}.{member}")

    def __repr__(self) -> str:
        return f"<{self._name}>"


class NotebookSupport:
    dbutils = _PartOfServer("dbutils")
    udf = staticmethod(udf)

    @staticmethod
    def get_ipython() -> _PartOfServer:
        return _PartOfServer("get_ipython()")

    @staticmethod
    def table(name: str) -> DataFrame:
        return SparkSession.builder.getOrCreate().table(name)

    @staticmethod
    def display(*values: Any) -> None:
        display(*values)

    @staticmethod
    def displayHTML(html: str) -> NoReturn:
        unsupported("displayHTML")

    @staticmethod
    def add_display_method() -> None:
        setattr(DataFrame, "display", display)  # noqa: B010

    @staticmethod
    def execute(statement: str) -> None:
        SparkSession.builder.getOrCreate().sql(statement)

    @staticmethod
    def sql(statement: str) -> DataFrame:
        rows = SparkSession.builder.getOrCreate().sql(statement)
        if rows.columns:
            display(rows)
        return rows

    @staticmethod
    def startClock() -> None:
        global _started
        _started = time.perf_counter()

    @staticmethod
    def printTime() -> None:
        millis = round((time.perf_counter() - _started) * 1000)
        shown = f"{millis} ms" if millis < 1000 else f"{millis / 1000:.2f} s"
        print(f"Wall time: {shown} (modelled)")

    @staticmethod
    def passOver() -> None:
        _hint("PipPassedOver")

    @staticmethod
    def refuse(construct: str) -> NoReturn:
        unsupported(construct)
