"""Expressions multiplied out, so that equations can be compared by their terms and their roots."""

from fractions import Fraction

from secondmark.maths.evaluation import exact
from secondmark.maths.tree import Node

Monomial = tuple[str, ...]
"""Its variables in order, each as often as its power: x²y is ("x", "x", "y")."""

Polynomial = dict[Monomial, Fraction | int]
"""No coefficient is zero. Whole ones start as ints, which are far quicker."""

Quotient = tuple[Polynomial, Polynomial]

MAX_DEGREE = 12
_MAX_PRODUCTS = 400
_MAX_BITS = 400
_ONE: Polynomial = {(): 1}


class _NotRational(Exception):
    """The expression is not a quotient of two small polynomials with rational coefficients."""


def quotient(tree: Node) -> Quotient | None:
    """The expression's numerator and denominator, not reduced."""
    try:
        return _quotient(tree)
    except _NotRational:
        return None


def difference(left: Quotient | None, right: Quotient | None) -> Polynomial | None:
    """The numerator of one less the other."""
    try:
        return _add(left, (plus({}, right[0], -1), right[1]))[0] if left and right else None
    except _NotRational:
        return None


def _add(left: Quotient, right: Quotient) -> Quotient:
    if left[1] == right[1]:
        return plus(left[0], right[0]), left[1]
    return plus(_times(left[0], right[1]), _times(right[0], left[1])), _times(left[1], right[1])


def expanded(tree: Node) -> Polynomial | None:
    parts = quotient(tree)
    return parts[0] if parts and parts[1] == _ONE else None


def degree(polynomial: Polynomial) -> int:
    return max(map(len, polynomial), default=0)


def names_of(polynomial: Polynomial) -> frozenset[str]:
    return frozenset(name for monomial in polynomial for name in monomial)


def plus(left: Polynomial, right: Polynomial, factor: Fraction | int = 1) -> Polynomial:
    total = dict(left)
    for monomial, coefficient in right.items():
        total[monomial] = total.get(monomial, 0) + coefficient * factor
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def remainder(dividend: Polynomial, divisor: Polynomial) -> Polynomial:
    """What is left when no term can be divided further. It is empty exactly when the divisor is a factor."""
    lead = _leading(divisor)
    for _ in range(_MAX_PRODUCTS):
        if not dividend:
            break
        top = _leading(dividend)
        rest = list(top)
        for name in lead:
            if name not in rest:
                return dividend
            rest.remove(name)
        shifted = {tuple(sorted((*monomial, *rest))): coefficient for monomial, coefficient in divisor.items()}
        dividend = plus(dividend, shifted, Fraction(-dividend[top], divisor[lead]))
    return dividend


def common_factor(left: Polynomial, right: Polynomial) -> Polynomial:
    """The greatest common divisor of two polynomials in one and the same variable."""
    while right:
        left, right = right, remainder(left, right)
    return left


def distinct_roots(polynomial: Polynomial) -> int:
    """How many roots a polynomial in one variable has, complex ones included."""
    slope = {monomial[1:]: coefficient * len(monomial) for monomial, coefficient in polynomial.items() if monomial}
    return degree(polynomial) - degree(common_factor(polynomial, slope))


def root(linear: Polynomial) -> Fraction:
    return Fraction(-linear.get((), 0), linear[_leading(linear)])


def _leading(polynomial: Polynomial) -> Monomial:
    return min(polynomial, key=lambda monomial: (-len(monomial), monomial))


def _times(left: Polynomial, right: Polynomial) -> Polynomial:
    if left is _ONE or right is _ONE:
        return right if left is _ONE else left
    if len(left) * len(right) > _MAX_PRODUCTS or degree(left) + degree(right) > MAX_DEGREE:
        raise _NotRational
    product: Polynomial = {}
    for one, first in left.items():
        for other, second in right.items():
            monomial = tuple(sorted(one + other))
            product[monomial] = product.get(monomial, 0) + first * second
    return {monomial: _small(coefficient) for monomial, coefficient in product.items() if coefficient}


def _small(value: Fraction | int | None) -> Fraction | int:
    if value is None or value.numerator.bit_length() + value.denominator.bit_length() > _MAX_BITS:
        raise _NotRational
    return value.numerator if value.denominator == 1 else value


def _quotient(node: Node) -> Quotient:
    if node.op == "symbol":
        return {(node.text,): 1}, _ONE
    if node.op not in ("add", "mul", "div", "ratio", "neg", "scaled", "pow") or (node.op == "ratio" and node.args[2:]):
        value = _small(node.value if node.op == "number" else exact(node))
        return {(): value} if value else {}, _ONE
    top, bottom = _quotient(node.args[0])
    if node.op in ("neg", "scaled"):
        return plus({}, top, node.value or -1), bottom
    if node.op == "pow":
        exponent = _small(exact(node.args[1]))
        if not isinstance(exponent, int) or abs(exponent) > MAX_DEGREE or (exponent < 0 and not top):
            raise _NotRational
        factor = (top, bottom) if exponent > 0 else (bottom, top)
        top = bottom = _ONE
        for _ in range(abs(exponent)):
            top, bottom = _times(top, factor[0]), _times(bottom, factor[1])
        return top, bottom
    for above, below in map(_quotient, node.args[1:]):
        if node.op == "mul":
            top, bottom = _times(top, above), _times(bottom, below)
        elif node.op == "add":
            top, bottom = _add((top, bottom), (above, below))
        elif not above:
            raise _NotRational
        elif degree(above):
            top, bottom = _times(top, below), _times(bottom, above)
        else:
            top = plus({}, _times(top, below), Fraction(1, above[()]))
    return top, bottom


def reduced(linear: Polynomial, system: list[Polynomial]) -> Polynomial:
    """What is left of a linear polynomial once linear equations have removed every variable that they can."""
    rows: list[tuple[Monomial, Polynomial]] = []
    for row in [*system, linear]:
        for pivot, earlier in rows:
            if pivot in row:
                row = plus(row, earlier, Fraction(-row[pivot], earlier[pivot]))
        if degree(row):
            rows.append((max(row), row))
    return row
