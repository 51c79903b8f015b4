"""Checks arithmetic on points, vectors and matrices: sums, multiples, products, lengths and determinants."""

import re
from functools import reduce
from itertools import chain as flattened

from secondmark.maths.evaluation import add, same_value
from secondmark.maths.tree import Node, minus, number, walk
from secondmark.steps.assertions import Assertion, StepCheck
from secondmark.steps.clauses import Phrase
from secondmark.steps.expressions import Side, places, shown, tree_of, value_of
from secondmark.steps.history import History
from secondmark.steps.working import BASES

Rows = list[list[Node]]
"""A number is one row of one entry, and a point is a column."""

_PAIR_AS_DIVISOR = re.compile(r"gc[df]|common (?:divisor|factor)|公[因约]数|互质")
_MAX_SIZE = 4
_MAX_FACTORS = 4
_MAX_NODES = 200


class _Unsuited(Exception):
    """The shapes do not fit, or the operation is not one on arrays."""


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
    has_function = any(node.op == "call" and len(node.text) == 1 for node in nodes)
    if said.sign != "=" or said.chain.modulus or len(nodes) > _MAX_NODES or has_function:
        return None
    try:
        others = _rows(said.right.tree, crossing=False)
        ones = _rows(said.left.tree, crossing=_shape(others) == (3, 1))
    except _Unsuited:
        return None
    # `(1 - 0,2) × (1 + 0,25) = 1` has decimal commas.
    has_pair = any(node.op == "brackets" and len(node.args) == 2 for node in nodes)
    if _shape(ones) != _shape(others) or (has_pair and _shape(ones) == (1, 1)):
        return None
    # Entries that are plain numbers on both sides are being named or row-reduced, not worked out.
    pairs = [
        (value_of(one), value_of(other))
        for one, other in zip(flattened(*ones), flattened(*others), strict=True)
        if sum(node.op != "neg" for node in walk(one)) > 1
    ]
    if not pairs or any(None in pair for pair in pairs):
        return None
    wrong = next((pair for pair in pairs if not same_value(*pair)), None)
    if not wrong:
        return said.confirmed()
    is_doubtful = working.moduli or any(places(node) > 1 or node.op in ("degrees", "scaled") for node in nodes)
    is_doubtful = is_doubtful or (any(map(places, nodes)) and abs(add(wrong[0], -wrong[1])) < 0.1)
    if is_doubtful or _PAIR_AS_DIVISOR.search(working.text) or working.mentions(BASES):
        return None
    return said.faulted(f"is false: {shown(wrong[0])} is written as {shown(wrong[1])}")


def _shape(rows: Rows) -> tuple[int, int]:
    return len(rows), len(rows[0])


def _is_array(node: Node) -> bool:
    return node.op in ("matrix", "brackets")


def _rows(node: Node, crossing: bool) -> Rows:
    """The entries as expressions. The grammar has one sign for times: `crossing` makes it the cross product."""
    if not any(map(_is_array, walk(node))):
        return [[node]]
    if _is_array(node):
        rows = [[*row.args] if node.op == "matrix" else [row] for row in node.args]
        is_even = len({*map(len, rows)}) == 1 and 1 < max(_shape(rows)) <= _MAX_SIZE
        if not is_even or node.text not in ("", "()"):
            raise _Unsuited
        return rows
    first, *rest = parts = [_rows(arg, crossing) for arg in node.args]
    if node.op == "mul" and len(parts) <= _MAX_FACTORS:
        if sum(_shape(part)[0] > 1 == _shape(part)[1] for part in parts) > 2:
            raise _Unsuited  # brackets that would order the products leave no node
        return reduce(lambda one, other: _product(one, other, crossing), parts)
    if node.op == "add" and len({*map(_shape, parts)}) == 1:
        return [[Node("add", cells) for cells in zip(*rows, strict=True)] for rows in zip(*parts, strict=True)]
    if node.op == "neg" or (node.op == "div" and _shape(rest[0]) == (1, 1)):
        return [[node._replace(args=(cell, *(part[0][0] for part in rest))) for cell in row] for row in first]
    if node.op == "call" and node.text == "abs" and len(first[0]) == 1:
        return [[Node("call", (_dot(*[[Node("call", (row[0],), "abs") for row in first]] * 2),), "sqrt")]]
    if node.op == "call" and node.text == "abs" and len(first) == len(first[0]):
        return [[_determinant(first)]]
    raise _Unsuited


def _dot(one: list[Node], other: list[Node]) -> Node:
    return Node("add", tuple(Node("mul", pair) for pair in zip(one, other, strict=True)))


def _product(left: Rows, right: Rows, crossing: bool) -> Rows:
    for scalar, rows in ((left, right), (right, left)):
        if _shape(scalar) == (1, 1):
            return [[Node("mul", (scalar[0][0], cell)) for cell in row] for row in rows]
    if len(left[0]) == len(right):
        return [[_dot(row, [*column]) for column in zip(*right, strict=True)] for row in left]
    if _shape(left) != _shape(right) or len(left[0]) > 1:
        raise _Unsuited
    one, other = [*flattened(*left)], [*flattened(*right)]
    if crossing and len(one) == 3:
        return [[_determinant([[one[i], one[j]], [other[i], other[j]]])] for i, j in ((1, 2), (2, 0), (0, 1))]
    return [[_dot(one, other)]]


def _determinant(rows: Rows) -> Node:
    total = number(not rows)
    for place, cell in enumerate(rows[0] if rows else ()):
        term = Node("mul", (cell, _determinant([row[:place] + row[place + 1 :] for row in rows[1:]])))
        total = minus(total, term) if place % 2 else Node("add", (total, term))
    return total
