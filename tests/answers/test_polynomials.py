"""Polynomials, their roots, and where one equation holds on another's solutions."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondmark.maths.equations import truths_where
from secondmark.maths.evaluation import TooMuchWork, bounded_work
from secondmark.maths.grammar import parse
from secondmark.maths.polynomials import coefficients, divides, quotient
from secondmark.maths.roots import critical_points

seeded = settings(derandomize=True, deadline=None, max_examples=50, database=None)


def terms(text):
    return quotient(parse(text), "xy", {})[0]


@seeded
@given(st.lists(st.integers(-6, 6), min_size=1, max_size=6))
def test_a_product_has_its_factors_and_their_roots(roots):
    product = "*".join(f"(x - ({root}))" for root in roots)
    assert set(critical_points(parse(product), "x", {})) == set(roots)
    assert {root for root in range(-6, 7) if divides(terms(f"x - ({root})"), terms(product))} == set(roots)


def test_other_variables_take_their_values():
    top, _ = quotient(parse("(x + a)^2"), {"x"}, {"a": Fraction(3), "x": Fraction(9)})
    assert coefficients(top) == [9, 6, 1]


def test_multiplying_out_is_counted_as_work():
    with pytest.raises(TooMuchWork), bounded_work(100):
        terms("(x + y + 1)^8")


@pytest.mark.parametrize(
    ("premise", "claim", "truths"),
    [
        ("x^2 = 9", "x = 3", {True, False}),
        ("2y + pi*w = 400", "y = 200 - pi*w/2", {True}),
        ("2y + pi*w = 400", "y = 200 - pi*w", {False}),
        ("24cos(x) = 12", "2cos(x) = 1", {True}),
        ("sin(x) = cos(x)", "tan(x) = 1", {True}),
        ("sin(x) = cos(x)", "tan(x) = 2", {False}),
    ],
)
def test_a_claim_is_tried_on_the_solutions_of_a_premise(premise, claim, truths):
    assert set(truths_where(parse(premise), parse(claim))) == truths
