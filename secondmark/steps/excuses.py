"""The sound ways in which people write `=` between two numbers that are not equal."""

import re
from collections.abc import Iterator
from fractions import Fraction

from secondmark.maths.evaluation import same_value
from secondmark.maths.tree import Node
from secondmark.steps.chains import Chain
from secondmark.steps.measures import factors, measures_in, singular
from secondmark.steps.setting import Setting
from secondmark.steps.sides import Side, places, real, value_of
from secondmark.steps.wording import CHANGES_WHAT_PRECEDES

_ESTIMATE = Fraction(1, 20)
"""How far, as a share of the value, a decimal after ≈ may be out."""

_BEFORE_A_CLAIM = re.compile(r"\b(?:so|since|because|and|that|then|as|factori[sz]ation of)$")
_UNMARKED_FACTORS = (60, 100, 1000, 3600, 18)  # 18 is from 5/18, km/h to m/s


def is_excused(value: Fraction, written: Fraction, left: Side, right: Side, setting: Setting) -> bool:
    """Whether writing `right`, worth `written`, for `value` may be rounding, a percentage, other units or a clock."""
    if right.is_estimate and right.literal and right.last_place is None:
        return True
    share = setting.drift(left, right) if not right.is_estimate else _ESTIMATE if right.literal else 5 * _ESTIMATE
    for scale in _scales(value, left, right, setting):
        scaled = value * scale
        gap = abs(scaled - written)
        if gap <= share * abs(scaled) or gap < (left.last_place or 0) * scale:
            return True
        unit = right.last_place or 0
        if gap < unit and (gap <= unit / 2 or abs(written) < abs(scaled) or setting.is_story):
            return True  # rounded, cut short, or rounded up to be enough
        if scaled.denominator != 1 and _is_made_whole(scaled, gap, scale == 1, left, right, setting):
            return True
    difference = value - written
    if difference.denominator == 1 and any(difference % modulus == 0 for modulus in setting.moduli):
        return True
    if setting.in_degrees and difference % 360 == 0:
        return True
    on_a_clock = difference % 12 == 0 or (difference * 100 % 40 == 0 and difference.denominator > 1)
    return on_a_clock and left.tree.op == "add" and max(abs(value), written) < 48 and setting.has_clock


def _is_made_whole(value: Fraction, gap: Fraction, unscaled: bool, left: Side, right: Side, setting: Setting) -> bool:
    """Whole people, buses and tins, up or down; or a few significant figures. A bare sum is not to be rounded."""
    if not right.literal or right.last_place is not None or setting.task:
        return False
    is_a_root = any(node.text in ("sqrt", "root") for node in left.nodes)
    if is_a_root and right.maths[0].typeset and not setting.has_rounding:
        return False
    if unscaled and gap < 1 and (setting.problem or left.has("div")):
        return True
    digits = right.literal.text
    return gap <= min(Fraction(10 ** (len(digits) - len(digits.rstrip("0"))), 2), abs(value) / 50)


def _scales(value: Fraction, left: Side, right: Side, setting: Setting) -> Iterator[Fraction]:
    """What the value may have been multiplied by without a word."""
    yield Fraction(1)
    has_hundred = any(node.value == 100 for node in left.nodes)
    if right.has_percent:
        if left.has_percent or abs(value) >= 1 or has_hundred:
            yield Fraction(1, 100)
    elif (left.has_percent and has_hundred) or (
        abs(value) <= (10 if left.tree.op == "div" else 1) and setting.has_percent
    ):
        yield Fraction(100)
    if left.has_percent and left.tree.op == "add" and value and (bare := real(value_of(_without_percent(left.tree)))):
        yield from (bare / value, bare / value / 100)
    if named := measures_in(" ".join([*right.labels, *right.unit])):
        yield from factors(setting.measures if setting.problem else None, named)
    elif not right.labels and not right.unit and not right.has("scaled"):
        usual = factors(setting.measures, setting.measures)
        yield from (factor for factor in usual if max(factor.numerator, factor.denominator) in _UNMARKED_FACTORS)


def _without_percent(node: Node) -> Node:
    return node.args[0] if node.text == "%" else node._replace(args=tuple(map(_without_percent, node.args)))


def is_not_a_claim(chain: Chain, place: int, left: Side, right: Side) -> bool:
    """Whether the sign at `place` may say something other than that two numbers are equal."""
    if left.literal and right.literal:
        changes_base = "_" in left.literal.text and "_" in right.literal.text
        # `2 = 24` changes units, or reaches a contradiction.
        return not changes_base and not _is_a_conversion_to_percent(left, right)
    if left.literal and place == 0 and chain.lead[-1:].isalpha() and not left.maths[0].typeset:
        return not _BEFORE_A_CLAIM.search(chain.lead)  # `tank 2 = 3 × 4` names a thing
    return (
        _is_a_share(left, right)
        or _is_a_share(right, left)
        or _labels_may_convert(left, right)
        or _is_running(chain, place, left, right)
        or _is_not_division(left, right)
    )


