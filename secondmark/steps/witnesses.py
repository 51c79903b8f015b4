"""Finds real numbers that satisfy several equations at once, so that a further line can be tried on them.

This is how lines are followed where polynomial division cannot: with roots, sines and π, or under side conditions.
"""

import math
import operator
import random
from collections.abc import Callable, Iterator, Sequence

from secondmark.maths.evaluation import is_real
from secondmark.maths.tree import Node, variables, walk
from secondmark.steps.equation import Equation
from secondmark.steps.sides import TRIGONOMETRY, places, value_of

Point = dict[str, float]
_Function = Callable[[Point], float]
_Sides = tuple[_Function, _Function]

_MAX_NAMES = 6
_MAX_NODES = 400
_ROUNDS = 25
_STARTS = ((0.2, 0.9), (1.1, 3), (-3, 3), (4, 30), (-0.9, 0.9), (-9, -1), (0.1, 1.5), (-9, 9))
"""The ranges in which searches begin. Positive ones come first, since lengths and counts are."""

_OPERATIONS: dict[str, Callable[..., float]] = {
    "add": lambda *terms: sum(terms),
    "mul": lambda *factors: math.prod(factors),
    "neg": operator.neg,
    "div": operator.truediv,
    "pow": math.pow,
    "abs": abs,
    "root": lambda value, index: math.pow(value, 1 / index),
    "ln": math.log,
    "log": math.log,
    "lg": math.log10,
    "cot": lambda angle: 1 / math.tan(angle),
    "sec": lambda angle: 1 / math.cos(angle),
    "csc": lambda angle: 1 / math.sin(angle),
    **{name: getattr(math, name) for name in ("sqrt", "exp", "sin", "cos", "tan")},
}


class _Unsuited(Exception):
    """The expression is not a real function with one reading."""


def are_at_odds(old: Equation, new: Equation) -> bool:
    """Whether neither holds where the other does, so that no root was merely dropped or gained."""
    return bool(refutes([old], new) and refutes([new], old, is_exact=True))


def refutes(premises: Sequence[Equation], claim: Equation, *, is_exact: bool = False) -> bool | None:
    """Whether the claim fails at every point found where the premises hold. None if too few were found."""
    equations = [claim, *premises]
    names = sorted({name for each in equations for name in each.names})
    if len(names) > _MAX_NAMES or sum(each.size for each in equations) > _MAX_NODES:
        return None
    try:
        (left, right), *system = [(_compiled(each.left.tree), _compiled(each.right.tree)) for each in equations]
    except _Unsuited:
        return None
    may_be_rounded = any(side.literal or any(map(places, side.nodes)) for side in (claim.left, claim.right))
    uses_pi = any(node.text == "pi" for each in premises for node in each.left.nodes + each.right.nodes)
    tolerance = 0.03 if may_be_rounded and not is_exact else 0.002 if uses_pi else 1e-5  # π may be taken as 22/7
    failures = 0
    for point in _witnesses(system, names):
        try:
            one, other = left(point), right(point)
        except (ArithmeticError, ValueError):
            continue
        if math.isclose(one, other, rel_tol=tolerance, abs_tol=1e-4):
            return False
        failures += 1
    return True if failures > 2 else None


def _compiled(node: Node) -> _Function:
    """A function of floats: a search takes thousands of values, and exact ones are far too slow."""
    if node.op == "symbol":
        return operator.itemgetter(node.text)
    if not variables(node):
        value = value_of(node)
        if value is None or not is_real(value) or abs(value) > 1e12 or _has_two_readings(node):
            raise _Unsuited
        constant = float(value)
        return lambda _: constant
    operation = _OPERATIONS.get(node.text if node.op == "call" else node.op)
    if operation is None or _is_bare_log(node):
        raise _Unsuited
    args = [*map(_compiled, node.args)]
    return lambda point: operation(*[arg(point) for arg in args])


def _is_bare_log(node: Node) -> bool:
    return node.text == "log" and len(node.args) == 1


def _has_two_readings(node: Node) -> bool:
    """An angle may be in degrees or radians, a logarithm common or natural, and a percent sign a label."""
    if node.op == "call" and node.text in TRIGONOMETRY:
        return not any(part.op == "degrees" or part.text == "pi" for part in walk(node))
    is_an_angle = node.op == "call" and node.text[1:] in TRIGONOMETRY
    return (
        is_an_angle or node.op in ("degrees", "scaled") or _is_bare_log(node) or any(map(_has_two_readings, node.args))
    )


def _witnesses(system: list[_Sides], names: list[str]) -> Iterator[Point]:
    draw = random.Random(0)
    for low, high in _STARTS:
        point = {name: draw.uniform(low, high) for name in names}
        try:
            if any(_improve(system, point) for _ in range(_ROUNDS)) and max(map(abs, point.values())) < 1e6:
                yield point
        except (ArithmeticError, ValueError):
            continue


def _improve(system: list[_Sides], point: Point) -> bool:
    """Whether the point satisfies the system. If not, it is moved by the shortest step of Newton's method."""
    values = [(left(point), right(point)) for left, right in system]
    if all(math.isclose(one, other, rel_tol=1e-11, abs_tol=1e-11) for one, other in values):
        return True
    nudges = {name: 1e-7 * (1 + abs(value)) for name, value in point.items()}
    nearby = [(point | {name: point[name] + nudge}, nudge) for name, nudge in nudges.items()]
    moves: list[tuple[list[float], float]] = []
    for (left, right), (one, other) in zip(system, values, strict=True):
        gap = one - other
        slope = [(left(near) - right(near) - gap) / nudge for near, nudge in nearby]
        steepness = math.hypot(*slope)
        for direction, distance in moves:
            shared = sum(map(operator.mul, slope, direction))
            slope = [part - shared * along for part, along in zip(slope, direction, strict=True)]
            gap += shared * distance
        # An equation that only repeats the earlier ones has no slope left.
        if (length := math.hypot(*slope)) > 1e-4 * steepness:
            moves.append(([part / length for part in slope], -gap / length))
    for direction, distance in moves:
        for name, along in zip(nudges, direction, strict=True):
            point[name] += along * distance
    return False
