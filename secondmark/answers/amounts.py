"""Comparing two numbers: exactness, floating-point residue, rounding and units."""

import math
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from secondmark.answers.context import TOLERANCE, Context
from secondmark.answers.kinds import Amount
from secondmark.answers.outcomes import Comparison, best, different, equal, undecided
from secondmark.maths.evaluation import (
    NoValue,
    Value,
    as_fraction,
    context,
    divide,
    exact,
    inexact,
    multiply,
    same_value,
)
from secondmark.maths.identities import identical_in_base_ten
from secondmark.maths.quantities import DEGREE, ONE, RADIAN, Measure, Unit, convert, without_rate
from secondmark.maths.tree import outline, substitute, unsigned, walk
from secondmark.text.tokens import SCALES

FLOAT_FIGURES = 12
"""A decimal with this many figures came from a program, not from a person rounding."""

SAME = equal("the values are the same")
NOT_SAME = different("the values differ")
_AS_ASKED = equal("the answer is the reference, rounded as the problem asks")
_HALF = Fraction(1, 2)


def finite_places(value: Value) -> int | None:
    """How many decimal places the value has; None where they never end."""
    if type(value) is not Fraction:
        return None
    rest = value.denominator
    twos = (rest & -rest).bit_length() - 1
    fives = round(math.log(rest >> twos, 5))
    return max(twos, fives) if 5**fives == rest >> twos else None


def is_float(amount: Amount) -> bool:
    return amount.figures >= FLOAT_FIGURES and (amount.places or 0) > 0


def rounded(value: Fraction, places: int) -> Fraction:
    """Halves go away from zero, as at school."""
    step = Fraction(10) ** -places
    return (abs(value) / step + _HALF) // 1 * step * (1 if value > 0 else -1)


def asked_places(value: Fraction, unit: Unit, problem: Context) -> int | None:
    rounding = problem.rounding
    if rounding is None:
        return None
    if rounding.significant:
        size = math.log10(abs(value.numerator) or 1) - math.log10(value.denominator)
        return rounding.digits - 1 - math.floor(size + 1e-12)
    return rounding.digits + (2 if rounding.unit == "%" and not unit.scale and abs(value) < 1 else 0)


class _Written(NamedTuple):
    """An amount as it is written, and the other amount in the same unit."""

    amount: Amount
    own: Fraction
    other: Fraction
    other_ends: int | None


def _compare_values(reference: Amount, answer: Amount, theirs: Value, ours: Value, problem: Context) -> Comparison:
    """`theirs` is the answer's value in the reference's unit, and `ours` the reference's value in the answer's."""
    if _is_far(reference, theirs, problem):
        return NOT_SAME
    if same_value(reference.value, theirs):
        if type(reference.value) is not Fraction and not reference.value.imag and _is_vast(reference.value):
            return SAME if outline(reference.tree) == outline(answer.tree) else undecided("the values are too large")
        return SAME
    exact = [as_fraction(value) for value in (reference.value, theirs, answer.value, ours)]
    wanted, given, written, converted = exact
    if wanted is None or given is None or written is None or converted is None:
        return _compare_unreal(reference, answer, theirs, problem)
    gap, size = abs(wanted - given), max(abs(wanted), abs(given))
    key, pupil = (
        _Written(reference, wanted, given, finite_places(theirs)),
        _Written(answer, written, converted, finite_places(ours)),
    )
    if problem.tolerance > TOLERANCE and gap <= (size if wanted and given else 1) * Fraction(problem.tolerance):
        return equal(f"the values agree within the tolerance of {problem.tolerance:g}")
    if problem.margin is not None and gap <= problem.margin:
        return equal("the values agree within the margin")
    if _is_residue(key, problem.tolerance) or _is_residue(pupil, problem.tolerance):
        return equal("the values differ only by floating-point residue")
    places = asked_places(wanted, reference.unit, problem)
    if problem.margin is not None or problem.tolerance > TOLERANCE:
        is_rounded = places is not None and given == rounded(wanted, places)
        return _AS_ASKED if is_rounded else NOT_SAME
    if places is not None:
        return _as_asked(key, answer, places, problem)
    outcome = best([_rounding(pupil, reference, "answer"), _rounding(key, answer, "reference")])
    if outcome.relation == "equal" and reference.places is None and problem.asks("keep exact"):
        return undecided("the answer is rightly rounded, but the problem asks for an exact one")
    return outcome


