"""Walks a piece of work from its first line to its last, and hands each relation to the check that fits it."""

import time
from collections.abc import Iterator

from secondmark.steps import arithmetic, tasks
from secondmark.steps.algebra import Algebra
from secondmark.steps.arrays import judge_arrays
from secondmark.steps.chains import Finding, chains_in
from secondmark.steps.claims import judge_claims
from secondmark.steps.congruences import judge_congruence
from secondmark.steps.functions import apply_functions
from secondmark.steps.setting import Setting


def findings_in(steps: list[str], problem: str, decimal_mark: str, deadline: float) -> Iterator[Finding]:
    """Stops when this thread's CPU time passes `deadline`."""
    setting = Setting(problem, steps, decimal_mark)
    steps = setting.steps
    chains = chains_in(steps, decimal_mark, every_line=setting.task is not None)
    apply_functions(chains, setting)
    tasks.continue_the_problem(chains, setting)
    yield from tasks.judge_restatements(chains, setting)
    algebra = previous = None
    for index, chain in enumerate(chains):
        if not chain.relations:
            continue
        for place in range(len(chain.relations)):
            if time.thread_time() > deadline:
                return
            left, right = chain.sides[place : place + 2]
            if not left:
                finding = judge_arrays(chain, place, setting)
            else:
                finding = arithmetic.judge(chain, place, left, right, setting) if right else None
            if finding:
                yield finding
        if chain.modulus and previous and (finding := judge_congruence(previous, chain, setting)):
            yield finding
        previous = chain
        if any(side.names if side else chain.letters for side in chain.sides):
            algebra = algebra or Algebra(chains, setting)
            yield from algebra.judge(chain, index)
    if algebra:
        yield from tasks.judge_lost_roots(algebra.equations.known, chains, setting)
    for step, text in enumerate(steps, 1):
        if time.thread_time() > deadline:
            return
        yield from (each for each in judge_claims(text, step) if each.valid or not setting.has_bases)
