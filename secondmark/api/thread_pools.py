"""Threads for what blocks, in separate pools, so that no kind of request can leave another kind without one."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import inf
from typing import TypeVar

from secondmark.errors import FleetError

T = TypeVar("T")


class ThreadPool:
    def __init__(self, name: str, threads: int, patience: float = inf) -> None:
        """Work that has queued for over `patience` seconds, behind work that found the fleet down, fails with it.

        Otherwise each request would wait out its own timeout in turn, and a short outage would leave a long backlog.
        """
        self._pool, self._patience = ThreadPoolExecutor(threads, name), patience
        self._trouble, self._trouble_at = "", -inf

    async def __call__(self, action: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._pool, self._run, action, time.monotonic())

    def _run(self, action: Callable[[], T], queued: float) -> T:
        if time.monotonic() - queued > self._patience and self._trouble_at > queued:
            raise FleetError(self._trouble)
        try:
            return action()
        except FleetError as error:
            self._trouble, self._trouble_at = error.message, time.monotonic()
            raise

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