def _is_far(reference: Amount, theirs: Value, problem: Context) -> bool:
    """Spares many wrong answers the exact arithmetic: no rounding halves a number or turns its sign."""
    if type(reference.value) is not Fraction or type(theirs) is not Fraction or problem.tolerance >= 0.5:
        return False
    if problem.margin:
        return False
    one, other = reference.value.numerator * theirs.denominator, theirs.numerator * reference.value.denominator
    return bool(one and other) and abs(one - other) * 2 > max(abs(one), abs(other))


def _is_vast(value: Value) -> bool:
    return bool(context().isfinite(value) and context().mag(value) > 5000)


def _compare_unreal(reference: Amount, answer: Amount, theirs: Value, problem: Context) -> Comparison:
    trees = (reference.tree, answer.tree)
    figures = max(
        (len(n.text.lstrip("0.")) for t in trees for n in walk(t) if n.op == "number" and "." in n.text), default=0
    )
    if figures and context().isfinite(inexact(reference.value)):
        gap, size = abs(inexact(reference.value) - inexact(theirs)), abs(inexact(reference.value))
        if figures >= FLOAT_FIGURES and gap <= size * problem.tolerance:
            return equal("the values differ only by floating-point residue")
        if gap < size / 200:
            return undecided("the values are close, and one may be rounded")
    return NOT_SAME


def _is_residue(side: _Written, tolerance: float) -> bool:
    amount, own, other, other_ends = side
    if not amount.places or amount.places < 0:
        return amount.places is not None and amount.places < 0 and amount.figures >= 15 and _near(own, other, 1e-14)
    if not other:
        return amount.figures >= FLOAT_FIGURES and abs(own) < min(tolerance, 1e-9)
    if is_float(amount) and _near(own, other, min(tolerance, 1e-13 if amount.figures >= 15 else 0)):
        return True
    longer = is_float(amount) or other_ends is None or other_ends < amount.places
    return longer and abs(own - other) < Fraction(repr(tolerance)) * min(abs(other), Fraction(1))


def _near(one: Fraction, other: Fraction, tolerance: float) -> bool:
    return abs(one - other) <= Fraction(tolerance) * abs(other)


def _rounding(side: _Written, other_amount: Amount, role: str) -> Comparison:
    amount, own, other, other_ends = side
    places = amount.places
    if places is None or not own or (other_ends is not None and other_ends <= places):
        return NOT_SAME
    is_whole = unsigned(amount.tree).text.isdigit()
    endless = other_ends is None or is_float(other_amount)
    # A whole number is the exact answer far more often than it is a rounded one.
    if is_whole and (amount.figures < 2 or (role == "reference" and not endless)):
        return NOT_SAME
    if rounded(other, places) == own:
        if endless and amount.figures >= 3 and not is_whole:
            return equal(f"the {role} is the other value, rightly rounded to {amount.figures} figures")
        return undecided(f"the {role} is the other value rounded, which the problem does not ask for")
    if (
        not is_whole
        and amount.figures >= 2
        and 0 < (abs(other) - abs(own)) < Fraction(10) ** -places
        and own * other > 0
    ):
        return undecided(f"the {role} is the other value cut short, not rounded")
    return NOT_SAME


def _as_asked(key: _Written, answer: Amount, places: int, problem: Context) -> Comparison:
    target = rounded(key.own, places)
    if key.other == target:
        return _AS_ASKED
    if rounded(key.other, places) != target:
        # The reference may have been rounded in another unit, or not as asked.
        if key.amount.places and key.amount.places != places and rounded(key.other, key.amount.places) == key.own:
            return undecided("the reference is not rounded as the problem asks")
        return NOT_SAME
    if outline(answer.tree) in problem.outlines:
        return different("the answer is the problem's own number, not rounded")
    if answer.places is None or is_float(answer):
        return equal("the values agree when rounded as the problem asks")
    return undecided("the answer is not rounded as the problem asks")