def _is_a_conversion_to_percent(left: Side, right: Side) -> bool:
    """`0.3 = 3%`, and not `20% = 50`, which says what a share is worth."""
    plain, percent = (right, left) if left.has_percent else (left, right)
    if not percent.has_percent or plain.has_percent or plain.labels or plain.unit or not plain.literal:
        return False
    digits = [side.literal.text.replace(".", "").strip("0") for side in (plain, percent) if side.literal]
    return digits[0] == digits[1] and 0 < plain.value < 1


def _is_a_share(share: Side, amount: Side) -> bool:
    """`2/5 = 30` and `100% + 20% = 48` say what a share of the whole is worth."""
    is_amount = amount.literal or amount.unit or amount.tree.text == "÷" or any(map(places, amount.nodes))
    if not is_amount or amount.has_percent or (real(amount.value) or 0) <= 1:
        return False
    if share.tree.op == "div" and share.tree.text == "/" and len(share.nodes) == 3 and (real(share.value) or 1) < 1:
        return amount.tree.text != ".".join(part.text for part in share.tree.args)
    terms = [node for node in share.nodes if node.op == "number"]
    return share.tree.op == "add" and len(terms) == sum(node.text == "%" for node in share.nodes)


def _labels_may_convert(left: Side, right: Side) -> bool:
    """Whether words in the sum may carry factors of their own, as in `2 cars + 3 bikes = 14 wheels`."""
    words = (left.labels | right.labels) - {"$"}
    if not words.isdisjoint(CHANGES_WHAT_PRECEDES) or any(word.startswith(("半", "折", "成", "倍")) for word in words):
        return True
    if left.labels <= {"$"} and (right.literal or not words):
        return False
    if left.literal or not right.literal:
        return len(words) > 1 or left.labels != right.labels
    result = right.labels | {singular(word) for word in right.unit}
    if left.has("add"):
        several_measures = len(measures_in(" ".join(left.labels | result))) > 1
        return several_measures or not left.labels <= result
    one, other = real(left.value), real(right.value)
    if not one or not other:
        return True
    ratio = max(one / other, other / one)
    return not left.labels <= result and ratio > Fraction(3, 2) and abs(ratio - round(ratio)) < ratio / 200


def _is_running(chain: Chain, place: int, left: Side, right: Side) -> bool:
    """Whether the result is carried into the next sum, as in `3/2 = 1.5 + 3 = 4.5`, or was never lost.

    A chain that comes back to the right value has a part done aside in its middle, or a slip of the pen.
    """
    later = [side.value for side in chain.sides[place + 2 :] if side and side.value is not None]
    earlier = [side.value for side in chain.sides[:place] if side and side.value is not None]
    if any(same_value(left.value, value) for value in later) or any(
        same_value(right.value, value) for value in earlier
    ):
        return True
    if right.literal or _is_enclosed(right):
        return False
    if right.maths[0].typeset and (right.has("pow") or right.has("constant") or right.has("call")):
        return False
    node = right.tree
    if not later and (node.op == "mixed" or node.text == "/" or right.maths[0].typeset):
        return False
    operands = [*node.args] if later and node.op in ("add", "mul", "div") else []
    while node.op in ("add", "mul", "div", "pow", "scaled"):
        operands += [node._replace(args=node.args[:size]) for size in range(2, min(len(node.args), 9))]
        node = node.args[0]
        operands.append(node)
    is_a_sum = any(piece.kind == "operator" for piece in right.maths[1:]) or right.tree.op == "div"
    return is_a_sum and any(_carries(operand, left) for operand in operands)


def _carries(operand: Node, result: Side) -> bool:
    value, exact = real(value_of(operand)), real(result.value)
    if value is None or exact is None:
        return False
    if operand.op == "number" and (places(operand) or exact > 1):
        return abs(value - exact) < Fraction(1, 10 ** places(operand))
    return value == exact or (operand.op == "neg" and -value == exact)


def _is_enclosed(side: Side) -> bool:
    depth = 0
    for piece in side.maths[:-1]:
        depth += (piece.kind == "open") - (piece.kind == "close")
        if depth == 0:
            return False
    return True


def _is_not_division(left: Side, right: Side) -> bool:
    """A colon may be a clock's or a label's, so only `a:b = c:d`, and `12 : 4` with spaces, is held to its value."""
    ratios = [node for side in (left, right) for node in side.nodes if node.op == "ratio"]
    colons = [piece for side in (left, right) for piece in side.maths if piece.text == ":"]
    if all(piece.spaced for piece in colons):
        return False
    if ratios != [left.tree, right.tree] or left.labels or right.labels or left.has("add") or right.has("add"):
        return True
    return all(len(node.args[1].text) == 2 and (node.args[0].value or 0) <= 24 for node in ratios)
