"""Judges a relation between two numbers, allowing for every sound way in which people bend the equals sign."""

import math
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction

from secondmark.answers.evaluation import Value, inexact, is_real, same_value
from secondmark.answers.steps.chains import Chain, Finding
from secondmark.answers.steps.measures import factors, measures_in, singular
from secondmark.answers.steps.setting import Setting
from secondmark.answers.steps.sides import Side, quoted, value_of
from secondmark.answers.steps.wording import CHANGES_WHAT_PRECEDES
from secondmark.answers.tree import Node, walk

ORDER: dict[str, Callable[[Value, Value], bool]] = {
    "<": operator.lt,
    ">": operator.gt,
    "≤": operator.le,
    "≥": operator.ge,
}
_ESTIMATE = Fraction(1, 20)
"""How far, as a share of the value, a decimal after ≈ may be out."""


def shown(value: Value) -> str:
    if type(value) is not Fraction:
        return str(value.context.nstr(value, 8)).replace("j", "i")
    if max(abs(value.numerator), value.denominator) > 10**30:
        return shown(inexact(value))
    if value.denominator == 1:
        return str(value)
    if 10**8 % value.denominator == 0:
        return f"{float(value):.8f}".rstrip("0")
    return f"{value} (about {float(value):.6g})"


def real(value: Value | None) -> Fraction | None:
    """The value as a rational, to a float's precision where it is irrational."""
    if value is None or type(value) is Fraction:
        return value
    return Fraction(float(value)) if is_real(value) and 1e-300 < abs(value) < 1e300 else None


def places(node: Node) -> int:
    return len(node.text.partition(".")[2]) if node.op == "number" and node.text.replace(".", "").isdigit() else 0


def last_place(side: Side) -> Fraction | None:
    """What one in the last written decimal place is worth, where the side is a decimal or is scaled from one."""
    decimals = [node for node in side.nodes if places(node)]
    value = real(side.value)
    if side.literal and value is not None and side.literal.value and (decimals or side.has("scaled")):
        return abs(value / side.literal.value) / 10 ** places(side.literal)
    if side.literal:
        return Fraction(1, 10 ** places(side.literal)) if decimals else None
    is_scientific = side.tree.op == "mul" and len(side.tree.args) == 2 and decimals == [side.tree.args[0]]
    if is_scientific and value and decimals[0].value and side.tree.args[1].op in ("pow", "constant"):
        return abs(value / decimals[0].value) / 10 ** places(decimals[0])
    return None


def drift(*sides: Side) -> Fraction:
    """The share by which values may be out because a side holds a number that was rounded earlier."""
    total = Fraction(0)
    for side in sides:
        for node in side.nodes if not side.literal else ():
            if node.value and places(node) > 1 and not node.text.endswith(("5", "0")):
                total += Fraction(1, 10 ** places(node)) / node.value
            elif node.op == "constant" and node.text == "pi":
                total += Fraction(1, 1000)  # 3.14 or 22/7
    return min(total, Fraction(1, 25))


def judge(chain: Chain, place: int, left: Side, right: Side, setting: Setting) -> Finding | None:
    """The finding on the relation at `place`, both of whose sides are numbers."""
    relation, step = chain.relations[place], chain.steps[place + 1]
    one, other = left.value, right.value
    if one is None or other is None:
        return None
    quote = f"“{left} {relation} {right}”"
    statement = next(each for each in chain.statements if any(p is chain.phrases[place + 1] for p in each.phrases))
    if statement.remainder and statement.phrases[-1] is chain.phrases[place + 1]:
        verdict = _division(left, right, statement.remainder.text)
        quote = f"“{left} {relation} {right} remainder {statement.remainder.text}”"
    elif modulus := next((each.modulus for each in reversed(chain.statements) if each.modulus), None):
        verdict = _congruence(relation, left, right, modulus.text, len(chain.statements) == 1)
        quote = f"“{left} {relation} {right} (mod {modulus.text})”"
    elif relation in ORDER:
        verdict = _order(relation, left, right)
    elif relation == "≠" or relation == "≡":
        verdict = True if relation == "≠" and not same_value(one, other) else None
    elif same_value(one, other):
        verdict = True if not (left.literal and right.literal) else None
    else:
        verdict = _unequal(chain, place, left, right, setting)
    if verdict is True:
        return Finding(step, True, f"{quote} holds")
    if verdict is None or not (left.whole and right.whole) or chain.disowned or setting.has_own_arithmetic:
        return None
    return Finding(step, False, f"{quote} is false: {verdict}")


Verdict = bool | str | None
"""True if it holds, what it really comes to if it is false, None if that cannot be told."""


def _comes_to(left: Side, right: Side) -> str:
    worked = [side for side in (left, right) if not side.literal] or [left, right]
    return " and ".join(f"{quoted(side.maths)} comes to {shown(side.value)}" for side in worked)


