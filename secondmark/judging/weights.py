"""How much a vote weighs. A doubtful one counts half, so it needs more support and does less to hold up the others.

On recorded replies, each sign below marks votes that are wrong at least twice as often as the rest.
"""

import ast
import re
from fractions import Fraction
from functools import lru_cache

from secondmark.judging.printed_constants import syntax_of
from secondmark.judging.steps import exact_steps, first_wrong
from secondmark.text.markers import TYPESET
from secondmark.text.units import meanings_of, units_in

DOUBTFUL = 0.5

_ASKED = re.compile(r"\bhow (many|much|long|far|old|tall)\b([^.?!]*)", re.IGNORECASE)
_DIVISIBLE = re.compile(r"\b(?:each|per|average|mean|times|units?|square|cubic|percent)\b", re.IGNORECASE)
_AMOUNT = re.compile(r"(-?)\$?(-?\d{1,30}(?:\.\d{1,30}|/[1-9]\d{0,30})?)(?: [A-Za-z ]+)?")


def solution_weight(text: str, answer: str, problem: str) -> float:
    return DOUBTFUL if _unlikely(answer, problem) or first_wrong(exact_steps(text, problem)) else 1


def program_weight(program: str, answer: str, problem: str) -> float:
    return DOUBTFUL if _unlikely(answer, problem) or _drops_a_quantity(program) else 1


def _unlikely(answer: str, problem: str) -> bool:
    """A negative amount, or a part of something that is counted."""
    amount, asked = _AMOUNT.fullmatch(answer), _ASKED.findall(problem[-300:])
    if not amount or not asked:
        return False
    (word, rest), value = asked[-1], Fraction(amount[2])
    counted = word.lower() == "many" and not _can_be_divided(rest)
    return bool(amount[1]) or value < 0 or (counted and abs(value - round(value)) > 1e-6)


def _can_be_divided(asked: str) -> bool:
    units = units_in(TYPESET.sub("", asked).replace("$", ""))
    return bool(_DIVISIBLE.search(asked)) or any(map(meanings_of, units))


@lru_cache(maxsize=256)
def _drops_a_quantity(program: str) -> bool:
    """Whether it names a quantity and never uses it, as a program does that has left out part of the problem."""
    tree = syntax_of(program)
    nodes = list(ast.walk(tree)) if tree else []
    used = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    named = (node.targets[0] for node in nodes if isinstance(node, ast.Assign))
    return any(isinstance(target, ast.Name) and target.id not in used for target in named)
