"""A handle on one batch in the ledger."""

import re
import time
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from functools import partial
from itertools import chain, islice
from typing import Any, Literal, Self, get_args

import orjson

from secondmark import __version__
from secondmark.errors import BatchStoppedError, ConflictError, FleetError, Message, Option, UnknownBatchError
from secondmark.records.base import Record
from secondmark.records.digests import digest
from secondmark.records.published import GradeResult, SolveResult
from secondmark.records.results import Result
from secondmark.records.rows import Job
from secondmark.scheduler.ledger import Ledger, batch_key
from secondmark.scheduler.plan import Plan
from secondmark.scheduler.results import ResultReader
from secondmark.scheduler.spec import Queue, Spec, live_workers, nobody_on, read_spec

State = Literal["loading", "running", "paused", "cancelled", "done"]
Budget = Literal["budget_calls", "budget_tokens", "budget_money"]
Stall = Literal["redis_full", "no_worker", "asked_to_wait", "retrying", "limits"]
CauseKind = Literal[Budget, "cancelled", "interrupted", "failing", Stall]
BUDGETS: tuple[Budget, ...] = get_args(Budget)

REFUSE_AT = 0.7
"""The share of Redis's `maxmemory` past which no new batch is taken; the rest is for those already running."""

_STOPS = {
    "cancelled": "It was cancelled.",
    "interrupted": "It was interrupted. Run the same command again to resume it.",
}
_BULK_POLL_SECONDS = 0.05
_LOAD_AT_ONCE = 100
_WORKER_START_SECONDS = 8
_Cause = tuple[str | None, str | None]
"""A kind, and its words."""


class BatchStatus(Record):
    id: str
    job: Job
    tenant: str | None
    state: State
    cause: str | None
    """Why it is paused or cancelled, or why it is making no progress."""
    cause_kind: CauseKind | None
    """The same, for a program to read."""
    created: datetime
    rows: int
    items: int
    """Distinct problems and pieces of work."""
    done: int
    failed: int
    """Items that ended in a failure of ours. Retrying the batch tries them again."""
    expected_calls: int
    calls: int
    """Model calls paid for. Replies found in the ledger or a replay are not among them."""
    retries: int
    in_flight: int
    prompt_tokens: int
    completion_tokens: int
    money: float | None
    """Null unless the batch was given prices."""


