"""A program's run in the jail."""

import orjson

from secondmark.errors import JailError
from secondmark.judging.inquiry import Run
from secondmark.sandbox import Sandbox
from secondmark.scheduler.leases import Claim
from secondmark.tasks.model_calls import backoff

_PATIENCE = 30.0


def run_program(claim: Claim, jail: Sandbox) -> None:
    run = Run(**orjson.loads(claim.payload))
    try:
        receipt = jail.run(run.program, task=run.task)
    except JailError as error:
        # Another worker's jail may be sound. If none is, the batch pauses: no row is judged without its programs.
        claim.retry(str(error), backoff(claim.attempts), patience=_PATIENCE, metric="jail_failures")
    else:
        claim.do("store", receipt.model_dump_json(), 0, 0)
