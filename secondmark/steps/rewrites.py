"""Whether one expression is another rewritten, and whether it looks meant to be."""

from fractions import Fraction
from itertools import product, starmap

from secondmark.maths.evaluation import same_value
from secondmark.maths.identities import identical
from secondmark.maths.tree import Node, walk
from secondmark.steps import polynomials
from secondmark.steps.sides import Side, shown, value_of


def same_expression(left: Side, right: Side) -> bool | None:
    """Whether two sides are one function, on any reading."""
    gap = polynomials.difference(left.quotient, right.quotient)
    verdict = identical(left.tree, right.tree) if gap is None else not gap
    if verdict is False and any(starmap(identical, [*product(left.readings[:4], right.readings[:4])][1:])):
        return True
    return verdict


def counter_example(left: Side, right: Side) -> str:
    names = sorted(left.names | right.names)
    for start in (1, 2, 3, 5):
        point = {name: Fraction(start + place) for place, name in enumerate(names)}
        one, other = value_of(left.tree, point), value_of(right.tree, point)
        if one is not None and other is not None and not same_value(one, other):
            where = ", ".join(f"{name} = {value}" for name, value in point.items())
            return f"at {where}, {left} comes to {shown(one)} and {right} to {shown(other)}"
    return "the two sides are different expressions"


def is_near_miss(left: Side, right: Side, *, loosely: bool = False) -> bool:
    """Whether one side is the other multiplied out or collected, but for a slip, as in `(x + 3)^2 = x^2 + 9`.

    Half of the terms must agree, a leading one among them; or, `loosely`, any one.
    """
    trees = _differing_parts(left.tree, right.tree)
    one, other = map(polynomials.expanded, trees)
    if not one or not other or one == other or polynomials.degree(one) != polynomials.degree(other):
        return False
    agreed = [monomial for monomial in one if one[monomial] == other.get(monomial)]
    has_like_terms = trees[0].op == "add" and len(trees[0].args) > len(one)
    if not agreed or not (has_like_terms or _has_brackets(trees[0]) != _has_brackets(trees[1])):
        return False
    leads = any(len(monomial) == polynomials.degree(one) for monomial in agreed)
    return loosely or (leads and len(one.keys() | other.keys()) <= 2 * len(agreed))


def _differing_parts(one: Node, other: Node) -> tuple[Node, Node]:
    """Looks inside a root, a sign or a fraction that both sides share."""
    if (one.op, one.text, len(one.args)) == (other.op, other.text, len(other.args)) and one.op in (
        "call",
        "neg",
        "div",
    ):
        differing = [pair for pair in zip(one.args, other.args, strict=True) if pair[0] != pair[1]]
        if len(differing) == 1:
            return _differing_parts(*differing[0])
    return one, other


def _has_brackets(tree: Node) -> bool:
    return any(node.op in ("mul", "pow", "neg") and any(arg.op == "add" for arg in node.args) for node in walk(tree))


def is_one_term_miscollected(left: Side, right: Side, in_a_story: bool) -> bool:
    """`3x + 2x = 6x`, `x^2 × x^3 = x^6`. In a story, `x × x = 4x` may be an equation about an area."""
    one, other = polynomials.expanded(left.tree), polynomials.expanded(right.tree)
    if not one or not other or len(one) > 1 or len(other) > 1 or left.names != right.names:
        return False
    uses = [sum(node.op in ("symbol", "pow") for node in side.nodes) for side in (left, right)]
    return uses[0] >= uses[1] and len(left.nodes) > len(right.nodes) and (one.keys() == other.keys() or not in_a_story)


def looks_reworked(left: Side, right: Side) -> bool:
    """Whether two long sides have the same variables, and are not the like ratios of `a/(b + c) = b/(a + c)`."""
    shapes = [[node.op for node in side.nodes] for side in (left, right)]
    numbers = [[node.value for node in side.nodes] for side in (left, right)]
    is_permuted = shapes[0] == shapes[1] and (len(left.names) > 1 or numbers[0] == numbers[1])
    return left.names == right.names and len(left.nodes) > 6 and len(right.nodes) > 3 and not is_permuted
