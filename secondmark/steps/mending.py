"""Finds the one digit whose change would mend a false statement, where the rest of the work bears the change out."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, islice, product
from typing import NamedTuple

from secondmark.maths import polynomials
from secondmark.maths.evaluation import Value
from secondmark.maths.tree import Node
from secondmark.steps.assertions import Assertion
from secondmark.steps.expressions import Side, places, real, shown, tree_of, value_of
from secondmark.steps.leniencies import look_alike
from secondmark.steps.pieces import pieces_of
from secondmark.steps.trail import Trail, is_among, numbers_on
from secondmark.steps.undoing import Point, needed
from secondmark.steps.working import NUMERAL

_EARLIER_EQUATIONS = 3
"""How far back the miswritten equation may stand from the one that was found not to follow."""

_PLACES = 3
_SHORTEST_RUN = 3


class Change(NamedTuple):
    written: str
    meant: str

    def pattern(self) -> re.Pattern[str]:
        digits = ",?".join("[.,]" if digit == "." else digit for digit in self.written)
        return re.compile(rf"(?<!\d)(?<!\d\.){digits}(?!\.?\d)")

    def spelt_like(self, found: re.Match[str]) -> str:
        return self.meant.replace(".", ",") if "." in self.written and "." not in found[0] else self.meant


class Mend(NamedTuple):
    step: int | None
    """None where the problem's numbers are miscopied throughout."""

    changes: tuple[Change, ...]

    def applied_to(self, steps: list[str]) -> Iterator[list[str]]:
        """The mended steps: once for each place where its step has the numeral."""
        if self.step is None:
            for change in self.changes:
                steps = [change.pattern().sub(change.spelt_like, step) for step in steps]
            yield steps
            return
        text, change = steps[self.step - 1], self.changes[0]
        for found in islice(change.pattern().finditer(text), _PLACES):
            mended = text[: found.start()] + change.spelt_like(found) + text[found.end() :]
            yield [*steps[: self.step - 1], mended, *steps[self.step :]]


def mends_of(said: Assertion, trail: Trail) -> Iterator[Mend]:
    """Each is still to be tried, by checking the work again with it."""
    if said.remainder:
        yield from _of_a_remainder(said, trail)
    elif said.names:
        is_solved = said.solution is said.right and said.sign in "=≈"
        yield from _of_a_solution(said, trail) if is_solved else _of_a_line_of_algebra(said, trail)
        yield from _of_earlier_equations(said, trail)
    elif said.sign in "=≈":
        yield from _of_a_result(said, {}, trail)
        yield from _of_a_source(said, [said.left], {}, trail)
        yield from _of_run_together(said, trail)
    yield from _of_miscopied_givens(said, trail)


def _is_taken_up(value: Fraction | None, said: Assertion, trail: Trail) -> bool:
    """Whether the work goes on with this value after the assertion, or the answer states it."""
    if value is None:
        return False
    goes_on = any(side and real(side.value) == value for side in said.chain.sides[said.place + 2 :])
    return goes_on or trail.is_answer(value) or is_among(abs(value), trail.after(said))


def _is_built_on(said: Assertion, trail: Trail) -> bool:
    """Whether its result is used as written. A number that was there before may be used for its own sake."""
    value = real(said.right.value)
    if value is None or value in trail.answers:
        return True
    return abs(value) in trail.after(said) - trail.before(said)


def _of_a_result(said: Assertion, point: Point, trail: Trail) -> Iterator[Mend]:
    """`36 + 47 = 73`, where the work goes on with 83."""
    truth = real(value_of(said.left.tree, point))
    if truth is not None and not _is_built_on(said, trail) and _is_taken_up(truth, said, trail):
        copied = set() if said.right.literal else _copied(said, trail)
        yield from _changes(said, said.right, truth, point, copied)


def _copied(said: Assertion, trail: Trail) -> set[Fraction]:
    """The numbers of what the line is drawn from. To change one of them would mend the method, and not the pen."""
    if said.place or not said.names:
        return numbers_on(said.left)
    earlier = [each.chain for each in trail.preceding(said) if each.names & said.names]
    source = earlier[-1] if earlier else trail.working.task
    return {value for side in source.sides if side for value in numbers_on(side)} if source else set()