class Batch:
    def __init__(self, ledger: Ledger, batch_id: str, tenant: str | None) -> None:
        """Raises UnknownBatchError unless the batch exists and is this tenant's; no tenant may see them all."""
        self._ledger, self.id = ledger, batch_id
        well_formed = re.fullmatch(r"[0-9a-f]{16}", batch_id)
        names = ["spec", "rows", "lane", "state", "calls"]
        spec, rows, lane, state, calls = ledger.fetch(batch_id, "", names) if well_formed else [None] * len(names)
        if spec is None or rows is None or state == b"deleting" or tenant not in (None, read_spec(spec).tenant):
            raise self._unknown()
        self.spec, self.rows, self._single = read_spec(spec), int(rows), lane == b"single"
        self.calls_before = int(calls or 0)
        """The calls that had been paid for when this handle was made."""

    def _unknown(self) -> UnknownBatchError:
        return UnknownBatchError(f"There is no batch {self.id[:40]!r}. It may have been deleted, or have expired.")

    @classmethod
    def load(
        cls,
        ledger: Ledger,
        spec: Spec,
        plan: Plan,
        replies: Mapping[str, bytes],
        *,
        single: bool,
        retention: float,
        idempotency_key: str | None = None,
    ) -> Self:
        """Store a batch, unless it is there already: its id follows from its rows and settings, or from the key."""
        stored = spec.model_dump_json()
        fingerprint = digest(stored, plan.fingerprint, single)
        batch_id = (digest(spec.tenant, idempotency_key) if idempotency_key else digest(fingerprint, __version__))[:16]
        parts = {"rows": plan.chunks, "jobs": plan.jobs, "replay": replies}
        (state,) = ledger.fetch(batch_id, "", ["state"])
        if state == b"deleting":
            _purge(ledger, batch_id)
        size = sum(len(value) for part in parts.values() for value in part.values())
        if state in (None, b"deleting", b"loading") and ledger.memory_share(adding=2 * size) > REFUSE_AT:
            raise FleetError(
                f"Redis is too full to take this batch ({REFUSE_AT:.0%} of its maxmemory). Running batches are not "
                "affected. Delete finished batches, or raise maxmemory."
            )
        about: dict[str, str | float] = {
            "spec": stored,
            "fingerprint": fingerprint,
            "tenant": spec.tenant,
            "lane": "single" if single else "bulk",
            "source": spec.source,
            "retention": retention,
            "rows": plan.rows,
            "items": plan.items,
            "expected_calls": 0 if spec.replay else plan.expected_calls(spec.policy),
        }
        state, found = ledger.do("open", batch_id, *chain.from_iterable(about.items()))
        if found.decode() != fingerprint:
            raise ConflictError("This idempotency key was already used with other rows or settings. Use a new key.")
        if state == b"loading":
            for name, part in parts.items():
                entries = iter(part.items())
                while some := list(islice(entries, _LOAD_AT_ONCE)):
                    ledger.do("load", batch_id, name, *chain.from_iterable(some))
        return cls(ledger, batch_id, spec.tenant)

    def start(self, limits: Mapping[str, float | None]) -> None:
        """Start or resume, trying failed rows again. A limit or budget that is None is lifted; others stay."""
        if not self._ledger.do("start", self.id, orjson.dumps(limits)):
            raise self._unknown()

    def retry(
        self, *, budget_calls: int | None = None, budget_tokens: int | None = None, budget_money: float | None = None
    ) -> None:
        """Resume a paused or cancelled batch, and try its failed rows again. Budgets count from the batch's start."""
        status = self.status()
        if status.state == "loading":
            raise ConflictError("This batch was never wholly submitted. Submit it again.")
        if budget_money is not None and status.money is None:
            raise ConflictError("This batch has no prices, so it cannot have a budget in money.")
        budgets = {"budget_calls": budget_calls, "budget_tokens": budget_tokens, "budget_money": budget_money}
        self.start({name: budget for name, budget in budgets.items() if budget is not None})

    def cancel(self) -> None:
        """Make no more calls. Those in flight end and are kept."""
        self._ledger.do("cancel", self.id)

    def delete(self) -> None:
        """Remove the rows, the results, and every reply that no other batch uses."""
        _purge(self._ledger, self.id)

    def status(self) -> BatchStatus:
        now, flat, done, failed, ready, hold, full = self._ledger.do("status", self.id)
        stored = {name.decode(): value.decode() for name, value in zip(flat[::2], flat[1::2], strict=True)}
        if stored.get("state", "deleting") == "deleting":
            raise self._unknown()
        if stored["state"] == "running":
            kind, cause = self._stall(stored, float(now), bool(ready), float(hold or 0), bool(full)) or (None, None)
        else:
            kind, cause = _stop(stored)
        counts = ("rows", "items", "expected_calls", "calls", "retries", "prompt_tokens", "completion_tokens")
        money = None
        if "price_in" in stored and "price_out" in stored:
            money = int(stored.get("prompt_tokens", 0)) * float(stored["price_in"]) / 1e6
            money += int(stored.get("completion_tokens", 0)) * float(stored["price_out"]) / 1e6
        status = BatchStatus.model_validate(
            {name: stored.get(name, 0) for name in counts}
            | {"id": self.id, "job": self.spec.job, "tenant": self.spec.tenant or None, "state": stored["state"]}
            | {"cause": None, "cause_kind": kind, "done": done, "failed": failed, "in_flight": stored.get("flying", 0)}
            | {"created": datetime.fromtimestamp(float(stored["created"]), UTC), "money": money}
        )
        return status.model_copy(update={"cause": cause})  # Validation would flatten a Message to plain text.

    def _stall(self, stored: dict[str, str], now: float, ready: bool, hold: float, full: bool) -> _Cause | None:
        if full:
            remedy = "Delete finished batches, or raise its maxmemory."
            return "redis_full", f"Redis is nearly full, so no new work is started. {remedy}"
        flying, trouble = int(stored.get("flying", 0)), stored.get("trouble", "")
        if now - float(stored["started"]) > _WORKER_START_SECONDS:
            workers = {(worker.queue, worker.source) for worker in live_workers(self._ledger)}
            needed: list[tuple[Queue, str | None]] = [("reduce", None)]
            needed += [("model", self.spec.source)] * (ready or flying > 0)
            needed += [("jail", None)] * (self.spec.policy.verifier and "calls" in stored)
            if absent := [queue for queue, source in needed if (queue, source) not in workers]:
                return "no_worker", nobody_on(absent)
        if hold > now:
            wait = f"The endpoint asked for a wait, which ends in {hold - now:.0f} s."
            return "asked_to_wait", f"{wait} {trouble}".strip()
        if now - float(stored.get("trouble_at", 0)) < 10:
            return "retrying", f"Trying again: {trouble}"
        if ready and not flying:
            return "limits", "Its calls are waiting for room under the fleet's limits (--concurrency, --rpm, --tpm)."
        return None

    def results(self) -> Iterator[SolveResult | GradeResult]:
        """One result for each row, in input order, waiting for those that are not ready."""
        return map(Result.published, chain.from_iterable(self.follow()))

    def _reader(self) -> ResultReader:
        return ResultReader(self.spec.job, self.rows, partial(self._ledger.fetch, self.id))

    def finished(self) -> Iterator[list[Result]]:
        """Every result that is ready now, in input order, some at a time."""
        return iter(()) if self.status().state == "loading" else self._reader().read()

    def page(self, start: int, limit: int) -> list[dict[str, Any]]:
        """Up to `limit` results from row `start` (from 0), ending early at the first that is not ready."""
        if self.status().state == "loading":
            return []
        ready = chain.from_iterable(self._reader().read(start, lambda: False))
        return [result.as_json() for result in islice(ready, limit)]

    def follow(self, progress: Callable[[BatchStatus], None] | None = None) -> Iterator[list[Result]]:
        """All results, in input order, as they become ready. Raises BatchStoppedError if the batch stops first."""
        cursor, stopped = "0", False

        def wait() -> bool:
            nonlocal cursor, stopped
            if not stopped:
                time.sleep(0 if self._single else _BULK_POLL_SECONDS)
                cursor = self._await_event(cursor)
            status = self.status()
            if progress is not None:
                progress(status)
            if status.state in ("paused", "cancelled") and stopped:
                raise BatchStoppedError(f"Batch {self.id} is {status.state}. ", status.cause or "")
            # One more look at the results, which may have landed just before the stop.
            stopped = status.state in ("paused", "cancelled")
            return True

        return self._reader().read(0, wait)

    def _await_event(self, cursor: str) -> str:
        redis, key = self._ledger.redis, batch_key(self.id, "events")
        self._ledger.patiently(lambda: redis.xread({key: cursor}, count=1, block=500))
        latest = self._ledger.patiently(lambda: redis.xrevrange(key, count=1))
        return latest[0][0].decode() if latest else cursor

    def events(self, after: str = "0") -> list[tuple[str, dict[str, Any]]]:
        """The next events after this id. About 2,000 are kept.

        Each has a `type`: "sample" or "receipt" with the record under that name, "progress", or "state".
        """
        ledger, key = self._ledger, batch_key(self.id, "events")
        found = ledger.patiently(lambda: ledger.redis.xread({key: after}, count=200))
        events = []
        for event_id, raw in found[0][1] if found else ():
            event: dict[str, Any] = {name.decode(): value.decode() for name, value in raw.items()}
            if event["type"] == "evidence":
                stored = ledger.patiently(partial(ledger.redis.hget, event["evidence"], event["step"]))
                if (record := orjson.loads(stored or b"null")) is None:
                    continue
                kind = "sample" if "role" in record else "receipt"
                event = {"type": kind, "item": event["job"].partition("-")[0], kind: record}
            events.append((event_id.decode(), event))
        return events


def _stop(stored: dict[str, str]) -> _Cause:
    """A failure is stored with its words, and so is every stop that version 0.1 made, which has no kind."""
    kind = stored.get("stop", "")
    if kind in BUDGETS and kind in stored:
        return kind, Message("Its budget is spent (", Option(kind), f" {stored[kind]}). Resume it with a higher one.")
    return kind or None, stored.get("cause") or _STOPS.get(kind)


def _purge(ledger: Ledger, batch_id: str) -> None:
    while not ledger.do("purge", batch_id):
        pass


def list_batches(ledger: Ledger, tenant: str | None, *, singles: bool = False, limit: int = 100) -> list[BatchStatus]:
    """The newest first."""
    key = f"sm:list:{'*' if tenant is None else tenant}:{'single' if singles else 'bulk'}"
    found = []
    for batch_id in ledger.patiently(lambda: ledger.redis.zrange(key, 0, limit - 1, desc=True)):
        try:
            found.append(Batch(ledger, batch_id.decode(), tenant).status())
        except UnknownBatchError:
            continue  # It expired just now.
    return found
