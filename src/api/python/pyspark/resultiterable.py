"""The values of one key, as `groupByKey` and `cogroup` give them."""

from typing import Any, Iterator

from _runtime import native


class ResultIterable:
    def __init__(self, data: list[Any]) -> None:
        self.data = data

    @native("pyspark.ResultIterable.iter")
    def __iter__(self) -> Iterator[Any]: ...
    @native("pyspark.ResultIterable.len")
    def __len__(self) -> int: ...

    def __preview__(self) -> list[Any]:
        return self.data