def compare_amounts(reference: Amount, answer: Amount, problem: Context) -> Comparison:
    outcome = _as_written(reference, answer, problem)
    one_is_rational = (type(reference.value) is Fraction) != (type(answer.value) is Fraction)
    if outcome.relation != "equal" and one_is_rational and (pi := problem.pi):
        ours, theirs = (
            replace(side, value=exact(substitute(side.tree, {"pi": pi})) or side.value) for side in (reference, answer)
        )
        if _as_written(ours, theirs, problem).relation == "equal":
            return equal("the values are the same, with π taken as the problem says")
    return outcome


def _as_written(reference: Amount, answer: Amount, problem: Context) -> Comparison:
    try:
        if reference.unit != answer.unit:
            return _in_units(reference, answer, problem)
        outcome = _compare_values(reference, answer, answer.value, reference.value, problem)
        return (
            outcome if outcome is not NOT_SAME or reference.unit.text else _unless_misread(reference, answer, problem)
        )
    except (NoValue, ZeroDivisionError):
        return undecided("the values are too large to compare")


def _unless_misread(reference: Amount, answer: Amount, problem: Context) -> Comparison:
    """The outcome for two bare numbers that differ as they are read."""
    (digits, _, base), (other_digits, _, other_base) = (side.tree.text.partition("_") for side in (reference, answer))
    if digits == other_digits and bool(base) != bool(other_base):
        return equal(f"the digits are the same, with the bare number read in base {base or other_base}")
    if problem.mentions("percent"):
        for factor in (SCALES["%"], 1 / SCALES["%"]):
            smaller = as_fraction((reference if factor < 1 else answer).value)
            if smaller and abs(smaller) < 1 and _times(reference, answer, factor, problem).relation == "equal":
                return undecided("the values agree only if one is a percentage")
    irrational = type(reference.value) is not Fraction or type(answer.value) is not Fraction
    if irrational and identical_in_base_ten(reference.tree, answer.tree):
        return undecided("the values agree only if log is to base 10")
    return NOT_SAME


def _times(reference: Amount, answer: Amount, factor: Value, problem: Context) -> Comparison:
    """The comparison where one of the answer's units is `factor` of the reference's."""
    if factor is ONE:
        return _compare_values(reference, answer, answer.value, reference.value, problem)
    return _compare_values(reference, answer, multiply(answer.value, factor), divide(reference.value, factor), problem)


def _in_units(reference: Amount, answer: Amount, problem: Context) -> Comparison:
    ours, theirs = reference.unit, answer.unit
    scale = ONE if ours.scale == theirs.scale else SCALES.get(theirs.scale, ONE) / SCALES.get(ours.scale, ONE)
    if ours.measures and theirs.measures:
        outcome = best(
            [_converted(reference, answer, pair, scale, problem) for pair in product(ours.measures, theirs.measures)]
        )
    else:
        outcome = _times(reference, answer, scale, problem)
        if outcome.relation != "equal" and bool(ours.scale) != bool(theirs.scale):
            outcome = best([outcome, _without_scale(reference, answer, problem)])
        if ours.measures or theirs.measures:
            outcome = _with_one_unit(reference, answer, outcome, problem)
    if outcome.relation != "equal":
        return outcome
    if problem.require_unit and not theirs.text and (ours.measures or ours.noun):
        return different(f"the unit ({ours.text}) is missing")
    return _same_things(ours, theirs, outcome)


def _same_things(ours: Unit, theirs: Unit, outcome: Comparison) -> Comparison:
    """Chinese counts one thing with several measure words, so only English nouns are compared."""
    one, other = ("" if unit.noun in _NOT_THINGS else unit.noun for unit in (ours, theirs))
    if one and other and (one + other).isascii() and one[:3] != other[:3] and not {one, other} <= _PEOPLE:
        return undecided(f"the numbers agree, but one counts {one} and the other {other}")
    for noun, counted, measured in ((one, ours, theirs), (other, theirs, ours)):
        if noun and not (counted.measures or measured.noun) and measured.measures and measured.measures[-1].powers:
            return undecided(f"the numbers agree, but one counts {noun} and the other is in {measured.text}")
    return outcome


_PEOPLE = frozenset(["people", "person", "persons", "students", "pupils", "children", "child", "kids", "men", "man"])
_NOT_THINGS = frozenset(["total", "left", "altogether", "more", "remaining", "exactly", "only", "approx", "long"])


