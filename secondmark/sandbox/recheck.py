"""Check the receipts of finished results again: their digests, and what their programs do now."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from itertools import groupby, islice
from typing import Any, NamedTuple

from pydantic import ValidationError

from secondmark.errors import InputError
from secondmark.judging.receipts import broken_binding
from secondmark.records.receipt import Receipt
from secondmark.sandbox.limits import Limits
from secondmark.sandbox.pool import Sandbox

_AT_ONCE = 128
# Which of the two a slow program meets first, and how far it gets, depends on the machine and its load.
_OUT_OF_TIME = {"cpu_limit", "timeout"}


class Rechecked(NamedTuple):
    id: object
    """The result's."""
    position: int
    """The receipt's, in its result; from 1."""
    mismatches: list[str]


class _Stated(NamedTuple):
    checked: Rechecked
    receipt: Receipt | None = None
    limits: Limits | None = None
    """Those to run it under; None if it cannot be run."""


def recheck(results: Iterable[dict[str, Any]], ceiling: Limits) -> Iterator[Rechecked]:
    """One finding for each receipt, in order. The results are not trusted: no run gets more than `ceiling`."""
    receipts = (stated for result in results for stated in _stated_in(result, ceiling))
    for limits, run in groupby(receipts, key=lambda stated: stated.limits):
        # The sandbox closes first, so that an interrupt does not wait for programs.
        with ThreadPoolExecutor() as threads, Sandbox(limits=limits or ceiling) as sandbox:
            while chunk := list(islice(run, _AT_ONCE)):
                yield from threads.map(_run_again, chunk, [sandbox] * len(chunk))


def _stated_in(result: dict[str, Any], ceiling: Limits) -> Iterator[_Stated]:
    receipts, problem = result.get("receipts") or [], result.get("problem")
    # A graded row may rest on receipts that stand on an earlier row.
    if not receipts and result.get("evidence") == "executed" and "grade" not in result:
        yield _Stated(Rechecked(result["id"], 1, ["it is missing, yet the result's evidence is `executed`"]))
    for position, fields in enumerate(receipts if isinstance(receipts, list) else [None], 1):
        checked = Rechecked(result["id"], position, [])
        try:
            receipt = Receipt.model_validate(fields)
            limits = Limits(**{name: min(receipt.limits[name], most) for name, most in asdict(ceiling).items()})
        except ValidationError as error:
            first = error.errors()[0]
            checked.mismatches.append(": ".join(["it is not a receipt", *map(str, first["loc"][:1]), first["msg"]]))
            yield _Stated(checked)
        except (KeyError, InputError):
            checked.mismatches.append("its limits are not ones that a jail can have")
            yield _Stated(checked)
        else:
            if not isinstance(problem, str):
                checked.mismatches.append("its result has no problem to bind it to")
            elif broken := broken_binding(receipt, problem):
                checked.mismatches.append(broken)
            yield _Stated(checked, receipt, limits)


def _run_again(stated: _Stated, sandbox: Sandbox) -> Rechecked:
    if then := stated.receipt:
        now = sandbox.run(then.program)
        differences = [
            f"{name} was {_shown(getattr(then, name))} and is now {_shown(getattr(now, name))}"
            for name in _repeatable(then, now)
            if getattr(then, name) != getattr(now, name)
        ]
        if differences and then.runtime != now.runtime:
            differences.append(f"it was made with other versions: {_shown(then.runtime)}")
        if differences and then.limits != now.limits:
            differences.append("it states higher limits than this check allows (see --limit-factor)")
        stated.checked.mismatches.extend(differences)
    return stated.checked


def _repeatable(then: Receipt, now: Receipt) -> list[str]:
    """The fields that must be the same in an honest receipt and in a new run."""
    fields = ["exit_code", "truncated", "computed"]
    if {then.status, now.status} <= _OUT_OF_TIME:
        shorter, longer = sorted([then.stdout, now.stdout], key=len)
        return fields if longer.startswith(shorter) else [*fields, "stdout"]
    fields = ["status", *fields]
    # When one stream overflows, the other is cut wherever it had got to.
    if now.status == "output_limit":
        return [*fields, max("stdout", "stderr", key=lambda name: len(getattr(now, name)))]
    # Messages change between versions, and where memory runs out depends on the host's libraries.
    same_messages = then.runtime == now.runtime and now.status != "memory_limit"
    return [*fields, "stdout", "stderr"] if same_messages else [*fields, "stdout"]


def _shown(value: object) -> str:
    """Short, and with no character that could act on a terminal."""
    text = repr(value)
    return text if len(text) <= 120 else f"{text[:40]} ... {text[-75:]}"
