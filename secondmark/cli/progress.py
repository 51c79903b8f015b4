"""A batch's progress on standard error: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from datetime import timedelta
from typing import Self

from secondmark.cli.options import say
from secondmark.scheduler.batch import BatchStatus

_LINE_SECONDS = 10.0


class ProgressDisplay:
    def __init__(self, first: BatchStatus) -> None:
        self._first, self._started = first, time.monotonic()
        self._next_line, self._next_cause, self._cause = self._started + _LINE_SECONDS, 0.0, ""
        self._bar = None
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TextColumn

            columns = BarColumn(), TextColumn("{task.description}")
            self._bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            self._task = self._bar.add_task(self._describe(first), total=first.items, completed=first.done)

    def __enter__(self) -> Self:
        if self._bar is not None:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.stop()

    def _describe(self, status: BatchStatus) -> str:
        rate = (status.done - self._first.done) / max(time.monotonic() - self._started, 1e-3)
        left = timedelta(seconds=round((status.items - status.done) / rate)) if rate > 0 else "?"
        speed = f"{rate:,.1f}/s" if rate >= 1 else f"{60 * rate:.1f}/min"
        return f"{status.done:,}/{status.items:,} done, {speed}, {left} left, {status.calls:,} calls"

    def update(self, status: BatchStatus) -> None:
        now = time.monotonic()
        if status.state == "running" and status.cause and status.cause != self._cause and now >= self._next_cause:
            say(status.cause)
            self._cause, self._next_cause = status.cause, now + _LINE_SECONDS
        if self._bar is not None:
            self._bar.update(self._task, completed=status.done, description=self._describe(status))
        elif now >= self._next_line:
            say(self._describe(status))
            self._next_line = now + _LINE_SECONDS
