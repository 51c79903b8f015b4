"""Whether two equations, inequalities or sets of reals hold for the same values.

    equivalent(as_statement(parse("2x > 2")), as_statement(parse("(1, oo)")))    # True; False; None if it cannot tell

A statement can change its truth only at a root or a pole of its sides' difference, so it is tested at each of those
points and between them. With several unknowns, each varies in turn while the others are held at sample values.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import pairwise

from secondmark.maths.evaluation import (
    NoValue,
    Value,
    add,
    divide,
    evaluate,
    inexact,
    is_real,
    same_value,
    sample,
)
from secondmark.maths.identities import identical
from secondmark.maths.polynomials import degree, quotient
from secondmark.maths.roots import critical_points, crossings
from secondmark.maths.tree import Node, branches, minus, outline, substitute, variables, walk

MEMBER = Node("symbol", (), "_")
"""The unknown of an interval, which has no name."""

_REVERSED = {">": "<", "≥": "≤", "⊃": "⊂", "⊇": "⊆", "∋": "∈", "∌": "∉", "⊅": "⊄", "⊉": "⊈"}
_NUMERIC = frozenset("=≠<≤")
_MAX_RELATIONS = 24
_MAX_UNKNOWNS = 6


def as_statement(tree: Node) -> Node | None:
    """The tree as `and`, `or` and `not` over relations of two sides each; None where it states nothing."""
    if tree.op == "chain":
        links = [_link(sign, *sides) for sign, sides in zip(tree.text.split(), pairwise(tree.args), strict=True)]
        return _joined("and", links)
    if tree.op in ("and", "or", "∪", "∩"):
        return _joined("or" if tree.op in ("or", "∪") else "and", [as_statement(arg) for arg in tree.args])
    if tree.op == "∖":
        kept, removed = as_statement(tree.args[0]), as_statement(tree.args[1]) or _link("=", MEMBER, tree.args[1])
        return _joined("and", [kept, removed and Node("not", (removed,))])
    if tree.op == "such":
        condition = as_statement(tree.args[1])
        return condition and substitute(condition, {tree.args[0].text: MEMBER})
    if tree.op == "brackets" and tree.text == "{}":
        return _joined("or", [_link("=", MEMBER, arg) for arg in tree.args])
    if tree.op == "brackets" and len(tree.args) == 2:
        (low, high), opener, closer = tree.args, tree.text[0], tree.text[1]
        bounds = [_link("<" if opener == "(" else "≤", low, MEMBER), _link("<" if closer == ")" else "≤", MEMBER, high)]
        return None if _descends(low, high) else _joined("and", bounds)
    return None


def _descends(low: Node, high: Node) -> bool:
    try:
        return not _holds(Node("chain", (low, high), "≤"), {})
    except NoValue:
        return False


def _joined(op: str, parts: list[Node | None]) -> Node | None:
    found = tuple(part for part in parts if part)
    if not found or len(found) < len(parts):
        return None
    return found[0] if len(found) == 1 else Node(op, found)


def _link(sign: str, left: Node, right: Node) -> Node | None:
    if sign in _REVERSED:
        sign, left, right = _REVERSED[sign], right, left
    if sign in "∈∉" and (members := as_statement(right)):
        members = substitute(members, {MEMBER.text: left})
        return members if sign == "∈" else Node("not", (members,))
    if {left.op, right.op} & {"brackets", "chain", "matrix", "such", "and", "or"}:
        return None
    return _joined("and" if sign == "≠" else "or", [*branches(Node("chain", (left, right), sign.replace("≈", "=")))])


def relations_in(tree: Node) -> list[Node]:
    return [node for node in walk(tree) if node.op == "chain"]


def _holds(tree: Node, values: Mapping[str, Value]) -> bool:
    if tree.op == "not":
        return not _holds(tree.args[0], values)
    if tree.op != "chain":
        return (any if tree.op == "or" else all)(_holds(arg, values) for arg in tree.args)
    left, right = (evaluate(side, values) for side in tree.args)
    if same_value(left, right):
        return tree.text in "=≤"
    if tree.text in "=≠":
        return tree.text == "≠"
    if not (is_real(left) and is_real(right)):
        raise NoValue("complex numbers have no order")
    return bool(left < right if type(left) is type(right) else inexact(left) < inexact(right))


def truth(tree: Node, values: Mapping[str, Value]) -> bool | None:
    """Whether the statement holds at these values. None where it is undefined."""
    try:
        return _holds(tree, values)
    except NoValue:
        return None


def equivalent(left: Node, right: Node) -> bool | None:
    left, right = _same_unknown(left, right), _same_unknown(right, left)
    if outline(left) == outline(right):
        return True
    relations = relations_in(left) + relations_in(right)
    if len(relations) > _MAX_RELATIONS:
        return None
    if any(relation.text not in _NUMERIC for relation in relations):
        return None
    names = variables(left) | variables(right)
    if not variables(left) or not variables(right):
        return _same_sides(left, right)
    if left.op == right.op == "chain" and left.text == right.text and _proportional(left, right, names):
        return True
    if len(names) > _MAX_UNKNOWNS or not variables(left) & variables(right):
        return None
    same = _by_critical_points(_settled(left), _settled(right), relations, names)
    return None if same and _differ_in_degree(left, right, names) else same


def _differ_in_degree(left: Node, right: Node, names: frozenset[str]) -> bool:
    """(x - 2)² = 0 has the solutions of x = 2, but is no rearrangement of it."""
    nodes = [*walk(left), *walk(right)]
    if (
        left.text != "="
        or right.text != "="
        or any(n.op == "call" or (n.op == "div" and variables(n.args[1])) for n in nodes)
    ):
        return False
    point = sample(names, 0)
    try:
        degrees = ({degree(quotient(minus(*side.args), {name}, point)[0]) for side in (left, right)} for name in names)
        return any(len(both) > 1 for both in degrees)
    except NoValue:
        return False


def _same_sides(left: Node, right: Node) -> bool | None:
    """Statements with no unknown, such as 3 < 5 or 2 + 3 = 5, are the same only when they compare the same things."""
    ours, theirs = relations_in(left), relations_in(right)
    if len(ours) != len(theirs):
        return None
    if all(
        any(a.text == b.text and all(map(identical, a.args, b.args)) for b in theirs) for a in ours
    ) and not variables(left) | variables(right):
        return True
    return False if {truth(_settled(left), {}), truth(_settled(right), {})} == {True, False} else None


def _same_unknown(tree: Node, other: Node) -> Node:
    """The tree with an interval's nameless unknown called as in the other statement."""
    unknowns = variables(other) - variables(tree)
    if MEMBER.text not in variables(tree) or len(unknowns) != 1:
        return tree
    calls = {node for node in walk(other) if node.op == "call" and node.text in ("f", "g", "h")}
    return substitute(tree, {MEMBER.text: calls.pop() if len(calls) == 1 else Node("symbol", (), min(unknowns))})


