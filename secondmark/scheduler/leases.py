"""A worker's side of the ledger: claiming units, and keeping their leases and its own presence alive."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from secrets import token_hex
from typing import Any

from secondmark.errors import FleetError
from secondmark.scheduler.ledger import Ledger
from secondmark.scheduler.spec import Presence, Spec, read_spec

log = logging.getLogger(__name__)

HOLD_AT = 0.9
"""The share of Redis's `maxmemory` past which no new work is started, so that results in flight still fit."""

_TICK_SECONDS = 0.2


@dataclass(frozen=True, slots=True)
class Claim:
    ledger: Ledger
    unit: str
    token: str
    payload: bytes
    spec: Spec
    strikes: int
    """How often a worker died, or a chunk raised, while it held this unit."""
    attempts: int
    keeps_metrics: bool
    """False for the workers of one command, whose metrics nobody can ask for."""

    @property
    def batch(self) -> str:
        return self.unit.split("/")[0]

    @property
    def job(self) -> str:
        return self.unit.split("/")[2]

    def do(self, operation: str, *args: object) -> Any:
        return self.ledger.do(operation, self.unit, self.token, *args)

    def retry(
        self,
        cause: str,
        seconds: float,
        *,
        patience: float,
        patience_at_first: float | None = None,
        hold_all: bool = False,
        billed: bool = False,
        metric: str = "retries",
    ) -> None:
        """Try again later. Once nothing has succeeded for `patience` seconds, the batch pauses with this cause."""
        at_first = patience if patience_at_first is None else patience_at_first
        self.do("retry", cause, seconds, int(hold_all), int(billed), patience, at_first, metric)


class Leases:
    def __init__(
        self, ledger: Ledger, presence: Presence, seconds: float, longest_task: float, keeps_metrics: bool
    ) -> None:
        self._ledger, self._presence, self._seconds, self._longest_task = ledger, presence, seconds, longest_task
        self._keeps_metrics = keeps_metrics
        self._held: dict[str, tuple[str, float]] = {}
        self._last_beat = self._in_touch_since = time.monotonic()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep, name="leases", daemon=True)

    @contextmanager
    def claim(self, unit: str) -> Iterator[Claim | None]:
        """None if the unit needs nothing from this worker, as when its message came twice."""
        token = token_hex(8)
        self._held[token] = unit, time.monotonic()
        try:
            if found := self._ledger.do("claim", unit, token, self._seconds):
                payload, spec, strikes, attempts = found
                yield Claim(self._ledger, unit, token, payload, read_spec(spec), strikes, attempts, self._keeps_metrics)
            else:
                yield None
        finally:
            del self._held[token]

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._ledger.patience = 0
        if self._thread.is_alive():
            self._thread.join()
            try:
                self._ledger.do("leave", self._presence.name)
            except FleetError:
                log.warning("Left without saying so; the fleet will notice in %g s.", self._seconds)

    def _keep(self) -> None:
        about, next_beat = self._presence.model_dump_json(exclude_none=True), 0.0
        while not self._stopping.is_set():
            try:
                if time.monotonic() >= next_beat:
                    next_beat = time.monotonic() + min(self._seconds / 5, 1)
                    self._beat(about)
                self._ledger.do("tick", self._seconds)
            except FleetError as error:
                log.warning("%s", error)
            self._stopping.wait(_TICK_SECONDS)

    def _beat(self, about: str) -> None:
        full = self._ledger.memory_share() > HOLD_AT
        held, now = self._held.copy(), time.monotonic()
        if now - self._last_beat > self._seconds:
            self._in_touch_since = now  # Waiting for Redis is not being stuck.
        self._last_beat = now
        long_ago = now - self._longest_task
        if stuck := [unit for unit, since in held.values() if max(since, self._in_touch_since) < long_ago]:
            # A thread cannot be stopped. The supervisor starts a new process, and the unit gets a strike.
            log.error("Unit %s has run for over %g s. Exiting.", stuck[0], self._longest_task)
            os._exit(70)
        renewals = chain.from_iterable((unit, token) for token, (unit, _) in held.items())
        self._ledger.do("beat", self._presence.name, about, self._seconds, int(full), *renewals)
