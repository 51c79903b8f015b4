"""The shape of an answer: how it is written, apart from its value."""

from collections.abc import Callable, Hashable

from secondmark.answers.algebra_forms import is_expanded, is_fully_factorised
from secondmark.answers.kinds import Amount, Reading, Several, Statement
from secondmark.answers.number_forms import is_decimal, is_scientific
from secondmark.answers.reader import read
from secondmark.answers.terms import is_fraction, is_reduced, is_root
from secondmark.answers.written import has_remainder, trees_of
from secondmark.maths.evaluation import NoValue, TooMuchWork, bounded_work
from secondmark.maths.tree import Node, outline, unsigned, walk

_SHAPES: list[tuple[str, Callable[[Node], bool]]] = [
    ("fraction", is_fraction),
    ("mixed number", lambda tree: unsigned(tree).op == "mixed"),
    ("ratio", lambda tree: tree.op == "ratio"),
    ("collected terms", is_expanded),
    ("product of factors", lambda tree: tree.op != "add" and is_fully_factorised(tree)),
]
"""Those of maths that is as simple as it can be. The first that fits is taken."""


def shape_of(text: str, decimal_mark: str | None = None) -> Hashable:
    """`72` and `£72.00` have one shape; `6x(2x+3)` and `3x(4x+6)` do not."""
    if text.isdigit() and not text.startswith("0"):
        return "number"
    try:
        with bounded_work():
            return shape(read(text, decimal_mark or "."))
    except (NoValue, TooMuchWork):
        return text


def shape(reading: Reading) -> Hashable:
    if isinstance(reading, Several):
        return "remainder" if has_remainder(reading) else frozenset(map(shape, reading.parts))
    if isinstance(reading, Amount) and reading.pieces:
        return "mixed units"
    trees = trees_of(reading)
    if isinstance(reading, Statement):
        return "statement", tuple(sorted(map(outline, trees)))
    if not trees:
        return type(reading).__name__
    scale = reading.unit.scale if isinstance(reading, Amount) else ""
    return (_shape_of_maths(trees[0]), scale) if scale else _shape_of_maths(trees[0])


def _shape_of_maths(tree: Node) -> Hashable:
    if is_decimal(tree):
        digits = unsigned(tree).text
        return "number with a leading zero" if digits[:1] == "0" and digits[1:2].isdigit() else "number"
    if is_scientific(tree):
        return "standard form"
    name = next((name for name, test in _SHAPES if test(tree)), None) if is_reduced(tree) else None
    if name is None:
        return outline(tree)  # there are many ways not to be simple, and each is its own
    return (name, "with roots") if any(map(is_root, walk(tree))) else name
