"""Judges a relation between two numbers: an equality, an order, a congruence or a division with a remainder."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from secondmark.maths.evaluation import Value, inexact, is_real, same_value
from secondmark.maths.tree import Node, branches, minus, number
from secondmark.steps.bases import holds_in_another_base
from secondmark.steps.chains import Chain, Finding, Verdict
from secondmark.steps.excuses import is_excused, is_not_a_claim
from secondmark.steps.measures import measures_in
from secondmark.steps.setting import Setting
from secondmark.steps.sides import Side, places, quoted, real, shown, value_of
from secondmark.steps.slips import is_slip_of_the_pen

ORDER: dict[str, Callable[[Value, int], bool]] = {
    "<": operator.lt,
    ">": operator.gt,
    "≤": operator.le,
    "≥": operator.ge,
}


def judge(chain: Chain, place: int, left: Side, right: Side, setting: Setting) -> Finding | None:
    """The finding on the relation at `place`, if both of its sides are numbers."""
    if left.value is None or right.value is None:
        return _judge_both_signs(chain, place, left, right, setting) if left.has("pm") and right.has("pm") else None
    relation, ending = chain.relations[place], ""
    verdict: Verdict = None
    if remainder := chain.phrases[place + 1].remainder:
        verdict, ending = _division(left, right, remainder), f" remainder {remainder}"
    elif chain.modulus:
        verdict, ending = _congruence(chain, relation, left, right), f" (mod {chain.modulus})"
    elif relation in ORDER:
        verdict = _order(relation, left, right)
    elif relation == "≠":
        verdict = None if same_value(left.value, right.value) else True
    elif relation != "≡" and not same_value(left.value, right.value):
        verdict = _unequal(chain, place, left, right, setting)
    elif relation != "≡" and left.tree != right.tree:
        verdict = True
    if verdict is None:
        return None
    step, quote = chain.steps[place + 1], f"“{left} {relation} {right}{ending}”"
    if verdict is True:
        return Finding(step, True, f"{quote} holds")
    if not setting.may_accuse(chain, left, right):
        return None
    result = right.literal.text if right.literal else ""
    is_built_on = any(side and side.value == right.value for side in chain.sides[place + 2 :])
    may_be_miswritten = relation == "=" and not chain.modulus and not is_built_on
    if may_be_miswritten and is_slip_of_the_pen(_gap(left, right, remainder), result, setting):
        return None
    bases_are_marked = all("_" in node.text for node in left.nodes + right.nodes if node.op == "number")
    if setting.has_bases and not bases_are_marked and (relation in ORDER or holds_in_another_base(left, right)):
        return None
    return Finding(step, False, f"{quote} is false: {verdict}")


def _gap(left: Side, right: Side, remainder: str) -> Node:
    """An expression that is zero if the equality holds."""
    if not remainder:
        return minus(left.tree, right.tree)
    return minus(minus(left.tree, right.tree), Node("div", (number(int(remainder)), left.tree.args[1])))


def _judge_both_signs(chain: Chain, place: int, left: Side, right: Side, setting: Setting) -> Finding | None:
    """`(4 ± 6)/2 = 2 ± 3`: each value on the right must be one of those on the left."""
    ones, others = ([value_of(tree) for each in side.readings for tree in branches(each)] for side in (left, right))
    if chain.relations[place] != "=" or None in ones + others or sum(node.op == "pm" for node in left.nodes) > 1:
        return None
    step, quote = chain.steps[place + 1], f"“{left} = {right}”"
    if sum(any(same_value(one, other) for one in ones) for other in others) > 1:
        return Finding(step, True, f"{quote} holds")
    if any(map(places, right.nodes)) or not setting.may_accuse(chain, left, right):
        return None
    return Finding(step, False, f"{quote} is false: {left} comes to {shown(ones[0])} or {shown(ones[1])}")


def _comes_to(left: Side, right: Side) -> str:
    worked = [side for side in (left, right) if not side.literal or side.has_percent] or [left, right]
    return " and ".join(f"{quoted(side.maths)} comes to {shown(side.value)}" for side in worked)


def _is_whole(value: Value) -> bool:
    return type(value) is Fraction and value.denominator == 1 and abs(value) < 10**100


def _division(left: Side, right: Side, digits: str) -> Verdict:
    if left.tree.op != "div" or not digits.isdigit() or len(digits) > 30:
        return None
    dividend, divisor = map(value_of, left.tree.args)
    if not all(_is_whole(value) and value >= 0 for value in (dividend, divisor, right.value)):
        return None
    if right.value * divisor + int(digits) == dividend:
        return True if int(digits) < divisor else None
    return None if left.labels else f"{left} is {dividend // divisor} remainder {dividend % divisor}"


def _congruence(chain: Chain, relation: str, left: Side, right: Side) -> Verdict:
    modulus = int(chain.modulus) if chain.modulus.isdigit() and len(chain.modulus) < 30 else 0
    values = left.value, right.value
    if relation not in "=≡" or modulus < 2 or not all(type(v) is Fraction and v.denominator == 1 for v in values):
        return None
    if (left.value - right.value) % modulus == 0:
        return True
    moduli = {statement.modulus for statement in chain.statements} - {""}
    return f"{left} leaves {left.value % modulus} on division by {modulus}" if len(moduli) == 1 else None


def _pairs(left: Side, right: Side) -> list[tuple[Value, Value]]:
    """The two sides' values, on each reading."""
    ones, others = ([*map(value_of, side.readings)] for side in (left, right))
    return [(one, other) for one in ones for other in others if one is not None and other is not None]


def _order(relation: str, left: Side, right: Side) -> Verdict:
    pairs = _pairs(left, right)
    if left.labels != right.labels or measures_in(" ".join(right.unit)) or left.has("ratio") or right.has("ratio"):
        return None
    for one, other in pairs:
        if not is_real(one) or not is_real(other):
            return None
        difference = one - other if type(one) is type(other) else inexact(one) - inexact(other)
        if ORDER[relation](0 if same_value(one, other) else difference, 0):
            return True
    if not (left.literal and right.literal):
        return _comes_to(left, right)
    return None if left.value == right.value else f"{left} is {'less' if relation in '>≥' else 'more'} than {right}"


def _unequal(chain: Chain, place: int, left: Side, right: Side, setting: Setting) -> Verdict:
    pairs = _pairs(left, right)
    if any(same_value(one, other) for one, other in pairs):
        return True
    for one, other in pairs:
        value, written, unit = real(one), real(other), right.last_place
        if value and written and right.literal and right.has("degrees") and same_value(other, right.value):
            # An angle is rounded in degrees, though its value is held in radians.
            if abs(value - written) < math.radians(10 ** -places(right.literal)):
                return None
            if not any(map(places, left.nodes)) and not right.is_estimate:
                continue
        if value is None or written is None:
            if is_real(one) and is_real(other):
                return None
        elif is_excused(value, written, left, right, setting):
            setting.rounded.add(written)
            is_cut_short = unit and 0 <= abs(value) - abs(written) < unit
            return True if unit and (abs(value - written) <= unit / 2 or is_cut_short) else None
    return None if is_not_a_claim(chain, place, left, right) else _comes_to(left, right)
