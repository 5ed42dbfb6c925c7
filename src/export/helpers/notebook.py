"""What a notebook's cells call in place of `display` and the magic commands."""

import time
from typing import Any, NoReturn

from pyspark.sql import DataFrame, SparkSession, functions


class NotebookSupport:
    dbutils = None
    displayHTML = print
    udf = staticmethod(functions.udf)
    started = 0.0

    @staticmethod
    def get_ipython() -> None:
        """As IPython's own gives outside a notebook."""

    @staticmethod
    def table(name: str) -> DataFrame:
        return SparkSession.builder.getOrCreate().table(name)

    @staticmethod
    def display(*values: Any) -> None:
        for value in values:
            if isinstance(value, DataFrame):
                value.show(1000, truncate=False)
            else:
                print(repr(value))

    @classmethod
    def add_display_method(cls) -> None:
        setattr(DataFrame, "display", cls.display)  # noqa: B010

    @staticmethod
    def execute(statement: str) -> None:
        SparkSession.builder.getOrCreate().sql(statement)

    @classmethod
    def sql(cls, statement: str) -> DataFrame:
        rows = SparkSession.builder.getOrCreate().sql(statement)
        if rows.columns:
            cls.display(rows)
        return rows

    @classmethod
    def startClock(cls) -> None:
        cls.started = time.perf_counter()

    @classmethod
    def printTime(cls) -> None:
        print(f"Wall time: {time.perf_counter() - cls.started:.2f} s")

    @staticmethod
    def passOver() -> None:
        """A line that installed packages."""

    @staticmethod
    def refuse(construct: str) -> NoReturn:
        raise NotImplementedError(f"{construct} needs a notebook server")
