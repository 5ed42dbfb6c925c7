"""What a task can ask about itself."""

from typing import Optional

from pyspark._engine import task_identity


class TaskContext:
    def __init__(self, identity: tuple[int, int, int, int, int]) -> None:
        self._task, self._stage, _, self._partition, self._attempt = identity

    @classmethod
    def get(cls) -> Optional["TaskContext"]:
        """None on the driver."""
        identity = task_identity()
        return None if identity is None else TaskContext(identity)

    def taskAttemptId(self) -> int:
        return self._task

    def stageId(self) -> int:
        return self._stage

    def partitionId(self) -> int:
        return self._partition

    def attemptNumber(self) -> int:
        return self._attempt

    def cpus(self) -> int:
        return 1
