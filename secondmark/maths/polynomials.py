"""Where an expression in one unknown is zero or undefined, if it is a ratio of polynomials between its bends."""

from collections.abc import Mapping
from fractions import Fraction
from functools import reduce
from itertools import product, zip_longest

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
from secondmark.maths.tree import Node, variables

MAX_DEGREE = 8

Polynomial = list[Value]
"""Coefficients from the constant up, with no zero at the top."""

_Quotient = tuple[Polynomial, Polynomial]
_ZERO, _ONE = Fraction(0), Fraction(1)


def critical_points(tree: Node, unknown: str, values: Mapping[str, Value]) -> list[Value]:
    """Every root and pole, complex ones too, and perhaps other points. Raises `NoValue` where they cannot be found."""
    try:
        return [
            root.real if is_real(root) else root
            for piece in _pieces(tree, unknown, values)
            for side in piece
            for root in _roots(side)
        ]
    except ZeroDivisionError:
        raise NoValue("it is undefined") from None


def coefficients(tree: Node, unknown: str, values: Mapping[str, Value]) -> Polynomial:
    """Those of the numerator."""
    return _pieces(tree, unknown, values)[0][0]


def _trimmed(terms: Polynomial) -> Polynomial:
    while terms and not terms[-1]:
        terms.pop()
    return terms


def _plus(left: Polynomial, right: Polynomial) -> Polynomial:
    return _trimmed([add(a, b) for a, b in zip_longest(left, right, fillvalue=_ZERO)])


def _times(left: Polynomial, right: Polynomial) -> Polynomial:
    if len(left) + len(right) - 2 > MAX_DEGREE:
        raise NoValue("its degree is too high")
    terms = [_ZERO] * (len(left) + len(right))
    for (i, a), (j, b) in product(enumerate(left), enumerate(right)):
        terms[i + j] = add(terms[i + j], multiply(a, b))
    return _trimmed(terms)


def _combine(op: str, left: _Quotient, right: _Quotient) -> _Quotient:
    (a, b), (c, d) = left, right[::-1] if op == "div" else right
    if op != "add":
        return _times(a, c), _times(b, d)
    return (_plus(a, c), b) if b == d else (_plus(_times(a, d), _times(c, b)), _times(b, d))


def _pieces(tree: Node, unknown: str, values: Mapping[str, Value]) -> list[_Quotient]:
    """The quotients that the tree equals, one for each choice of sign inside its absolute values."""
    if unknown not in variables(tree):
        return [(_trimmed([evaluate(tree, values)]), [_ONE])]
    if tree.op == "symbol":
        return [([_ZERO, _ONE], [_ONE])]
    if tree.op == "neg" or (tree.op == "call" and tree.text == "abs"):
        inner = _pieces(tree.args[0], unknown, values)
        return [([-term for term in top], bottom) for top, bottom in inner] + (inner if tree.op == "call" else [])
    op, args = tree.op, [*tree.args]
    if op == "pow":
        exponent = evaluate(args[1], values)
        if type(exponent) is not Fraction or exponent.denominator != 1 or not 0 < abs(exponent) <= MAX_DEGREE:
            raise NoValue("it is not a polynomial")
        bases = [piece if exponent > 0 else piece[::-1] for piece in _pieces(args[0], unknown, values)]
        return [reduce(lambda a, b: _combine("mul", a, b), [base] * abs(int(exponent))) for base in bases]
    if op == "ratio" and len(args) == 2:
        op = "div"
    if op not in ("add", "mul", "div"):
        raise NoValue("it is not a polynomial")
    pieces = _pieces(args[0], unknown, values)
    for arg in args[1:]:
        more = _pieces(arg, unknown, values)
        if len(pieces) * len(more) > 8:
            raise NoValue("it has too many bends")
        pieces = [_combine(op, left, right) for left, right in product(pieces, more)]
    return pieces


def _divided(top: Polynomial, bottom: Polynomial) -> tuple[Polynomial, Polynomial]:
    quotient, rest = [], list(top)
    while len(rest) >= len(bottom):
        factor = divide(rest.pop(), bottom[-1])
        quotient.append(factor)
        for place, term in enumerate(bottom[:-1], start=len(rest) - len(bottom) + 1):
            rest[place] = add(rest[place], -multiply(factor, term))
    return quotient[::-1], _trimmed(rest)


def _roots(terms: Polynomial) -> list[Value]:
    if len(terms) > 3:  # a repeated root would be found to only a few digits, so each is made single
        common, rest = terms, [multiply(Fraction(n), term) for n, term in enumerate(terms)][1:]
        while rest:
            common, rest = rest, _divided(common, rest)[1]
        terms = _divided(terms, common)[0]
    if len(terms) < 2:
        return []
    if not terms[0]:
        return [_ZERO, *_roots(terms[1:])]
    if len(terms) == 2:
        return [divide(-terms[0], terms[1])]
    if len(terms) == 3:
        c, b, a = terms
        spread = power(add(multiply(b, b), multiply(Fraction(-4), a, c)), Fraction(1, 2))
        return [divide(add(-b, side), multiply(Fraction(2), a)) for side in (spread, -spread)]
    return [_rational_if_so(root) for root in _numeric_roots([inexact(term) for term in reversed(terms)])]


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
