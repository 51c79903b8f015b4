"""Whether a sum that is false in base ten holds with its numerals read in another base."""

from fractions import Fraction

from secondmark.maths.tree import Node
from secondmark.steps.sides import Side, value_of


def holds_in_another_base(left: Side, right: Side) -> bool:
    """Either side, or both, may be in it: `101 + 11 = 1000`, `4 + 3 = 12`."""
    numerals = [node.text for side in (left, right) for node in side.nodes if node.op == "number"]
    if len(numerals) > 40 or not all(text.replace("_", "").isdigit() and len(text) < 40 for text in numerals):
        return True
    for base in range(2, 17):
        ones, others = ({side.value, value_of(_in_base(side.tree, base))} for side in (left, right))
        if ones & others or any(_is_a_column(one, other, base) for one in ones for other in others):
            return True
    return False


def _is_a_column(total: object, digit: object, base: int) -> bool:
    """One digit of a column sum, with the carry or the borrowing left unsaid."""
    return type(total) is type(digit) is Fraction and 0 <= digit < base and (total - digit) % base == 0


def _in_base(node: Node, base: int) -> Node:
    if node.op == "number" and node.text.isdigit() and int(max(node.text)) < base:
        return node._replace(value=Fraction(int(node.text, base)))
    return node._replace(args=tuple(_in_base(arg, base) for arg in node.args))
