"""A client's connection to whoever does the work: a fleet at a Redis URL, or a private stack."""

import logging
import threading
import time
import weakref
from contextlib import ExitStack
from typing import NamedTuple

from secondmark.errors import FleetError, InputError, JailError, Option
from secondmark.records.digests import digest
from secondmark.sandbox import check
from secondmark.scheduler.ledger import Ledger
from secondmark.scheduler.spec import Presence, Queue, live_workers
from secondmark.settings import Settings
from secondmark.workers.private_stack import Stack

log = logging.getLogger(__name__)

NO_ENDPOINT = "--model needs an endpoint. Give --base-url, or set OPENAI_API_KEY to use OpenAI."
_WORKER_WAIT_SECONDS = 10.0
_SETTLING_SECONDS = 2.0


class Provider(NamedTuple):
    source: str
    solver: str
    verifier: str
    auditor: str


class Fleet:
    def __init__(self, settings: Settings, *, service: bool = False) -> None:
        """Nothing is started until it is needed."""
        self._settings, self._service = settings, service
        self._lock = threading.RLock()
        self._stack: Stack | None = None
        self._ledger: Ledger | None = None
        self._opened = ExitStack()
        self._jail_checked = False
        weakref.finalize(self, self._opened.close)

    @property
    def private(self) -> bool:
        return self._settings.redis_url is None

    def close(self) -> None:
        with self._lock:
            self._opened.close()
            self._stack = self._ledger = None

    def hire(self, *queues: Queue, warm: bool = False) -> None:
        """Have a private stack start workers for these queues, without waiting for them."""
        with self._lock:
            if self.private:
                if self._stack is None:
                    self._stack = Stack(self._settings, service=self._service)
                    self._opened.callback(self._stack.close)
                self._stack.add(queues, queues if warm or self._service else ())

    @property
    def ledger(self) -> Ledger:
        with self._lock:
            if self._ledger is None:
                self.hire()
                if self._stack is not None:
                    self._stack.wait()
                url = self._stack.url if self._stack else str(self._settings.redis_url)
                # Whoever waits for results holds a connection meanwhile, and a service has many of those.
                ledger = Ledger(url, patience=10 if self._service else self._settings.outage_seconds, connections=2048)
                self._opened.callback(ledger.close)
                ledger.check()
                for risk in ledger.risks():
                    log.warning("%s", risk)
                self._ledger = ledger
            return self._ledger

    def _workers(self, queue: Queue, seconds: float, source: str | None = None) -> list[Presence]:
        """The fleet's workers on this queue, waiting a while for the first."""
        deadline, said = time.monotonic() + seconds, False
        while True:
            found = [w for w in live_workers(self.ledger) if w.queue == queue and source in (None, w.source)]
            if found or time.monotonic() >= deadline:
                return found
            if not said and seconds >= _WORKER_WAIT_SECONDS:
                log.warning(
                    "No worker is listening on the %s queue at %s. Waiting %g s.", queue, self.ledger.name, seconds
                )
                said = True
            time.sleep(0.1)

    def require_reducers(self) -> None:
        if self.private:
            self.hire("reduce")
        elif not self._workers("reduce", _WORKER_WAIT_SECONDS):
            raise FleetError(
                f"No worker is listening at {self.ledger.name}. Start `secondmark worker` with the same --redis-url."
            )

    def provider(self, settings: Settings, needed: bool) -> Provider | None:
        """The endpoint and models for a batch, or None if it has none. The batch's own names come before a worker's."""
        source, fallback = self._settings.source, None
        if self.private:
            if settings.model is None:
                return None
            if source is None:
                raise InputError(NO_ENDPOINT)
            self.hire("model")
        else:
            patience = _WORKER_WAIT_SECONDS if settings.model else _SETTLING_SECONDS
            workers = self._workers("model", patience if needed else 0, source if settings.base_url else None)
            if not workers:
                if settings.model and needed:
                    which = " for this --base-url (leave it out to use the workers' own)" if settings.base_url else ""
                    raise FleetError(
                        f"No worker is listening for model calls{which}. "
                        "Start `secondmark worker` with --base-url or OPENAI_API_KEY."
                    )
                return None
            if len({worker.source for worker in workers}) > 1:
                raise FleetError("The fleet's workers use different endpoints. Choose one with --base-url.")
            fallback = min(workers, key=lambda worker: (worker.model is None, worker.model or ""))
            source = fallback.source
        named = settings if settings.model or fallback is None else fallback
        if named.model is None or source is None:
            return None
        return Provider(
            source,
            named.model,
            settings.verifier_model or named.verifier_model or named.model,
            settings.auditor_model or named.auditor_model or named.model,
        )

    def jail(self, needed: bool) -> str:
        """A digest of the jail's limits. Raises JailError if there is no jail to run programs in."""
        try:
            if self.private:
                if not self._jail_checked:
                    check(self._settings.nsjail)
                    self._jail_checked = True
                self.hire("jail", warm=needed)
                return digest(self._settings.jail_limits)
            if workers := self._workers("jail", _WORKER_WAIT_SECONDS if needed else 0):
                return min(worker.jail or "" for worker in workers)
            raise JailError("No worker is listening on the jail queue. Run `secondmark doctor` where one should be.")
        except JailError as error:
            if not needed:
                raise
            raise JailError(f"{error} Or give ", Option("no_verifier"), ", to do without programs.") from None
