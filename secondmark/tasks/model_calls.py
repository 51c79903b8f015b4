"""Model calls: a solution, a program, a repair or an audit, from the endpoint or from a replay."""

import random
from typing import TYPE_CHECKING

import orjson

from secondmark.judging.inquiry import run_of
from secondmark.llm.calls import Call
from secondmark.records.evidence import Sample
from secondmark.scheduler.leases import Claim
from secondmark.tasks.work_units import unit_for

if TYPE_CHECKING:
    from secondmark.llm.endpoint import CallError, Endpoint

ATTEMPTS = 8
"""Failures of one call after which we ask whether the fault is its own."""

_UNREACHABLE_AT_START = 3.0


def backoff(attempts: int) -> float:
    return min(0.25 * 2.0 ** min(attempts, 10), 8) * random.uniform(0.5, 1.5)


def call_model(claim: Claim, endpoint: "Endpoint", patience: float) -> None:
    from secondmark.llm.endpoint import CallError  # Only a model worker pays for loading the SDK.

    call = Call.model_validate_json(claim.payload)
    try:
        reply = endpoint.complete(call.body)
    except CallError as error:
        _failed(claim, call, error, endpoint, patience)
    else:
        _store(claim, call, call.sample(**reply))


def replay_call(claim: Claim) -> None:
    call = Call.model_validate_json(claim.payload)
    (reply,) = claim.ledger.fetch(claim.batch, "replay", [call.tag])
    if reply is None:
        claim.do("store", b"null", 0, 0)
    else:
        _store(claim, call, call.sample(**orjson.loads(reply)))


def _store(claim: Claim, call: Call, sample: Sample) -> None:
    # The reducer is sure to ask for this program's run, so it joins the wave now, while the solver is still writing.
    run = run_of(sample, call.problem.text) if call.role in ("verifier", "repair") else None
    follows = unit_for(run, claim.spec) if run else ()
    claim.do("store", sample.model_dump_json(), sample.prompt_tokens, sample.completion_tokens, *follows)


def _failed(claim: Claim, call: Call, error: "CallError", endpoint: "Endpoint", patience: float) -> None:
    kind = error.kind
    if kind == "refused" or (kind == "broken" and claim.attempts >= ATTEMPTS):
        probe = endpoint.probe(call.body)
        if probe is None:
            # Other calls succeed. If an outage ended between this call and the probe, one more try shows it.
            blamed = claim.do("blame") or 0
            kind = "request" if kind == "refused" or blamed > 1 else kind
        elif kind == "refused":
            kind = "setup" if probe.kind in ("setup", "refused") else "broken"

    if kind == "request":
        claim.do("fail", error.cause)
    elif kind == "setup":
        claim.retry(error.cause, 0, patience=0)
    else:
        claim.retry(
            error.cause,
            error.retry_after or backoff(claim.attempts),
            patience=patience,
            patience_at_first=min(patience, _UNREACHABLE_AT_START) if kind == "unreachable" else patience,
            hold_all=bool(error.retry_after),
            billed=error.billed,
        )