def _division(left: Side, right: Side, digits: str) -> Verdict:
    if left.tree.op != "div" or not digits.isdigit():
        return None
    dividend, divisor = (real(value_of(arg)) for arg in left.tree.args)
    quotient, rest = real(right.value), int(digits)
    if dividend is None or not divisor or quotient is None or quotient.denominator != 1 or min(dividend, divisor) < 0:
        return None
    if quotient * divisor + rest == dividend:
        return True if rest < divisor else None
    if left.labels or dividend.denominator != 1 or divisor.denominator != 1:
        return None
    return f"{left} is {dividend // divisor} remainder {dividend % divisor}"


def _congruence(relation: str, left: Side, right: Side, digits: str, one_line: bool) -> Verdict:
    one, other = left.value, right.value
    if relation not in "=≡" or not digits.isdigit() or int(digits) < 2:
        return None
    if not all(type(value) is Fraction and value.denominator == 1 for value in (one, other)):
        return None
    modulus = int(digits)
    if (one - other) % modulus == 0:
        return True
    return f"{left} leaves {one % modulus} on division by {modulus}" if one_line else None


def _order(relation: str, left: Side, right: Side) -> Verdict:
    if left.labels != right.labels or measures_in(" ".join(right.unit)):
        return None
    for one, other in _pairs(left, right):
        if is_real(one) and is_real(other):
            exact = type(one) is type(other) is Fraction
            difference = 0 if same_value(one, other) else one - other if exact else inexact(one) - inexact(other)
            if ORDER[relation](difference, 0):
                return True
    if not (is_real(left.value) and is_real(right.value)) or left.has("ratio") or right.has("ratio"):
        return None
    if left.literal and right.literal:
        return None if left.value == right.value else f"{left} is {'less' if relation in '>≥' else 'more'} than {right}"
    return _comes_to(left, right)


def _pairs(left: Side, right: Side) -> Iterator[tuple[Value, Value]]:
    others = [value for value in map(value_of, right.readings) if value is not None]
    for one in map(value_of, left.readings):
        if one is not None:
            yield from ((one, other) for other in others)


def rounds_to(value: Fraction, written: Fraction, unit: Fraction | None) -> bool:
    """Whether a decimal, whose last place is worth `unit`, is the value rounded or cut short."""
    return unit is not None and (
        abs(value - written) <= unit / 2 or 0 <= (value - written) * (-1 if value < 0 else 1) < unit
    )


def _unequal(chain: Chain, place: int, left: Side, right: Side, setting: Setting) -> Verdict:
    pairs = [*_pairs(left, right)]
    if any(same_value(one, other) for one, other in pairs):
        return True
    for one, other in pairs:
        value, written = real(one), real(other)
        if value is None or written is None:
            if is_real(one) and is_real(other):
                return None
            continue
        if rounds_to(value, written, last_place(right)):
            return True
        if is_excused(value, written, left, right, setting, loosely=chain.relations[place] == "≈"):
            return None
    if left.literal and (right.literal or (place == 0 and chain.lead[-1:].isalpha() and not _is_typeset(left))):
        return None  # `2 = 24` changes units or reaches a contradiction; `tank 2 = 3 × 4` names a thing
    if _labels_may_convert(left, right) or _is_running(chain, place, left, right) or _is_not_division(left, right):
        return None
    return _comes_to(left, right)


def _is_typeset(side: Side) -> bool:
    return side.maths[0].typeset


def is_excused(value: Fraction, written: Fraction, left: Side, right: Side, setting: Setting, *, loosely: bool) -> bool:
    """Whether writing `right`, worth `written`, for `value` may be rounding, a percentage or a change of units."""
    unit = last_place(right)
    slack = abs(value) * (
        _ESTIMATE if loosely else drift(left, right) if _multiplies(left) or _multiplies(right) else 0
    )
    if loosely and unit is None and right.literal:
        return True  # an estimate
    if loosely and not right.literal:
        slack *= 5
    for scale in _scales(value, left, right, setting):
        scaled, gap = value * scale, abs(value * scale - written)
        if gap <= slack * scale or gap < (unit or 0) or gap < (last_place(left) or 0) * scale:
            return True
        if right.literal and unit is None and scaled.denominator != 1 and written:
            # Whole people, buses and tins; or a few significant figures.
            digits = right.literal.text
            if gap < 1 or gap <= min(Fraction(10 ** (len(digits) - len(digits.rstrip("0"))), 2), abs(scaled) / 100):
                return True
    if not written and abs(value) < 1 and left.tree.op == "div":
        return True
    difference = value - written
    if difference.denominator == 1 and any(difference % modulus == 0 for modulus in setting.moduli):
        return True
    return (
        left.tree.op == "add"
        and setting.has_clock
        and (difference % 12 == 0 or difference * 100 % 40 == 0 != difference % 1)
    )


def _multiplies(side: Side) -> bool:
    return any(node.op in ("mul", "div", "pow", "call") for node in side.nodes)


