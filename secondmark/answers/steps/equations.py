"""Follows the equations of a piece of work, and finds the one that does not follow from those before it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from secondmark.answers.evaluation import Value, same_value
from secondmark.answers.steps import polynomials
from secondmark.answers.steps.arithmetic import drift, is_excused, last_place, real, shown
from secondmark.answers.steps.chains import Chain, Finding
from secondmark.answers.steps.polynomials import Polynomial, degree
from secondmark.answers.steps.setting import Setting
from secondmark.answers.steps.sides import Side, value_of
from secondmark.answers.steps.wording import Link, draws_on_others
from secondmark.answers.tree import Node, branches, minus

_REMEMBERED = 24
"""How many earlier equations a new one is held against."""

_DERIVED = (Link.REWRITTEN, Link.DEDUCED, Link.NEXT_LINE)


@dataclass(eq=False)
class Equation:
    left: Side
    right: Side
    chain: Chain
    step: int

    @cached_property
    def names(self) -> frozenset[str]:
        return self.left.names | self.right.names

    @cached_property
    def polynomial(self) -> Polynomial | None:
        """Zero wherever the equation holds."""
        parts = polynomials.quotient(minus(self.left.tree, self.right.tree))
        return parts[0] if parts else None

    @cached_property
    def subject(self) -> tuple[str, Side] | None:
        """The variable that stands alone on one side, and the other side."""
        for one, other in ((self.left, self.right), (self.right, self.left)):
            if one.tree.op == "symbol" and one.tree.text not in other.names:
                return one.tree.text, other
        return None

    @property
    def is_solved(self) -> bool:
        return self.subject is not None and not self.subject[1].names

    @property
    def is_sure(self) -> bool:
        return all(side.whole and (not side.labels - {"$"} or side.literal) for side in (self.left, self.right))

    @property
    def size(self) -> int:
        return len(self.left.nodes) + len(self.right.nodes)

    def holds(self, values: dict[str, Value]) -> bool | None:
        """Whether it holds at these values, on any reading."""
        verdict = None
        for left in self.left.readings:
            for right in self.right.readings:
                for pair in branches(Node("list", (left, right))):
                    one, other = (value_of(tree, values) for tree in pair.args)
                    if one is not None and other is not None:
                        if same_value(one, other):
                            return True
                        verdict = False
        return verdict

    def __str__(self) -> str:
        return f"“{self.left} = {self.right}”"


class Equations:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.known: list[Equation] = []
        self.last: Equation | None = None
        """The equation being worked on, if nothing unread has come since."""

        self.source: Equation | None = None
        """The equation that `last` was drawn from."""

        self.system: list[Equation] = []
        """The linear equations that hold together now."""

        self.values: dict[str, list[Value]] = {}
        """Each value that a variable has been said to have."""

        self.unread: set[str] = set()
        """The letters of the equations that could not be read."""

    def skip(self, chain: Chain) -> None:
        self.last = self.source = None
        self.unread |= chain.letters

    def add(self, equation: Equation, link: Link) -> Finding | None:
        last = self.last
        if link is Link.LISTED and last and self.source and last.names == equation.names and last.is_solved:
            last, link = self.source, Link.DEDUCED if equation.is_solved else link
        elif link is Link.NEXT_LINE and last and self.source and last.is_solved and equation.is_solved:
            last = self.source if last.subject and last.subject[1].literal else last
            link = link if last is self.last or degree(last.polynomial or {}) > 1 else Link.UNSAID
        verdict: bool | str | None = None
        if equation.step and last and last.names == equation.names and link in _DERIVED:
            verdict = self._follows(last, equation, link)
        if equation.step and verdict is None:
            verdict = self._fits_system(equation, link)
        if isinstance(verdict, str) and (
            not equation.is_sure
            or equation.chain.disowned
            or self.setting.has_own_arithmetic
            or self.setting.has_vectors
            or self.setting.moduli
        ):
            verdict = None
        self._remember(equation, link)
        self.source, self.last = last if link in _DERIVED else None, equation
        if verdict is True:
            return Finding(equation.step, True, f"{equation} follows from the lines before it")
        return Finding(equation.step, False, f"{equation} does not follow: {verdict}") if verdict else None

    def _remember(self, equation: Equation, link: Link) -> None:
        self.known = [*self.known[-_REMEMBERED:], equation]
        if equation.is_solved and equation.subject:
            name, side = equation.subject
            self.values.setdefault(name, []).append(side.value)
        polynomial = equation.polynomial
        if not polynomial or degree(polynomial) != 1 or not equation.is_sure:
            return
        rest = _reduced(polynomial, self.system)
        if rest and not degree(rest):
            self.system = [each for each in self.system if each.names.isdisjoint(equation.names)]
        if rest:
            self.system = [*self.system[-_REMEMBERED:], equation]

    def _follows(self, old: Equation, new: Equation, link: Link) -> bool | str | None:
        if old.is_solved and old.subject and old.subject[1].literal:
            return None
        if len(new.names) > 1:
            return self._follows_in_several(old, new, link)
        verdict = self._keeps_roots(old, new)
        if not isinstance(verdict, str):
            return verdict
        if not old.is_sure or (link is not Link.REWRITTEN and not _looks_drawn_from(old, new)):
            return None
        if old.is_solved and (link is Link.DEDUCED or not new.is_solved):
            return None
        others = (each for each in self.known if each is not old and each.names == new.names and not each.is_solved)
        if any(self._keeps_roots(each, new) is True for each in others):
            return None  # another case of an earlier equation, or a slip put right
        return verdict

    def _keeps_roots(self, old: Equation, new: Equation) -> bool | str | None:
        """For two equations in one and the same variable."""
        (name,) = new.names
        before, after = old.polynomial, new.polynomial
        if new.is_solved or (after and degree(after) == 1):
            if new.is_solved and new.subject:
                stated = [value_of(tree) for tree in branches(new.subject[1].tree)]
            else:
                stated = [polynomials.root(after or {})]
            holds = [value is not None and old.holds({name: value}) for value in stated]
            if None in holds or None in stated:
                return None
            if all(holds):
                return True
            if before is not None and not degree(before):
                return None
            value = stated[holds.index(False)]
            return None if self._is_near_root(old, new, name, value) else _why_not(old, name, value)
        if not before or not after or not degree(before) or not degree(after):
            return None
        common = polynomials.common_factor(before, after)
        shared = polynomials.distinct_roots(common) if degree(common) else 0
        if shared == polynomials.distinct_roots(after):
            return True
        if shared == polynomials.distinct_roots(before) or drift(old.left, old.right, new.left, new.right):
            return None
        if (
            shared
            and degree(before) != degree(after)
            or len(old.left.readings + old.right.readings + new.left.readings + new.right.readings) > 4
            and any(piece.text == "/" for side in (old.left, old.right, new.left, new.right) for piece in side.maths)
        ):
            return None
        return f"it has other solutions than {old}"

    def _is_near_root(self, old: Equation, new: Equation, name: str, value: Value) -> bool:
        """Whether rounding, a percentage, units or another reading explains why the value misses."""
        stated = real(value)
        if stated is None:
            return False
        roots = []
        if old.polynomial and degree(old.polynomial) == 1:
            roots = [polynomials.root(old.polynomial)]
        if roots and new.holds({name: roots[0]}):
            return True
        reach = abs(stated) * drift(old.left, old.right, new.left, new.right) * 2
        sides = [side for equation in (old, new) for side in (equation.left, equation.right)]
        if new.is_solved and new.subject:
            side = new.subject[1]
            if roots and is_excused(roots[0], stated, old.left, side, self.setting, loosely="≈" in new.chain.relations):
                return True
            if roots and self.setting.has_percent and abs(roots[0] - stated * 100) < 1:
                return True
            reach += last_place(side) or (0 if roots or not side.literal else Fraction(1, 2))
            sides.remove(side)
        for side in sides:
            unit, size = last_place(side), real(side.value)
            if unit and size and unit <= Fraction(1, 100):
                reach += abs(stated * unit / size)
        if roots or not reach:
            return bool(roots) and abs(roots[0] - stated) <= reach and (reach != abs(roots[0] - stated))
        ends = [real(value_of(minus(old.left.tree, old.right.tree), {name: stated + way * reach})) for way in (-1, 1)]
        return ends[0] is None or ends[1] is None or ends[0] * ends[1] < 0

    def _follows_in_several(self, old: Equation, new: Equation, link: Link) -> bool | str | None:
        before, after = old.polynomial, new.polynomial
        if not before or not after or not degree(before) or not degree(after):
            return None
        if not polynomials.remainder(after, before):
            return True
        if link is not Link.REWRITTEN or not old.is_sure or draws_on_others(new.chain.lead):
            return None
        if not polynomials.remainder(before, after) or drift(old.left, old.right, new.left, new.right):
            return None
        if degree(before) != degree(after) or any(
            len(side.readings) > 1 and "/" in str(side) for side in (old.left, old.right, new.left, new.right)
        ):
            return None
        for each in self.known:
            if each is not old and each.names <= new.names:
                if not each.polynomial or polynomials.remainder(each.polynomial, before):
                    return None
        return f"it is not {old} rearranged"

    def _fits_system(self, new: Equation, link: Link) -> bool | str | None:
        polynomial = new.polynomial
        if not polynomial or degree(polynomial) != 1 or not self.system:
            return None
        rest = _reduced(polynomial, self.system)
        if not rest:
            return True if not any(str(each) == str(new) for each in self.known) else None
        if degree(rest) or not new.is_solved or not new.subject or new.subject[0] in self.values:
            return None
        if link not in _DERIVED and not (link is Link.LISTED and self.last and self.last.is_solved):
            return None
        name, side = new.subject
        stated = real(side.value)
        value = -_reduced({(name,): Fraction(-1)}, self.system).get((), Fraction(0))
        used = [each for each in self.system if name in each.names]
        if stated is None or any(
            drift(each.left, each.right) or (each.is_solved and last_place(each.right)) for each in self.system
        ):
            return None
        if any(len(set(self.values.get(other, ()))) > 1 for each in used for other in each.names):
            return None
        if is_excused(value, stated, used[-1].left, side, self.setting, loosely="≈" in new.chain.relations):
            return None
        return f"{' and '.join(map(str, used[-2:]))}, with what else is known, makes {name} = {shown(value)}"


def _reduced(polynomial: Polynomial, system: list[Equation]) -> Polynomial:
    """What is left of a linear polynomial once the system's equations have removed every variable that they can."""
    rows: list[tuple[polynomials.Monomial, Polynomial]] = []
    for row in [*(each.polynomial or {} for each in system), polynomial]:
        for pivot, earlier in rows:
            if pivot in row:
                row = polynomials.plus(row, earlier, -row[pivot] / earlier[pivot])
        if degree(row):
            rows.append((max(row), row))
    return row


def _looks_drawn_from(old: Equation, new: Equation) -> bool:
    """Whether a line with no word of explanation is a step from the last, and not a second equation beside it."""
    if new.is_solved or old.step == 0:
        return True
    if old.right.value == new.right.value == 0 and degree(old.polynomial or {}) == degree(new.polynomial or {}) == 1:
        return new.size < old.size - 1
    return (
        new.size <= old.size + 2
        or degree(old.polynomial or {}) > 1
        or any(piece.kind == "open" for piece in old.left.maths + old.right.maths)
    )


def _why_not(old: Equation, name: str, value: Value) -> str:
    if old.polynomial and degree(old.polynomial) == 1:
        return f"{old} makes {name} = {shown(polynomials.root(old.polynomial))}, not {shown(value)}"
    return f"{name} = {shown(value)} does not satisfy {old}"
