"""Wakes the requests that wait on batches. One read of Redis serves them all, and none holds a thread meanwhile."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from secondmark.api.thread_pools import ThreadPool
from secondmark.errors import FleetError
from secondmark.scheduler.ledger import Ledger, batch_key

_POLL_SECONDS = 0.015
_QUIET_SECONDS = 2.0
"""A stall or a deletion makes no event, so even a quiet batch is looked at this often."""


@dataclass
class _Watched:
    cursor: bytes = b"0"
    woken: float = field(default_factory=time.monotonic)
    bells: set[asyncio.Event] = field(default_factory=set)

    def ring(self) -> None:
        self.woken = time.monotonic()
        for bell in self.bells:
            bell.set()


class Watcher:
    def __init__(self, ledger: Ledger, pool: ThreadPool) -> None:
        self._ledger, self._pool = ledger, pool
        self._watched: dict[bytes, _Watched] = {}
        self._task: asyncio.Task[None] | None = None
        self._trouble: str | None = None
        self._stopping = False

    @contextmanager
    def watching(self, batch_id: str) -> Iterator[Callable[[], Awaitable[None]]]:
        """Gives a wait that ends when the batch is worth another look, or raises FleetError if it cannot be had."""
        key, bell = batch_key(batch_id, "events").encode(), asyncio.Event()
        watched = self._watched.setdefault(key, _Watched())
        watched.bells.add(bell)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._poll())

        async def change() -> None:
            if not self._stopping:
                await bell.wait()
                bell.clear()
            if self._stopping:
                raise FleetError("The server is stopping. Finished calls are kept: send the request again.")
            if self._trouble:
                raise FleetError(self._trouble)

        try:
            yield change
        finally:
            watched.bells.remove(bell)
            if not watched.bells:
                del self._watched[key]

    def stop(self) -> None:
        self._stopping = True
        for watched in self._watched.values():
            watched.ring()

    async def _poll(self) -> None:
        while self._watched and not self._stopping:
            read = partial(self._ledger.redis.xread, {key: watched.cursor for key, watched in self._watched.items()})
            try:
                news, self._trouble = dict(await self._pool(partial(self._ledger.patiently, read))), None
            except FleetError as error:
                news, self._trouble = {}, str(error)
            quiet = time.monotonic() - _QUIET_SECONDS
            for key, watched in self._watched.items():
                if key in news:
                    watched.cursor = news[key][-1][0]
                if key in news or self._trouble or watched.woken < quiet:
                    watched.ring()
            await asyncio.sleep(_POLL_SECONDS)
        self._trouble = None
