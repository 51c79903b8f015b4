"""Works backwards through an expression, to what each of its numerals would have to be for a given value."""

import math
from collections.abc import Iterator
from fractions import Fraction

from secondmark.maths.evaluation import Value, spend
from secondmark.maths.tree import Node
from secondmark.steps.expressions import real, value_of

Point = dict[str, Value]


def needed(tree: Node, target: Fraction, point: Point) -> Iterator[tuple[Node, Fraction]]:
    """Each numeral, with the value that it would need for the tree to come to the target."""
    spend(10)
    if tree.op == "number":
        yield tree, target
        return
    values = [value for arg in tree.args if (value := real(value_of(arg, point))) is not None]
    if len(values) == len(tree.args):
        for place, arg in enumerate(tree.args):
            if (value := _undone(tree, values, place, target)) is not None:
                yield from needed(arg, value, point)


def _undone(tree: Node, values: list[Fraction], place: int, target: Fraction) -> Fraction | None:
    """What the argument at this place must be worth for the operation to give the target."""
    others = values[:place] + values[place + 1 :]
    try:
        match tree.op, place:
            case ("add", _):
                return target - sum(others)
            case ("neg", _):
                return -target
            case ("mul", _):
                return target / math.prod(others)
            case ("div", 0):
                return target * values[1]
            case ("div", 1):
                return values[0] / target
            case ("scaled", _) if tree.value:
                return target / tree.value
            case ("mixed", 0):
                return target - values[1] / values[2]
            case ("mixed", 1):
                return (target - values[0]) * values[2]
            case ("call", 0) if tree.text == "sqrt":
                return target**2
            case ("pow", 0) if values[1] == 2:
                return Fraction(math.sqrt(target)).limit_denominator(10**6)
            case ("pow", 1):
                return Fraction(math.log(target, values[0])).limit_denominator(10**6)
    except (ArithmeticError, ValueError):
        return None
    return None
