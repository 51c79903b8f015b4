"""Where an expression in one unknown is zero or undefined, if it is a ratio of polynomials between its bends."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import pairwise, product

from secondmark.maths.evaluation import (
    NoValue,
    Value,
    add,
    as_fraction,
    context,
    divide,
    evaluate,
    inexact,
    is_real,
    multiply,
    power,
    same_value,
    spend,
)
from secondmark.maths.polynomials import Polynomial, coefficients, degree, quotient, without_repeated_roots
from secondmark.maths.tree import Node, variables, walk


def critical_points(tree: Node, unknown: str, values: Mapping[str, Value]) -> list[Value]:
    """Every root and pole, complex ones too, and perhaps other points. Raises `NoValue` where they cannot be found."""
    try:
        sides = [side for piece in _pieces(tree, unknown) for side in quotient(piece, {unknown}, values)]
        return [root.real if is_real(root) else root for side in sides for root in _roots(side)]
    except ZeroDivisionError:
        raise NoValue("it is undefined") from None


def crossings(tree: Node, unknown: str) -> Iterator[Value]:
    """Points near zero where any expression may change its sign, found numerically."""

    @cache
    def value(point: Value) -> Value:
        return inexact(evaluate(tree, {unknown: point})).real

    for ends in pairwise(map(context().mpf, (-3.3, -1.4, -0.6, 0.1, 0.7, 1.3, 2.1, 3.1, 9.7, 30.1))):
        with suppress(NoValue, ValueError, ZeroDivisionError):
            if value(ends[0]) * value(ends[1]) < 0:
                yield context().findroot(value, ends, solver="anderson", maxsteps=12, verify=False)


def _pieces(tree: Node, unknown: str) -> list[Node]:
    """The tree once for each choice of sign inside its absolute values."""
    bends = sum(node.text == "abs" and unknown in variables(node) for node in walk(tree))
    if not bends:
        return [tree]
    if bends > 3:
        raise NoValue("it has too many bends")
    pieces = [tree._replace(args=args) for args in product(*(_pieces(arg, unknown) for arg in tree.args))]
    if tree.op == "call" and tree.text == "abs":
        return [Node("neg", piece.args) for piece in pieces] + [piece.args[0] for piece in pieces]
    return pieces


def _roots(polynomial: Polynomial) -> list[Value]:
    # A repeated root would be found to only a few digits.
    terms = coefficients(without_repeated_roots(polynomial) if degree(polynomial) > 2 else polynomial)
    zero = [terms.pop(0)] if terms and not terms[0] else []
    if len(terms) < 2:
        return zero
    if len(terms) == 2:
        return [*zero, divide(-terms[0], terms[1])]
    if len(terms) == 3:
        c, b, a = terms
        spread = power(add(multiply(b, b), multiply(Fraction(-4), a, c)), Fraction(1, 2))
        return zero + [divide(add(-b, side), multiply(Fraction(2), a)) for side in (spread, -spread)]
    return zero + [_rational_if_so(root) for root in _numeric_roots([inexact(term) for term in reversed(terms)])]


def _numeric_roots(terms: list[Value]) -> list[Value]:
    """NumPy finds them to a float's digits, and Newton's method supplies the rest."""
    import numpy

    spend(100 * len(terms) ** 2)
    mp = context()
    if any(term and abs(mp.mag(term)) > 300 for term in terms):
        raise NoValue("its coefficients are too large")
    roots: list[Value] = []
    for guess in numpy.roots([complex(term) for term in terms]):
        root = mp.mpc(complex(guess))
        for _ in range(5):
            value = slope = mp.zero
            for term in terms:
                value, slope = value * root + term, slope * root + value
            step = value / slope
            root -= step
        if not same_value(root, root + step) or any(same_value(root, other) for other in roots):
            raise NoValue("its roots were not found")
        roots.append(root.real if same_value(root, root.real) else root)
    return roots


def _rational_if_so(root: Value) -> Value:
    near = as_fraction(root)
    near = None if near is None else near.limit_denominator(10**12)
    return near if near is not None and same_value(near, root) else root