def _of_a_solution(said: Assertion, trail: Trail) -> Iterator[Mend]:
    """`5x = 70`, then `x = 11`, where the work goes on with 14."""
    if not _is_built_on(said, trail):
        copied = set() if said.right.literal else _copied(said, trail)
        for value in [*sorted(trail.answers), *sorted(trail.after(said))]:
            yield from _changes(said, said.right, value, {}, copied)


def _of_a_remainder(said: Assertion, trail: Trail) -> Iterator[Mend]:
    dividend, divisor = (real(value_of(arg)) for arg in said.left.tree.args)
    if dividend is None or not divisor:
        return
    later = trail.after(said) | set(map(Fraction, NUMERAL.findall(trail.answer)))
    for written, meant in zip((str(said.right), said.remainder), divmod(dividend, divisor), strict=True):
        if written.isdigit() and meant in later and int(written) not in later and look_alike(written, str(meant)):
            yield Mend(said.step, (Change(written, str(meant)),))


def _of_a_source(said: Assertion, sides: list[Side], point: Point, trail: Trail) -> Iterator[Mend]:
    """A number was miscopied: it comes from nowhere, or stands for one of the problem's that the work lacks."""
    known = trail.before(said)
    for side in sides:
        other = said.right if side is said.left else said.left
        for mend in _changes(said, side, real(value_of(other.tree, point)), point, set()):
            written, meant = map(Fraction, mend.changes[0])
            is_stray = written not in known and written * 100 not in known
            if is_stray or meant in trail.unused or (written == 1 and meant in known):
                yield mend


def _of_run_together(said: Assertion, trail: Trail) -> Iterator[Mend]:
    """A sign between two known numbers was lost, or misread as a digit: `(1578)/2 = 11.5`, for 15 + 8."""
    known, step = {shown(value) for value in trail.before(said)}, _step_of(said.left, said)
    for node in said.left.nodes:
        if node.op == "number" and _SHORTEST_RUN <= len(node.text) < 12 and node.text not in known:
            parts = [(node.text[:cut], node.text[cut + gap :]) for cut in range(1, len(node.text)) for gap in (1, 0)]
            for (first, second), sign in product(filter(known.issuperset, parts), "+×-÷"):
                pieces = [*said.left.maths]
                place = next((place for place, piece in enumerate(pieces) if piece.text == node.text), 0)
                pieces[place : place + 1] = pieces_of(f"{first}{sign}{second}", ".")
                if step and (tree := tree_of(pieces)) and value_of(tree) == said.right.value:
                    yield Mend(step, (Change(node.text, f"{first} {sign} {second}"),))


def _of_miscopied_givens(said: Assertion, trail: Trail) -> Iterator[Mend]:
    """The problem has 72, the work has 12 wherever 72 belongs, and it goes on as if with 72."""
    lines = [*trail.preceding(said), said]
    results = {each.right.value for each in lines if not each.names and each.right.literal}
    strays = {node.text for each in lines for node in each.nodes if node.op == "number" and node.value not in results}
    changes = [
        Change(written, meant)
        for meant in map(shown, sorted(trail.unused))
        for written in sorted(strays)
        if _is_plain(written) and len(written) > 1 and Fraction(written) not in trail.given | trail.answers
        if _is_plain(meant) and len(meant) > 1 and _is_one_slip(written, meant)
    ]
    yield from (Mend(None, (change,)) for change in changes)
    yield from (Mend(None, pair) for pair in combinations(changes, 2) if len({*pair[0], *pair[1]}) == 4)


def _is_plain(numeral: str) -> bool:
    return numeral.replace(".", "", 1).isdigit() and len(numeral) < 20