def _settled(tree: Node) -> Node:
    """A comma between conditions means `and`, unless nothing could meet them all, as in `x < 1, x > 3`."""
    if tree.op != "list":
        return tree
    both, names = tree._replace(op="and"), variables(tree)
    if len(names) != 1:
        return both
    (unknown,) = names
    points, _ = _test_points(relations_in(tree), unknown, {})
    return both if any(truth(both, {unknown: point}) for point in points) else tree._replace(op="or")


def _proportional(left: Node, right: Node, names: frozenset[str]) -> bool:
    ratios = []
    for index in range(8):
        point = sample(names, index, signed=index > 4)
        try:
            ratios.append(divide(evaluate(minus(*left.args), point), evaluate(minus(*right.args), point)))
        except (NoValue, ZeroDivisionError):
            continue
        if not ratios[0] or not same_value(ratios[0], ratios[-1]):
            return False
    return len(ratios) > 2 and (left.text in "=≠" or (is_real(ratios[0]) and ratios[0].real > 0))


def _unwrapped(left: Node, right: Node, unknown: str) -> list[Node]:
    """Expressions that are zero wherever the sides cross, with a root, logarithm or exponential on one side undone."""
    if unknown in variables(right):
        left, right = right, left
    if unknown not in variables(right) and left.args:
        inner, *rest = left.args
        name = left.text if left.op == "call" else ""
        if name == "sqrt":
            return [inner, minus(inner, Node("mul", (right, right)))]
        if name in ("ln", "log") and unknown not in variables(Node("list", tuple(rest))):
            return [inner, minus(inner, Node("pow", (rest[0] if rest else Node("constant", (), "e"), right)))]
        if name == "exp":
            return [minus(inner, Node("call", (Node("call", (right,), "abs"),), "ln"))]
        if left.op == "pow" and not variables(inner) and inner.op != "neg":
            return [minus(rest[0], Node("call", (Node("call", (right,), "abs"), inner), "log"))]
    return [minus(left, right)]


