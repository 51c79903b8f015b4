"""Expressions multiplied out, so that they can be compared by their terms and their factors.

SymPy's polynomials are not used. Importing them takes 0.23 s, twice a whole `secondmark compare`; building one from a
school equation takes twice as long as here; and their work cannot be counted by `bounded_work`.
"""

from collections.abc import Container, Mapping
from fractions import Fraction

from secondmark.maths.evaluation import NoValue, Value, add, divide, evaluate, multiply, spend
from secondmark.maths.tree import Node

Monomial = tuple[str, ...]
"""Its variables in order, each as often as its power: x²y is ("x", "x", "y")."""

Polynomial = dict[Monomial, Value]
"""No coefficient is zero. Small whole ones start as ints, which are far quicker."""

Quotient = tuple[Polynomial, Polynomial]

ONE: Polynomial = {(): 1}
_MAX_DEGREE = 12
_MAX_PRODUCTS = 400


def quotient(tree: Node, unknowns: Container[str], values: Mapping[str, Value]) -> Quotient:
    """The numerator and denominator, not reduced, with `values` for any other variable. Raises `NoValue`."""
    if tree.op == "symbol" and tree.text in unknowns:
        return {(tree.text,): 1}, ONE
    op = "div" if tree.op == "ratio" and len(tree.args) == 2 else tree.op
    if op not in ("add", "mul", "div", "neg", "scaled", "pow"):
        return _constant(tree, unknowns, values), ONE
    top, bottom = quotient(tree.args[0], unknowns, values)
    if op in ("neg", "scaled"):
        return plus({}, top, tree.value or -1), bottom
    if op == "pow" and not degree(top) and not degree(bottom):
        return _constant(tree, unknowns, values), ONE
    if op == "pow":
        return _power((top, bottom), _constant(tree.args[1], unknowns, values).get((), 0))
    for above, below in (quotient(arg, unknowns, values) for arg in tree.args[1:]):
        if op == "mul":
            top, bottom = _times(top, above), _times(bottom, below)
        elif op == "add":
            top, bottom = _added((top, bottom), (above, below))
        elif not above:
            raise NoValue("it is undefined")
        elif degree(above):
            top, bottom = _times(top, below), _times(bottom, above)
        else:
            top = plus({}, _times(top, below), _ratio(1, above[()]))
    return top, bottom


def _constant(tree: Node, unknowns: Container[str], values: Mapping[str, Value]) -> Polynomial:
    value = evaluate(tree, values and {name: value for name, value in values.items() if name not in unknowns})
    is_small = type(value) is Fraction and value.denominator == 1 and value.numerator.bit_length() < 64
    return {(): value.numerator if is_small else value} if value else {}


def _power(base: Quotient, exponent: Value) -> Quotient:
    if type(exponent) is not int or abs(exponent) > _MAX_DEGREE or not base[0]:
        raise NoValue("it is not a polynomial")
    above, below = base if exponent > 0 else base[::-1]
    top = bottom = ONE
    for _ in range(abs(exponent)):
        top, bottom = _times(top, above), _times(bottom, below)
    return top, bottom


def _added(left: Quotient, right: Quotient, sign: int = 1) -> Quotient:
    if left[1] == right[1]:
        return plus(left[0], right[0], sign), left[1]
    return plus(_times(left[0], right[1]), _times(right[0], left[1]), sign), _times(left[1], right[1])


def difference(left: Quotient, right: Quotient) -> Polynomial:
    """The numerator of one less the other. Raises `NoValue`."""
    return _added(left, right, -1)[0]


def degree(polynomial: Polynomial) -> int:
    return max(map(len, polynomial), default=0)


def coefficients(polynomial: Polynomial) -> list[Value]:
    """Those of a polynomial in one variable, from the constant up."""
    by_power = {len(monomial): coefficient for monomial, coefficient in polynomial.items()}
    return [_value(by_power.get(power, 0)) for power in range(max(by_power, default=-1) + 1)]


def _value(coefficient: Value) -> Value:
    return Fraction(coefficient) if type(coefficient) is int else coefficient


def _ratio(top: Value, bottom: Value) -> Value:
    return divide(_value(top), _value(bottom))


def plus(left: Polynomial, right: Polynomial, factor: Value = 1) -> Polynomial:
    spend(2 + len(right))
    total = dict(left)
    for monomial, coefficient in right.items():
        before = total.pop(monomial, 0)
        if type(before) is type(coefficient) is type(factor) is int:
            after = before + coefficient * factor
        else:
            after = add(_value(before), multiply(_value(coefficient), _value(factor)))
        if after:
            total[monomial] = after
    return total


def _shifted(polynomial: Polynomial, by: Monomial) -> Polynomial:
    return {tuple(sorted(monomial + by)): coefficient for monomial, coefficient in polynomial.items()}


def _times(left: Polynomial, right: Polynomial) -> Polynomial:
    if left is ONE or right is ONE:
        return right if left is ONE else left
    if len(left) * len(right) > _MAX_PRODUCTS or degree(left) + degree(right) > _MAX_DEGREE:
        raise NoValue("it is too large to multiply out")
    product: Polynomial = {}
    for monomial, coefficient in left.items():
        product = plus(product, _shifted(right, monomial), coefficient)
    return product


def _leading(polynomial: Polynomial) -> Monomial:
    return min(polynomial, key=lambda monomial: (-len(monomial), monomial))


def _divided(dividend: Polynomial, divisor: Polynomial) -> tuple[Polynomial, Polynomial]:
    """The quotient, and what is left once the leading term cannot be divided."""
    lead = _leading(divisor)
    times: Polynomial = {}
    while dividend:
        top = _leading(dividend)
        rest = list(top)
        for name in lead:
            if name not in rest:
                return times, dividend
            rest.remove(name)
        factor = times[tuple(rest)] = _ratio(dividend[top], divisor[lead])
        dividend = plus(dividend, _shifted(divisor, tuple(rest)), -factor)
        dividend.pop(top, None)  # inexact coefficients may leave a trace of it
    return times, dividend


def divides(factor: Polynomial, multiple: Polynomial) -> bool:
    return not _divided(multiple, factor)[1]


def common_factor(left: Polynomial, right: Polynomial) -> Polynomial:
    """The greatest common divisor of two polynomials in one and the same variable."""
    while right:
        left, right = right, _divided(left, right)[1]
    return left


def without_repeated_roots(polynomial: Polynomial) -> Polynomial:
    slope = {term[1:]: multiply(_value(size), Fraction(len(term))) for term, size in polynomial.items() if term}
    return _divided(polynomial, common_factor(polynomial, slope))[0]


def root(linear: Polynomial) -> Fraction:
    return Fraction(-linear.get((), 0), linear[_leading(linear)])


def reduced(linear: Polynomial, system: list[Polynomial]) -> Polynomial:
    """What is left of a linear polynomial once linear equations have removed every variable that they can."""
    rows: list[tuple[Monomial, Polynomial]] = []
    for row in [*system, linear]:
        for pivot, earlier in rows:
            if pivot in row:
                row = plus(row, earlier, _ratio(-row[pivot], earlier[pivot]))
        if degree(row):
            rows.append((max(row), row))
    return row
