"""What the false steps of a pupil's work count for, should the final answer be right."""

from typing import NamedTuple

from secondmark.steps.assertions import FalseMethod, Fault, StepCheck
from secondmark.steps.checks import remarks_on
from secondmark.steps.leniencies import Scope, is_excused
from secondmark.steps.mending import Mend, mends_of
from secondmark.steps.reliance import Reliance, reliance_on
from secondmark.steps.trail import Trail
from secondmark.steps.working import Working

_MAX_SLIPS = 3
_MAX_TRIALS = 6


class Weighed(NamedTuple):
    rests: bool
    """Whether the answer surely rests on a false step."""

    notes: dict[int, str]
    """Why each of these false steps costs nothing."""


class _Reading(NamedTuple):
    trail: Trail
    faults: list[StepCheck]


def weigh(working: Working, answer: str, accused: set[int]) -> Weighed:
    """`accused` are the false steps. Any other that is false here is sound with the other decimal mark."""
    reading = _read(working, answer, set())
    cleared = {fault.step for fault in reading.faults} - accused
    reading = reading._replace(faults=[fault for fault in reading.faults if fault.step in accused])
    if not reading.faults:
        if working.decimal_mark == ".":
            return weigh(Working(working.problem, working.steps, ","), answer, accused)
        return Weighed(False, {})
    notes: dict[int, str] = {}
    for _ in range(_MAX_SLIPS):
        if not (mended := _mended(reading, answer, cleared)):
            break
        mend, after = mended
        for step in {fault.step for fault in reading.faults} - {fault.step for fault in after.faults}:
            notes[step] = _slip(mend, step)
        reading = after
    if any(isinstance(fault, FalseMethod) for fault in reading.faults):
        return Weighed(True, notes)
    serious = [fault for fault in reading.faults if not _is_shorthand(fault)]
    false = [fault.said for fault in serious if isinstance(fault, Fault)]
    reliance = reliance_on(false, reading.trail) if false else Reliance.UNCLEAR
    if reliance is Reliance.FREE and len(false) == len(serious):
        serious = []
    for fault in reversed(reading.faults):
        why = "it is taken as loose notation" if _is_shorthand(fault) else "the answer does not rest on it"
        notes[fault.step] = f"{fault.reason}, but {why}"
    for fault in serious:
        notes.pop(fault.step, None)
    return Weighed(reliance is Reliance.RESTS, notes)


def _is_shorthand(fault: StepCheck) -> bool:
    return isinstance(fault, Fault) and is_excused(fault.said, Scope.RIGHT_ANSWER)


def _read(working: Working, answer: str, cleared: set[int]) -> _Reading:
    faults = [remark for remark in remarks_on(working) if remark.valid is False and remark.step not in cleared]
    return _Reading(Trail(working, answer), faults)


def _mended(reading: _Reading, answer: str, cleared: set[int]) -> tuple[Mend, _Reading] | None:
    """The first change of a digit that leaves fewer faults, and makes no other step false."""
    working, steps = reading.trail.working, {fault.step for fault in reading.faults}
    tried: set[Mend] = set()
    for fault in reading.faults:
        for mend in (
            mends_of(fault.said, reading.trail) if isinstance(fault, Fault) and not _is_shorthand(fault) else ()
        ):
            if mend in tried:
                continue
            if len(tried) == _MAX_TRIALS:
                return None
            tried.add(mend)
            for text in mend.applied_to(working.steps):
                after = _read(working.with_steps(text), answer, cleared)
                if len(after.faults) < len(reading.faults) and {each.step for each in after.faults} <= steps:
                    return mend, after
    return None


def _slip(mend: Mend, step: int) -> str:
    where = "" if mend.step in (step, None) else f" in step {mend.step}"
    slips = " and ".join(
        f"{written}{where} is taken as a slip of the pen for {meant}" for written, meant in mend.changes
    )
    return f"{slips}, as the rest of the work and the answer agree with that"
