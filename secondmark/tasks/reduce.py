"""The reducer: run a job's decisions on the evidence so far, then store their outcomes or draw the next wave."""

import zlib
from collections.abc import Iterator
from itertools import chain
from typing import Any, NoReturn

from secondmark.judging.inquiry import Request, Run, Waiting, advance
from secondmark.judging.items import KINDS, Item, Outcome, decide
from secondmark.judging.policy import Policy
from secondmark.judging.solving import Solved
from secondmark.judging.work import Work
from secondmark.records.digests import digest
from secondmark.records.evidence import Sample
from secondmark.records.receipt import Receipt
from secondmark.records.results import Judgement
from secondmark.scheduler.leases import Claim
from secondmark.scheduler.ledger import pack, unpack
from secondmark.scheduler.totals import count_ended_batches, counts_of
from secondmark.tasks.work_units import unit_for


def items_of(job: str, payload: bytes) -> Iterator[tuple[str, Any]]:
    first = int(job[1:].partition("-")[0])
    return ((f"{job[0]}{number}", raw) for number, raw in enumerate(unpack(payload), first))


def packed(outcome: Outcome) -> bytes:
    return zlib.compress(outcome.model_dump_json().encode(), 1)


def _nothing(request: Request) -> NoReturn:
    raise KeyError(request)


def decide_alone(item: Item, policy: Policy) -> Outcome | None:
    """The item's outcome if it needs no model."""
    outcome = advance(decide(item, policy), _nothing)
    return None if isinstance(outcome, Waiting) else outcome


def reduce_item(claim: Claim) -> None:
    ((name, raw),) = items_of(claim.job, claim.payload)
    item, spec = KINDS[name[0]].item.model_validate(raw), claim.spec
    # The audit of a pupil's work is kept apart from the problem's evidence, so that it goes when their batch does.
    about = digest(spec.tenant, item.problem.text, item.text if isinstance(item, Work) else None)
    failure, flat = claim.do("evidence", about)
    evidence = dict(zip(flat[::2], flat[1::2], strict=True))

    def recorded(request: Request) -> Receipt | Sample | None:
        stored = evidence[unit_for(request, spec).step.encode()]
        if isinstance(request, Run):
            return Receipt.model_validate_json(stored)
        return None if stored == b"null" else Sample.model_validate_json(stored)

    outcome = advance(decide(item, spec.policy), recorded, failure and failure.decode())
    if isinstance(outcome, Waiting):
        claim.do("draw", about, *chain.from_iterable(unit_for(request, spec) for request in outcome.requests))
    else:
        _settle(claim, {name: outcome}, [])


def reduce_chunk(claim: Claim) -> None:
    """Decide what needs no model, and make a job of each other item; or of every item, if one of them is poison."""
    decided: dict[str, Outcome] = {}
    jobs: list[str | bytes] = []
    for name, raw in items_of(claim.job, claim.payload):
        item = KINDS[name[0]].item.model_validate(raw)
        if claim.strikes or (outcome := decide_alone(item, claim.spec.policy)) is None:
            jobs += (name, "job", pack([raw]))
        else:
            decided[name] = outcome
    _settle(claim, decided, jobs)


def _settle(claim: Claim, decided: dict[str, Outcome], jobs: list[str | bytes]) -> None:
    counts = counts_of(Judgement.of(each, None) for each in decided.values() if isinstance(each, Solved))
    outcomes = chain.from_iterable((name, "out", packed(outcome)) for name, outcome in decided.items())
    metrics = chain.from_iterable((name, "count", count) for name, count in counts.items())
    if claim.do("settle", *outcomes, *jobs, *metrics) and claim.keeps_metrics:
        count_ended_batches(claim.ledger)
