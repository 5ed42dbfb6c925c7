"""Threads on the driver take turns: one runs until it waits, and then the one that is due first.

That is one of the orders in which CPython may run them, and it is the same in every run. When none
is due, the modelled clock moves on. `lang/vm/threads.rs` keeps the stacks of those that wait.
"""

from time import monotonic_ns
from typing import Any, Callable, Optional

from _runtime import Exit, Sleep, hint, native, pass_time, unsupported

_MOST_THREADS = 1000
_NEVER = 1 << 62
_ENDED = -1


@native("$Threads.requireDriver/0")
def _require_driver() -> None: ...
@native("$Threads.switch/3")
def _switch(old: int, new: int, body: Callable[[], None]) -> None: ...
@native("syntax.handle")
def _handle(exception: Any) -> Any:
    """Sets the exception that is being dealt with, and gives the one before."""


class Turn:
    """One thread. Its wait ends at `deadline`, or as soon as `is_over`."""

    def __init__(self, number: int, thread: Any) -> None:
        self.number, self.thread, self.deadline = number, thread, 0
        self.is_over: Callable[[], Any] = lambda: True


class Scheduler:
    def __init__(self, main: Any) -> None:
        _require_driver()
        hint("ThreadsRunInTurn")
        self.running = Turn(0, main)
        # The one that has waited longest is first.
        self._alive, self._made = [self.running], 0
        self._is_passing_time = False
        Sleep.scheduler, Exit.join_threads = self, self._join_all

    def start(self, thread: Any) -> None:
        """As in CPython, the new thread has the first turn."""
        if len(self._alive) > _MOST_THREADS:
            unsupported(f"A program with more than {_MOST_THREADS} threads")
        self._made += 1
        self._alive.insert(0, Turn(self._made, thread))
        self.wait(0, lambda: False)

    def wait(self, milliseconds: Optional[int], is_over: Callable[[], Any]) -> bool:
        """A batch runs on the stack of the thread that is passing the time, so waits can nest."""
        turn, outer = self.running, (self.running.deadline, self.running.is_over)
        turn.deadline, turn.is_over = _NEVER if milliseconds is None else _now() + milliseconds, is_over
        self._alive.remove(turn)
        self._alive.append(turn)
        try:
            self._hand_over(turn.number)
        finally:
            turn.deadline, turn.is_over = outer
        return bool(is_over())

    def sleep(self, milliseconds: int) -> None:
        if self._is_passing_time:
            pass_time(milliseconds)
        else:
            self.wait(milliseconds, lambda: False)

    def threads(self) -> list[Any]:
        return [turn.thread for turn in sorted(self._alive, key=lambda it: it.number)]

    def is_alone(self, own: Turn) -> bool:
        """Whether no other thread keeps the program from ending."""
        return all(turn is own or turn.thread.daemon for turn in self._alive)

    def abandon_others(self) -> None:
        for turn in self._alive:
            turn.thread.daemon = turn.number > 0

    def _join_all(self) -> None:
        main = self.running
        if not self.is_alone(main):
            self.wait(None, lambda: self.is_alone(main))

    def _hand_over(self, old: int) -> None:
        if (due := self._next_due()) is self.running:
            return
        was_passing_time, handled = self._is_passing_time, _handle(None)
        self.running, self._is_passing_time = due, False
        if Sleep.on_turn:
            Sleep.on_turn()
        _switch(old, due.number, lambda: self._live(due))
        self._is_passing_time = was_passing_time
        _handle(handled)

    def _next_due(self) -> Turn:
        while True:
            first = min(self._alive, key=lambda it: it.deadline)
            for turn in self._alive:
                if turn.is_over():
                    return turn
            if first.deadline <= _now():
                return first
            self._pass_time_until(first.deadline, lambda: any(it.is_over() for it in self._alive))

    def _pass_time_until(self, deadline: int, is_wanted: Callable[[], bool]) -> None:
        was_passing_time, self._is_passing_time = self._is_passing_time, True
        try:
            pass_time(-1 if deadline == _NEVER else deadline - _now(), is_wanted)
        finally:
            self._is_passing_time = was_passing_time
        if deadline == _NEVER and not is_wanted():
            unsupported("A wait that no thread will ever end")

    def _live(self, turn: Turn) -> None:
        turn.thread._live()
        self._alive.remove(turn)
        self._hand_over(_ENDED)


def _now() -> int:
    return monotonic_ns() // 10**6
