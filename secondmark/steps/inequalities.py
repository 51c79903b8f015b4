"""Follows a linear inequality in one variable as it is solved."""

from fractions import Fraction
from typing import NamedTuple

from secondmark.maths.tree import minus
from secondmark.steps import polynomials
from secondmark.steps.chains import Chain, Finding
from secondmark.steps.setting import Setting
from secondmark.steps.sides import Side, shown
from secondmark.steps.wording import DERIVED

_TURNED = {"<": ">", ">": "<", "≤": "≥", "≥": "≤"}


class _Bound(NamedTuple):
    name: str
    relation: str
    value: Fraction
    quote: str
    step: int


class Inequalities:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.last: _Bound | None = None

    def add(self, chain: Chain, left: Side, right: Side) -> Finding | None:
        old, new = self.last, _bound(chain, left, right)
        is_solved = any(a.tree.op == "symbol" and b.literal for a, b in ((left, right), (right, left)))
        self.last = None if is_solved else new
        if not old or not new or old.name != new.name or chain.link not in DERIVED or not new.step:
            return None
        if (new.relation, new.value) == (old.relation, old.value):
            return Finding(new.step, True, f"{new.quote} follows from {old.quote}")
        if self._is_a_slip(old, new, is_solved) and self.setting.may_accuse(chain, left, right):
            truth = f"{old.name} {old.relation} {shown(old.value)}"
            return Finding(new.step, False, f"{new.quote} does not follow: {old.quote} makes {truth}")
        return None

    def _is_a_slip(self, old: _Bound, new: _Bound, is_solved: bool) -> bool:
        """A bound may be rounded to a whole number; and in a story it may be loosened, or come from elsewhere."""
        turned = (new.relation in "<≤") != (old.relation in "<≤")
        moved = abs(new.value - old.value) > 1
        if self.setting.task:
            return turned or moved
        if turned and new.value == old.value != 0:
            return old.step > 0
        return moved and is_solved and new.value != 0 and not self.setting.problem


def _bound(chain: Chain, left: Side, right: Side) -> _Bound | None:
    polynomial = polynomials.expanded(minus(left.tree, right.tree))
    if len(chain.relations) > 1 or not polynomial or polynomials.degree(polynomial) != 1:
        return None
    name, *others = polynomials.names_of(polynomial)
    if others or any(side.is_ambiguous or not side.whole for side in (left, right)):
        return None
    written = chain.relations[0]
    relation = _TURNED[written] if polynomial[name,] < 0 else written
    return _Bound(name, relation, polynomials.root(polynomial), f"“{left} {written} {right}”", chain.steps[0])
