"""Checks arithmetic on points, vectors and matrices: sums, multiples, products, lengths and determinants."""

import re
from functools import reduce

from secondmark.maths.evaluation import Value, context, evaluate, inexact, spend
from secondmark.maths.tree import Node, walk
from secondmark.steps.assertions import Assertion, StepCheck
from secondmark.steps.clauses import Phrase
from secondmark.steps.expressions import Side, places, shown, tree_of
from secondmark.steps.history import History
from secondmark.steps.working import BASES

_PAIR_AS_DIVISOR = re.compile(r"gc[df]|common (?:divisor|factor)|公[因约]数|互质")
_MAX_SIZE = 4


def read_arrays(phrases: list[Phrase]) -> tuple[Side, Side] | None:
    """Two sides, if the first has an array in it."""
    if not any(piece.text in (",", "⟦") for piece in phrases[0].pieces):
        return None
    sides = [
        Side(phrase.pieces, phrase.pieces, tree, [*walk(tree)], frozenset(), [], phrase.whole)
        for phrase in phrases
        if phrase.pieces and (tree := tree_of(phrase.pieces))
    ]
    return (sides[0], sides[1]) if len(sides) == 2 and any(map(_is_array, sides[0].nodes)) else None


def check_arrays(said: Assertion, _: History) -> StepCheck | None:
    nodes, working = said.nodes, said.working
    # Arrays of plain numbers are being named or row-reduced, not worked out.
    is_worked = any(node.op not in ("number", "neg", "brackets", "matrix", "list") for node in said.left.nodes)
    has_function = any(node.op == "call" and len(node.text) == 1 for node in nodes)
    if said.sign != "=" or said.chain.modulus or has_function or not is_worked:
        return None
    try:
        written = _matrix(said.right.tree, crossing=False)
        value = _matrix(said.left.tree, crossing=(written.rows, written.cols) == (3, 1))
        wrong = [(a, b) for a, b, gap in zip(value, written, value - written, strict=True) if abs(gap) > 1e-20]
    except (ValueError, ArithmeticError):
        return None
    if written.rows * written.cols == 1 and any(node.op == "brackets" and len(node.args) == 2 for node in nodes):
        return None  # `(1 - 0,2) × (1 + 0,25) = 1` has decimal commas
    if not wrong:
        return said.confirmed()
    (one, other), decimals = wrong[0], max(map(places, nodes))
    may_be_rounded = decimals > 1 or (decimals and abs(one - other) < 0.1)
    if may_be_rounded or any(node.op in ("degrees", "scaled") for node in nodes):
        return None
    if working.moduli or working.mentions(BASES) or working.mentions(_PAIR_AS_DIVISOR):
        return None
    return said.faulted(f"is false: {shown(one).removesuffix('.0')} is written as {shown(other).removesuffix('.0')}")


def _is_array(node: Node) -> bool:
    return node.op in ("matrix", "brackets")


def _matrix(node: Node, crossing: bool) -> Value:
    """A number has one entry, and a point is a column. Raises `ValueError` where the shapes do not fit."""
    mp = context()
    spend(100)
    if not any(map(_is_array, walk(node))):
        return mp.matrix([inexact(evaluate(node))])
    if _is_array(node):
        rows = [row.args if node.op == "matrix" else (row,) for row in node.args]
        if len({*map(len, rows)}) == 1 and 1 < max(len(rows), len(rows[0])) <= _MAX_SIZE and node.text in ("", "()"):
            return mp.matrix([[inexact(evaluate(cell)) for cell in row] for row in rows])
        raise ValueError("it is not a small array")
    first, *rest = parts = [_matrix(arg, crossing) for arg in node.args]
    # Brackets that would order the products of three vectors leave no node.
    if node.op == "mul" and sum(part.rows > 1 == part.cols for part in parts) <= 2:
        return reduce(lambda one, other: _product(one, other, crossing), parts)
    if node.op in ("add", "neg"):
        return sum(rest, first) if rest else -first
    if node.op == "div" and rest[0].rows == rest[0].cols == 1:
        return first / rest[0][0]
    if node.op == "call" and node.text == "abs" and first.cols in (1, first.rows):
        return mp.matrix([mp.norm(first) if first.cols == 1 else mp.det(first)])
    raise ValueError("it is not an operation on arrays")


def _product(left: Value, right: Value, crossing: bool) -> Value:
    """The grammar has one sign for times: `crossing` makes it the cross product."""
    for scalar, other in ((left, right), (right, left)):
        if scalar.rows == scalar.cols == 1:
            return other * scalar[0]
    if left.cols > 1 or right.cols > 1:
        return left * right
    if crossing and left.rows == right.rows == 3:
        return context().matrix([left[i] * right[j] - left[j] * right[i] for i, j in ((1, 2), (2, 0), (0, 1))])
    return left.T * right