def _converted(
    reference: Amount, answer: Amount, pair: tuple[Measure, Measure], scale: Fraction, problem: Context
) -> Comparison:
    target, source = pair
    theirs = convert(answer.value if scale is ONE else multiply(answer.value, scale), source, target)
    if theirs is None:
        if _is_rate_of(source, target) or _is_rate_of(target, source):
            return _times(reference, answer, scale * answer.unit.above / reference.unit.above, problem)
        if not (source.powers and target.powers) and (reference.unit.noun or answer.unit.noun):
            return _times(reference, answer, scale, problem)
        return different(f"{answer.unit.text} and {reference.unit.text} measure different things")
    ours = convert(reference.value, target, source)
    outcome = _compare_values(reference, answer, theirs, ours if scale is ONE else divide(ours, scale), problem)
    if outcome.relation == "different" and source.powers == target.powers == (("byte", 1),):
        binary = Fraction(1024) ** round(math.log(source.factor / target.factor, 1000))
        if _times(reference, answer, binary, problem).relation == "equal":
            return undecided("the sizes agree only if a kilobyte is 1,024 bytes")
    if outcome.relation == "equal" and source != target:
        return equal(f"{outcome.reason}, once {answer.unit.text} is converted to {reference.unit.text}")
    return outcome


def _is_rate_of(rate: Measure, plain: Measure) -> bool:
    stripped = without_rate(rate)
    return stripped is not None and stripped.powers == plain.powers


def _without_scale(reference: Amount, answer: Amount, problem: Context) -> Comparison:
    """25 for 25%, or 3.5 for 3.5万."""
    outcome = _times(reference, answer, ONE, problem)
    if outcome.relation == "different":
        return outcome
    scale = reference.unit.scale or answer.unit.scale
    if scale != "%":
        return _read_in(scale, outcome) if scale in problem.lower else NOT_SAME
    if reference.unit.scale:
        return different("the percent sign is missing") if problem.require_unit else _read_in("%", outcome)
    if reference.unit.measures or reference.unit.noun:
        return NOT_SAME
    value = as_fraction(reference.value)
    if value is None or abs(value) < 1:
        return undecided("the reference may be a fraction or a percentage") if problem.mentions("percent") else NOT_SAME
    if problem.given and not problem.mentions("percent"):
        return undecided("the numbers agree, but the problem does not ask for a percentage")
    return _read_in("%", outcome)


def _read_in(unit: str, outcome: Comparison) -> Comparison:
    return Comparison(outcome.relation, f"{outcome.reason}, with the bare number read in {unit}")


def _with_one_unit(reference: Amount, answer: Amount, outcome: Comparison, problem: Context) -> Comparison:
    measured, bare = (reference, answer) if reference.unit.measures else (answer, reference)
    measure = measured.unit.measures[0]
    if outcome.relation == "equal":
        if bare is reference and problem.given and _asks_for_another(measured.unit, problem):
            return undecided(f"the numbers agree, but the problem does not speak of {measured.unit.text}")
        return _read_in(measured.unit.text, outcome)
    if measure == DEGREE and any(node.op == "degrees" or node.text == "pi" for node in walk(bare.tree)):
        pair = (RADIAN, DEGREE) if bare is reference else (DEGREE, RADIAN)
        if _converted(reference, answer, pair, ONE, problem).relation == "equal":
            return equal("the angles are the same, in degrees and in radians")
    for other in problem.measures:
        pair = (other, measure) if bare is reference else (measure, other)
        if other != measure and _converted(reference, answer, pair, ONE, problem).relation == "equal":
            return undecided("the bare number matches only in another unit that the problem mentions")
    return outcome


def _asks_for_another(unit: Unit, problem: Context) -> bool:
    """Whether the problem has a like unit, such as grams, and not this one, such as kilograms."""
    if any(measure in problem.measures or not measure.powers for measure in unit.measures):
        return False
    powers = unit.measures[0].powers
    kin = {"second", "minute", "hour", "day", "week", "month", "year"}
    return any(
        other.powers == powers or (len(powers) == len(other.powers) == 1 and {powers[0][0], other.powers[0][0]} <= kin)
        for other in problem.measures
    )