def _test_points(relations: list[Node], unknown: str, values: Mapping[str, Value]) -> tuple[list[Value], bool]:
    """The critical points and one in each gap; and whether they are known to be all."""
    points, complete = [], True
    for relation in relations:
        if unknown in variables(relation) and Node("constant", (), "inf") not in walk(relation):
            try:
                for difference in _unwrapped(relation.args[0], relation.args[1], unknown):
                    points += critical_points(difference, unknown, values)
            except NoValue:
                complete = False
    real = [point for point in points if is_real(point)]
    real.sort(key=None if all(type(point) is Fraction for point in real) else inexact)
    edges = [-abs(real[0]) * 2 - 1, *real, abs(real[-1]) * 2 + 1] if real else [Fraction(-3), Fraction(4)]
    try:
        return [*points, edges[-1], *(divide(add(a, b), Fraction(2)) for a, b in pairwise(edges))], complete
    except NoValue:
        return points, False


def landmarks(tree: Node) -> list[Value]:
    """Where the statement's truth may change, along one line. Equivalent statements mostly share them."""
    names = variables(tree)
    if not names:
        return [evaluate(side) for relation in relations_in(tree) for side in relation.args]
    return _test_points(relations_in(tree), min(names), sample(names - {min(names)}, 1))[0]


def _lines(names: frozenset[str]) -> Iterator[tuple[str, dict[str, Value]]]:
    for unknown in sorted(names):
        for index in range(1 if len(names) == 1 else 4):
            yield unknown, sample(names - {unknown}, index, signed=index > 1)


def truths_where(premise: Node, claim: Node) -> Iterator[bool]:
    """Whether the claim holds, at each solution of the premise that can be found. Both are equations."""
    names = variables(premise) | variables(claim)
    has_calls = any(node.op == "call" for tree in (premise, claim) for node in walk(tree))
    for unknown, values in _lines(names) if len(names) <= _MAX_UNKNOWNS else ():
        points, complete = _test_points([premise], unknown, values)
        for point in points if complete or values else crossings(minus(*premise.args), unknown):
            place = values | {unknown: point}
            is_solution = (is_real(point) or not has_calls) and truth(premise, place)
            if is_solution and (holds := truth(claim, place)) is not None:
                yield holds


def _by_critical_points(left: Node, right: Node, relations: list[Node], names: frozenset[str]) -> bool | None:
    only_equations = all(relation.text == "=" for relation in relations)
    incomplete, met, met_in_reals, differ_in_complex = set(), False, False, False
    for unknown, values in _lines(names):
        points, complete = _test_points(relations, unknown, values)
        if not complete:
            incomplete.add(unknown)
        for point in points:
            if not (is_real(point) or only_equations):
                continue
            one, other = (truth(tree, values | {unknown: point}) for tree in (left, right))
            if None in (one, other) and len(names) > 1:
                continue  # y = 2x and y/x = 2 differ at one point only
            if bool(one) != bool(other):
                if is_real(point):
                    return False if complete or None not in (one, other) else None
                differ_in_complex = True
            elif one:
                met, met_in_reals = True, met_in_reals or is_real(point)
    if differ_in_complex:
        return None if met_in_reals else False
    return True if met and incomplete != names else None
