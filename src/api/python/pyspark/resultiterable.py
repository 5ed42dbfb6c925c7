"""The values of one key, as `groupByKey` and `cogroup` give them."""

from typing import Any, Iterator


class ResultIterable:
    def __init__(self, data: list[Any]) -> None:
        self.data = data

    def __iter__(self) -> Iterator[Any]:
        return self.data.__iter__()

    def __len__(self) -> int:
        return len(self.data)

    def __preview__(self) -> list[Any]:
        return self.data