def _scales(value: Fraction, left: Side, right: Side, setting: Setting) -> Iterator[Fraction]:
    yield Fraction(1)
    left_percent, right_percent = (any(node.text == "%" for node in side.nodes) for side in (left, right))
    if right_percent and (left_percent or abs(value) >= 1 or any(node.value == 100 for node in left.nodes)):
        yield Fraction(1, 100)
    if not right_percent and abs(value) <= (10 if left.tree.op == "div" or left.literal else 1) and setting.has_percent:
        yield Fraction(100)
    if not right_percent and any(node.text == "%" and node.args[0].value == 100 for node in left.nodes):
        yield Fraction(100)
    if left_percent and left.tree.op == "add":
        bare = real(value_of(_without_percent(left.tree)))
        if bare and value:
            yield from (bare / value, bare / value / 100)
    named = measures_in(" ".join([*right.labels, *right.unit]))
    if named:
        yield from factors(setting.measures if setting.problem else None, named)
    elif not right.labels and not right.unit and not right.has("scaled"):
        yield from (factor for factor in factors(setting.measures, setting.measures) if _is_plain(factor))


def _is_plain(factor: Fraction) -> bool:
    return max(factor.numerator, factor.denominator) in (60, 100, 1000, 3600, 18)


def _without_percent(node: Node) -> Node:
    return node.args[0] if node.text == "%" else node._replace(args=tuple(map(_without_percent, node.args)))


def _labels_may_convert(left: Side, right: Side) -> bool:
    """Whether words in the sum may carry factors of their own, as in `2 cars + 3 bikes = 14 wheels`."""
    words = (left.labels | right.labels) - {"$"}
    if not words.isdisjoint(CHANGES_WHAT_PRECEDES) or any(word.startswith(("半", "折", "成", "倍")) for word in words):
        return True
    if not left.labels - {"$"} and (right.literal or not right.labels - {"$"}):
        return False
    if left.literal or not right.literal:
        return len(measures_in(" ".join(words))) > 1 or bool(left.literal) or left.labels != right.labels
    result = right.labels | {singular(word) for word in right.unit}
    if left.has("add"):
        named = [piece.text for piece in left.written if piece.kind == "label" and piece.text.isalpha()]
        if len(measures_in(" ".join([*left.labels, *result]))) > 1:
            return True
        common = [word for word in left.labels if sum(singular(each) == word for each in named) * 2 >= len(named)]
        return (
            len(left.labels) > 1
            and len(common) != 1
            or bool(result) == result.isdisjoint(common or left.labels)
            or not result
        )
    one, other = real(left.value), real(right.value)
    if not one or not other:
        return True
    ratio = max(one / other, other / one)
    return left.labels != result and (abs(ratio - round(ratio)) < ratio / 200 and ratio > Fraction(3, 2))


def _is_running(chain: Chain, place: int, left: Side, right: Side) -> bool:
    """Whether the result is carried straight into the next sum, as in `3/2 = 1.5 + 3 = 4.5`, or a part is done aside."""
    later = [side.value for side in chain.sides[place + 2 :] if side and side.value is not None]
    if any(same_value(left.value, value) for value in later):
        parts = (value_of(node) for node in left.nodes if node.args)
        return any(part is not None and same_value(part, right.value) for part in parts)
    if right.literal or _is_enclosed(right):
        return False
    carried = real(left.value)
    node = right.tree
    operands = [*node.args] if later and not _is_fraction(node) else []
    while node.args and (later or not _is_fraction(node)):
        if node.op in ("add", "mul"):
            operands += [node._replace(args=node.args[:size]) for size in range(2, len(node.args))]
        node = node.args[0]
        operands.append(node)
    for operand in operands:
        value = value_of(
            operand.args[0] if operand.op == "neg" and operand is not node and (carried or 0) > 0 else operand
        )
        if value is not None and same_value(value, left.value):
            return True
        if carried is not None and operand.op == "number" and operand.value is not None:
            near = abs(carried - operand.value) < Fraction(1, 10 ** places(operand))
            if near and (places(operand) or carried > 1):
                return True
    return False


def _is_fraction(node: Node) -> bool:
    return node.op == "mixed" or (node.op == "div" and node.text == "/")


def _is_enclosed(side: Side) -> bool:
    depth = 0
    for piece in side.maths[:-1]:
        depth += (piece.kind == "open") - (piece.kind == "close")
        if depth == 0:
            return False
    return True


def _is_not_division(left: Side, right: Side) -> bool:
    """A colon may be a clock's or a label's, so only `a : b = c : d` is held to its value."""
    ratios = [node for side in (left, right) for node in walk(side.tree) if node.op == "ratio"]
    if not ratios:
        return False
    if ratios != [left.tree, right.tree] or left.labels or right.labels:
        return True
    return all(len(node.args[1].text) == 2 and math.floor(node.args[0].value or 0) <= 24 for node in ratios)
