"""Holds the work against the problem itself, where the problem is one expression to work out or one equation."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from secondmark.maths.evaluation import same_value
from secondmark.maths.identities import identical
from secondmark.maths.tree import Node
from secondmark.steps import polynomials
from secondmark.steps.chains import Chain, Finding
from secondmark.steps.equation import Equation
from secondmark.steps.excuses import is_excused
from secondmark.steps.rewrites import counter_example, same_expression
from secondmark.steps.setting import Setting
from secondmark.steps.sides import Side, real, shown

_MAX_LINES = 30
_OPENING = re.compile(r"(?:解|solution|sol|原式|解原式|original expression|answer|ans|[\W_])*")
_THE_WHOLE = re.compile(
    r"(?:\b(?:the|our) (?:simplified |original |whole |entire |final )?expression (?:now )?(?:becomes|is|simplifies to)"
    r"|\bfinal answer is|\bthe answer is|原式)[ :]*$"
)


def continue_the_problem(chains: list[Chain], setting: Setting) -> None:
    """Work that opens with `=` goes on from the problem's expression."""
    if chains and not chains[0].phrases[0].pieces and _OPENING.fullmatch(chains[0].lead) and setting.expression:
        chains[0].sides[0] = setting.expression


def judge_restatements(chains: list[Chain], setting: Setting) -> Iterator[Finding]:
    """Judges each line that stands, with no sign before it, for the whole of the problem's expression."""
    if not chains or not (current := setting.expression):
        return
    chains = [chain for chain in chains[:_MAX_LINES] if chain.sides[0]]
    unbroken = all(_OPENING.fullmatch(chain.lead) and chain.statements[0].new_line for chain in chains)
    in_turn = unbroken and not any(chain.relations for chain in chains[:-1])
    for index, chain in enumerate(chains):
        side = chain.sides[0]
        if not side or side is current or not (in_turn or _THE_WHOLE.search(chain.lead)):
            continue
        if not side.names <= current.names or (side.names != current.names and (chain.relations or not in_turn)):
            continue
        same = _is_same(current, side, setting)
        if same and side.tree != current.tree:
            yield Finding(chain.steps[0], True, f"“{side}” equals “{current}”")
        elif same is False and setting.may_accuse(chain, current, side) and not _is_a_part(side, current):
            later = (other.sides[0] for other in chains[index + 1 :] if in_turn)
            if any(other and _is_same(current, other, setting) for other in later):
                continue
            if current.names:
                why = counter_example(current, side)
            else:
                why = f"{current} comes to {shown(current.value)}" + f" and {side} to {shown(side.value)}" * (
                    not side.literal
                )
            yield Finding(chain.steps[0], False, f"“{side}” does not follow from “{current}”: {why}")
            current = side
        elif same is False:
            continue
        if in_turn:
            current = side


def _is_same(whole: Side, side: Side, setting: Setting) -> bool | None:
    if same := same_expression(whole, side):
        return True
    value, written = real(whole.value), real(side.value)
    if value is not None and written is not None and is_excused(value, written, whole, side, setting):
        return None
    return same


def _is_a_part(side: Side, whole: Side) -> bool:
    """Whether the line may be one piece of the expression, worked out aside."""
    mine, given = (Counter(node.text for node in each.nodes if not node.args) for each in (side, whole))
    if mine < given and not side.literal and not side.names:
        return True
    parts = [node for node in whole.nodes[1:] if node.args]
    parts += [Node(whole.tree.op, whole.tree.args[:size]) for size in range(2, min(len(whole.tree.args), 9))]
    return any(identical(part, side.tree) for part in parts[:30])


def judge_lost_roots(equations: list[Equation], chains: list[Chain], setting: Setting) -> Iterator[Finding]:
    """Under a bare “solve”, finds the line that drops a rational root which the work never returns to."""
    if len(equations) < 2 or equations[0].step or equations[0].degree != 2 or not setting.task:
        return
    given, work = equations[0], equations[1:]
    if len(given.names) > 1 or not polynomials.expanded(Node("add", (given.left.tree, given.right.tree))):
        return
    (name,) = given.names
    last = work[-1]
    found = last.solution.value if last.solution and last.names == given.names else None
    if found is None or not given.holds({name: found}) or type(found) is not Fraction or not last.is_sure:
        return
    other = Fraction(-given.polynomial.get((name,), 0), given.polynomial[name, name]) - found
    if same_value(other, found) or any(chain.after or not _OPENING.fullmatch(chain.lead) for chain in chains):
        return
    keeps = [each.names != given.names or each.holds({name: other}) is not False for each in work]
    first = keeps.index(False)
    if not any(keeps[first:]) and all(each.holds({name: found}) for each in work) and last.chain is chains[-1]:
        line = work[first]
        yield Finding(line.step, False, f"{line} loses a solution: {name} = {shown(other)} also satisfies {given}")