def _of_a_line_of_algebra(said: Assertion, trail: Trail) -> Iterator[Mend]:
    """An equation is mended to agree with what is found from it, and an expression to agree with its other side."""
    copied = _copied(said, trail)
    for point in _points(said, trail):
        for side, other in ((said.right, said.left), (said.left, said.right)):
            yield from _changes(said, side, real(value_of(other.tree, point)), point, copied)
    is_used = any(each.left.tree == said.right.tree and each.chain is not said.chain for each in trail.following(said))
    if not said.right.names or is_used or trail.states_the_answer(said.right):
        return
    anywhere: Point = {name: Fraction(3 + 2 * place) for place, name in enumerate(sorted(said.names))}
    later = trail.after(said) | trail.answers
    kept = set() if said.right is said.chain.sides[-1] else numbers_on(said.left)
    for mend in _changes(said, said.right, real(value_of(said.left.tree, anywhere)), anywhere, kept):
        written, meant = map(Fraction, mend.changes[0])
        if trail.states_the_answer(said.left) or (meant in later and written not in later):
            yield mend


def _of_earlier_equations(said: Assertion, trail: Trail) -> Iterator[Mend]:
    """The false line may be right, and the equation that it was drawn from miswritten."""
    for old in [each for each in reversed(trail.preceding(said)) if each.names & said.names][:_EARLIER_EQUATIONS]:
        for point in _points(old, trail):
            yield from _of_a_source(old, [old.right, old.left], point, trail)


def _points(said: Assertion, trail: Trail) -> list[Point]:
    """The values that the later work, or else the answer, gives to the assertion's variables."""
    found: dict[str, list[Value]] = {name: [] for name in sorted(said.names)}
    for each in trail.following(said):
        name, *others = each.names or [""]
        if name in found and not others and (each.solution or each.degree == 1):
            found[name].append(each.solution.value if each.solution else polynomials.root(each.terms))
    if len(found) == 1:
        (name, values), *_ = found.items()
        return [
            {name: value} for value in dict.fromkeys([*values[-2:], *sorted(trail.values)[:4]]) if value is not None
        ]
    point = {name: values[-1] for name, values in found.items() if values and values[-1] is not None}
    return [point] if len(point) == len(found) else []


def _changes(said: Assertion, side: Side, target: Fraction | None, point: Point, kept: set[Fraction]) -> Iterator[Mend]:
    """The changes of one digit that give the side this value. None makes a `× 1` or a `+ 0` of an operation."""
    step = _step_of(side, said)
    if step is None or target is None:
        return
    may_be_rounded = bool(said.right.last_place or said.right.is_estimate)
    for node, value in needed(side.tree, target, point):
        is_idle = value in (0, 1) and not side.literal and not _is_a_numerator(node, side)
        if _is_plain(node.text) and 0 <= value < 10**15 and not is_idle and (node.value not in kept or value in kept):
            for meant in _spellings(value, places(node), may_be_rounded=may_be_rounded):
                if Fraction(meant) != node.value and _is_one_slip(node.text, meant):
                    yield Mend(step, (Change(node.text, meant),))


def _step_of(side: Side, said: Assertion) -> int | None:
    """None for the problem's own expression."""
    placed = (pair for chain in said.working.chains for pair in zip(chain.sides, chain.steps, strict=True))
    return None if side is said.working.expression else next((step for each, step in placed if each is side), None)


def _is_a_numerator(node: Node, side: Side) -> bool:
    return any(each.op == "div" and each.text == "/" and each.args[0] is node for each in side.nodes)


def _spellings(value: Fraction, usual: int, *, may_be_rounded: bool) -> Iterator[str]:
    """The value to the usual number of decimal places and, if that makes it exact, to others."""
    for count in dict.fromkeys([usual, *range(usual + 4)]):
        digits = round(value * 10**count)
        if digits == value * 10**count or (may_be_rounded and count == usual):
            whole, part = divmod(digits, 10**count)
            yield f"{whole}.{part:0{count}}" if count else str(whole)
            if digits == value * 10**count and count != usual:
                return


def _is_one_slip(written: str, meant: str) -> bool:
    has_lost_its_point = ("." in written) != ("." in meant) and written.replace(".", "") == meant.replace(".", "")
    return has_lost_its_point or look_alike(written, meant)
