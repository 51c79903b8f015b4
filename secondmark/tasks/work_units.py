"""From a decision's request to the unit of work that obtains it."""

from typing import NamedTuple

import orjson

from secondmark.judging.inquiry import Request, Run
from secondmark.llm.calls import call_for
from secondmark.records.digests import digest
from secondmark.scheduler.broker import JAIL_QUEUE, REDUCE_QUEUE, model_queue
from secondmark.scheduler.spec import Spec

CALL_TASKS = {
    "solver": "secondmark.solve",
    "verifier": "secondmark.write_program",
    "repair": "secondmark.repair_program",
    "auditor": "secondmark.audit",
    "work_auditor": "secondmark.audit_work",
}
RUN_TASK = "secondmark.run_program"
REPLAY_TASK = "secondmark.replay"


class WorkUnit(NamedTuple):
    """In the order that the ledger takes it."""

    step: str
    """Follows from all that the result depends on, so that the same work is never done twice."""
    task: str
    queue: str
    source: str
    """The endpoint whose limits apply, if any."""
    payload: bytes
    tokens: int = 0


def unit_for(request: Request, spec: Spec) -> WorkUnit:
    if isinstance(request, Run):
        step = digest(spec.jail, request.task, request.program)
        return WorkUnit(step, RUN_TASK, JAIL_QUEUE, "", orjson.dumps(request))
    call = call_for(request, spec.models)
    payload = orjson.dumps(call, default=dict)
    if spec.replay:
        return WorkUnit(digest(spec.source, call.tag), REPLAY_TASK, REDUCE_QUEUE, "", payload)
    step = digest(spec.source, call.role, call.index, call.about, call.body)
    # Three bytes to a token errs on the high side, in English and in Chinese.
    tokens = len(orjson.dumps(call.body["messages"])) // 3
    return WorkUnit(step, CALL_TASKS[call.role], model_queue(spec.source), spec.source, payload, tokens)
