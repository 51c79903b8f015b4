"""Judges the relations that hold variables: rewritten expressions, substitutions, equations and inequalities."""

import re
from itertools import pairwise

from secondmark.maths.evaluation import same_value
from secondmark.maths.tree import Node
from secondmark.steps import polynomials
from secondmark.steps.arithmetic import ORDER
from secondmark.steps.chains import Chain, Finding
from secondmark.steps.equation import Equation
from secondmark.steps.excuses import is_excused
from secondmark.steps.inequalities import Inequalities
from secondmark.steps.rewrites import (
    counter_example,
    is_near_miss,
    is_one_term_miscollected,
    looks_reworked,
    same_expression,
)
from secondmark.steps.setting import Setting
from secondmark.steps.sides import Side, places, real, shown, value_of
from secondmark.steps.solving import FIGURE, Equations
from secondmark.steps.witnesses import are_at_odds
from secondmark.steps.wording import DERIVED, Link, draws_on_others, is_only_algebra

_BOUNDING = re.compile(r"[→⇒⟹]|\b(?:gm|cauchy|bound\w*|(?:first|second)(?! ,)|other|inequalities|integers?|apply\w*)\b")
_IDENTITY = re.compile(
    r"identity|expan[ds]|like terms|distribut|factori[sz]|factoring|展开|因式分解|分解因式|合并同类项"
)


