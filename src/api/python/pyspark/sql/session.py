"""The SparkSession, which most programs make only to get at its SparkContext."""

from typing import Any, Optional

from pyspark.conf import SparkConf
from pyspark.core.context import SparkContext

_active: Optional["SparkSession"] = None


class Builder:
    def __init__(self) -> None:
        self._conf = SparkConf()

    def config(self, key: Optional[str] = None, value: Any = None, conf: Optional[SparkConf] = None) -> "Builder":
        self._conf.setAll(conf.getAll() if conf else [(str(key), value)])
        return self

    def master(self, master: str) -> "Builder":
        return self.config("spark.master", master)

    def appName(self, name: str) -> "Builder":
        return self.config("spark.app.name", name)

    def getOrCreate(self) -> "SparkSession":
        global _active
        context = SparkContext.getOrCreate(self._conf)
        if _active is None or _active.sparkContext is not context:
            _active = SparkSession(context)
        return _active


class _NewBuilder:
    def __get__(self, session: Any, owner: type) -> Builder:
        return Builder()


class SparkSession:
    builder = _NewBuilder()

    def __init__(self, sparkContext: SparkContext) -> None:
        self.sparkContext = sparkContext
        self.version = sparkContext.version

    def stop(self) -> None:
        self.sparkContext.stop()

    def __enter__(self) -> "SparkSession":
        return self

    def __exit__(self, *exception: Any) -> None:
        self.stop()