class Algebra:
    def __init__(self, chains: list[Chain], setting: Setting) -> None:
        self.chains = chains
        self.setting = setting
        self.equations = equations = Equations(setting)
        self.inequalities = Inequalities(setting)
        self.boundary: Equation | None = None
        """Where the last inequality turns from true to false."""

        for chain in setting.givens:
            self.judge(chain, -1)
        # The first line goes on from the problem's equation only if the problem has no other.
        only = equations.last if len(equations.known) == 1 else None
        if not only or only.solution or not equations.unread.isdisjoint(only.names):
            equations.last = None

    def judge(self, chain: Chain, index: int) -> list[Finding]:
        """`index` is the chain's place in the work, or -1 for one in the problem."""
        findings: list[Finding | None] = []
        link = chain.link
        unread = any(phrase.pieces and not side for phrase, side in zip(chain.phrases, chain.sides, strict=True))
        if chain.relations and (chain.modulus or unread):
            self.equations.skip(chain)
        for place, relation in enumerate(chain.relations if not chain.modulus else ()):
            left, right = chain.sides[place : place + 2]
            if not left or not right or not (left.names or right.names):
                continue
            if relation in ORDER:
                self.equations.last = None
                findings.append(self.inequalities.add(chain, left, right) or self._moved_boundary(chain, left, right))
            elif relation in "=≈":
                self.inequalities.last = self.boundary = None
                findings.append(
                    self._equality(Equation(left, right, chain, chain.steps[place + 1]), index, place, link)
                )
                link = Link.UNSAID
        first, last = chain.sides[0], chain.sides[-1]
        if first and last and len(chain.sides) > 2 and first.tree.op == "symbol" and set(chain.relations) == {"="}:
            self.equations.restate(Equation(first, last, chain, chain.steps[-1]))
        return [finding for finding in findings if finding and finding.step]

    def _moved_boundary(self, chain: Chain, left: Side, right: Side) -> Finding | None:
        """An inequality that is only rewritten keeps the points where its sides are equal."""
        old, new = self.boundary, Equation(left, right, chain, chain.steps[0])
        self.boundary = new if len(chain.relations) == 1 else None
        if not old or not self.boundary or not old.step or old.names != new.names or chain.link is not Link.REWRITTEN:
            return None
        lead = " ".join(chain.before)
        if old.degree == new.degree == len(new.names) == 1 or draws_on_others(lead) or _BOUNDING.search(lead):
            return None
        if (old.chain.relations[0] in "<>") != (chain.relations[0] in "<>") or not (old.is_sure and new.is_sure):
            return None
        if FIGURE.search(f"{old} {new}") or not self.setting.may_accuse(chain, left, right):
            return None
        if are_at_odds(old, new) and (is_only_algebra(lead) or self.equations.is_refuted(new, old)):
            quote, source = (f"“{each.left} {each.chain.relations[0]} {each.right}”" for each in (new, old))
            return Finding(new.step, False, f"{quote} does not follow: it is not {source} rearranged")
        return None

    def _equality(self, equation: Equation, index: int, place: int, link: Link) -> Finding | None:
        left, right, chain = equation.left, equation.right, equation.chain
        same = False if equation.subject else same_expression(left, right)
        if same:
            return Finding(equation.step, True, f"{equation} holds for all values") if left.tree != right.tree else None
        if not right.names and not equation.subject and (finding := self._substitution(equation)):
            return finding
        if (
            same is False
            and index >= 0
            and chain.relations[place] == "="
            and self._claims_identity(equation, index, place)
        ):
            return Finding(equation.step, False, f"{equation} is false: {counter_example(left, right)}")
        if _is_run_on(chain, place):
            self.equations.skip(chain)
            return None
        return self.equations.add(equation, link)

    def _substitution(self, equation: Equation) -> Finding | None:
        """`2x + y = 2(3) + 4`, where x and y were given values earlier."""
        left, right, chain, stated = equation.left, equation.right, equation.chain, self.equations.values
        if not left.names <= stated.keys() or right.value is None:
            return None
        values = {name: stated[name][-1] for name in sorted(left.names)}
        if None in values.values():
            return None
        if equation.holds(values):
            return Finding(equation.step, True, f"{equation} holds with the values found before")
        if right.literal or not equation.is_sure or chain.link is Link.SUPPOSED:
            return None
        if any(len(set(stated[name])) > 1 for name in left.names) or not _same_shape(left.tree, right.tree):
            return None
        value, written = real(value_of(left.tree, values)), real(right.value)
        if value is None or written is None or any(map(places, right.nodes)):
            return None
        if is_excused(value, written, left, right, self.setting) or not self.setting.may_accuse(chain, left):
            return None
        where = ", ".join(f"{name} = {shown(each)}" for name, each in values.items())
        return Finding(equation.step, False, f"{equation} is false: with {where}, {left} comes to {shown(value)}")

    def _claims_identity(self, equation: Equation, index: int, place: int) -> bool:
        """Whether the writer means that one side is the other rewritten, and not that it is an equation to solve."""
        left, right, chain, names = equation.left, equation.right, equation.chain, equation.names
        if not left.names or not right.names <= left.names or not equation.is_sure or left.tree.op == "symbol":
            return False
        if not self.setting.may_accuse(chain, left, right) or self.setting.drift(left, right) or left.has_percent:
            return False
        if place and equation.polynomial and not equation.degree and chain.link is not Link.SUPPOSED:
            return True  # no values could make it so
        near_miss = bool(right.names) and is_near_miss(
            left, right, loosely=place > 0 and chain.link is not Link.SUPPOSED
        )
        if FIGURE.search(f"{left} {right}"):
            return False
        if place and self._is_a_failed_rewrite(equation, index):
            return True
        if self._is_constrained(equation, near_miss):
            return False
        if self.setting.expression and names <= self.setting.expression.names:
            return True
        if not right.names or self._is_taken_up(equation, index):
            return False
        if _IDENTITY.search(" ".join(chain.before)):
            return True
        if self.setting.ties_angles(left):
            return False
        if chain.steps[place + 1] != chain.steps[place] or (near_miss and place):
            return True
        for one, other in pairwise(chain.sides):
            if one and other and one.names and other.names and one is not left and same_expression(one, other):
                return True
        if chain.link is Link.SUPPOSED:
            return False
        return near_miss or is_one_term_miscollected(left, right, self.setting.is_story)

    def _is_a_failed_rewrite(self, equation: Equation, index: int) -> bool:
        """Within a chain, whether a side looks like the last one reworked, and nothing known makes them equal."""
        if equation.chain.link is Link.SUPPOSED or not looks_reworked(equation.left, equation.right):
            return False
        if self.setting.ties_angles(equation.left) or not self.equations.unread.isdisjoint(equation.names):
            return False
        return not self._is_taken_up(equation, index) and self.equations.is_refuted(equation)

    def _is_constrained(self, equation: Equation, near_miss: bool) -> bool:
        """Whether earlier equations may tie its variables together, so that it need not hold for all values."""
        if not (near_miss and len(equation.chain.sides) > 2) and not self.equations.unread.isdisjoint(equation.names):
            return True
        if near_miss and equation.degree and (len(equation.chain.sides) > 2 or equation.chain.link not in DERIVED):
            return self.equations.may_explain(equation.polynomial)
        return bool(self.equations.constraints(equation.names))

    def _is_taken_up(self, equation: Equation, index: int) -> bool:
        """Whether a later line goes on to solve it."""
        for chain in self.chains[index + 1 : index + 8]:
            left, right, *_ = *chain.sides, None
            if not (left and right and left.names and left.names | right.names <= equation.names):
                continue
            if same_expression(left, right) or is_near_miss(left, right):
                continue
            later = Equation(left, right, chain, chain.steps[0])
            is_next = chain is self.chains[index + 1] and chain.link in DERIVED
            if is_next or not later.degree or not equation.degree or later.names != equation.names:
                return True
            if not polynomials.remainder(equation.polynomial, later.polynomial):
                return True
        return False


def _is_run_on(chain: Chain, place: int) -> bool:
    """In `x = 3 + 4 = 7 × 2 = 14`, x is not 7, and `2x = 6 = x = 3` does not say that 6 is x."""
    left, right, *later = chain.sides[place:]
    if not left or not right:
        return False
    if place and not left.names:
        return True
    following = later[0] if later else None
    if not following or following.literal or following.value is None or right.value is None:
        return False
    return not same_value(right.value, following.value)


def _same_shape(general: Node, particular: Node) -> bool:
    """Whether the second tree is the first with numbers where it has variables."""
    if general.op == "symbol":
        return True
    if general.op != particular.op or len(general.args) != len(particular.args):
        return False
    return general.value == particular.value and all(map(_same_shape, general.args, particular.args))
