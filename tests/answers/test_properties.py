"""What holds for every answer, tried on seeded random ones."""

from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from secondmark.answers import Reference, compare, group, readable
from secondmark.maths.evaluation import exact
from secondmark.maths.grammar import parse
from secondmark.text.spelling import Unreadable

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)

PIECES = (
    r"0 1 2 17 0.5 1e400 . , ; : ( ) [ ] { } \{ \} | ^ ^9^9 ! % ° + - * / ÷ ± = < ≥ ≈ ∈ ∪ ∞ x y n e i pi "
    r"\frac \sqrt sin log gcd _ \text{ \boxed{ $ and or not kg m °C 万 十 分之 点 余 元 个 和 "
    r"... ² ½ \\ & A f( ' one half R "
    r"so because → 答 x2 8·6 root squared <math> </math> <mn> xx (舍去) only add ⁰ yes"
)
soup = st.lists(st.sampled_from([*PIECES.split(), " ", " ", "\n"]), max_size=10).map("".join) | st.text(max_size=20)
fractions = st.fractions(min_value=-1000, max_value=1000, max_denominator=60)


def _combine(children):
    """Each expression as typed, in LaTeX, and as its value at x = 3/7."""
    pairs = st.tuples(children, children)
    return (
        pairs.map(lambda p: (f"({p[0][0]}+{p[1][0]})", rf"\left({p[1][1]} + {p[0][1]}\right)", p[0][2] + p[1][2]))
        | pairs.map(lambda p: (f"({p[0][0]}-{p[1][0]})", f"({p[0][1]} − {p[1][1]})", p[0][2] - p[1][2]))
        | pairs.map(lambda p: (f"({p[0][0]}*{p[1][0]})", rf"({p[0][1]} \cdot {p[1][1]})", p[0][2] * p[1][2]))
        | children.map(lambda c: (f"({c[0]}/7)", rf"\dfrac{{{c[1]}}}{{7}}", c[2] / 7))
        | children.map(lambda c: (f"({c[0]}**2)", f"({c[1]})²", c[2] ** 2))
    )


leaves = st.integers(1, 99).map(lambda n: (str(n), str(n), Fraction(n))) | st.just(("x", "x", Fraction(3, 7)))
expressions = st.recursive(leaves, _combine, max_leaves=6)


@seeded
@given(soup, soup, st.none() | soup)
def test_nothing_raises(reference, answer, problem):
    assert compare(reference, answer, problem).reason
    assert sorted(position for members in group([reference, answer], problem) for position in members) == [0, 1]
    try:
        exact(parse(answer))
    except Unreadable as fault:
        assert str(fault)


@seeded
@given(soup)
def test_a_readable_answer_equals_itself(answer):
    assert not readable(answer) or compare(answer, f" {answer} ").relation == "equal"


@seeded
@given(expressions)
def test_an_expression_keeps_its_value_in_every_spelling(expression):
    typed, latex, value = expression
    assert exact(parse(typed), {"x": Fraction(3, 7)}) == exact(parse(latex), {"x": Fraction(3, 7)}) == value
    assert compare(typed, rf"$\boxed{{{latex}}}$").relation == "equal"
    assert compare(typed, f"{latex} + 1").relation == "different"


@seeded
@given(fractions, st.sampled_from(["{}", "The answer is {}.", "x = {}", "答：{}。", "${}$", "[{}]"]))
def test_a_number_is_found_in_every_wrapping(value, wrapping):
    wide = str(value).translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)})
    for spelling in (str(value), wide, repr(value), rf"\frac{{{value.numerator * 2}}}{{{value.denominator * 2}}}"):
        assert compare(value, wrapping.format(spelling)).relation == "equal"
        assert compare(value + 2, wrapping.format(spelling)).relation == "different"


@seeded
@given(
    st.sampled_from(["12.5", "1/3", "40%", "2.5 kg", "1250", "0.125", "$12", "1.2万", "12"]),
    st.decimals(0, 13, places=1) | st.decimals(0, 2, places=3) | st.sampled_from([40, 2500, 12000, 1200, 33]),
    st.sampled_from([None, "How many grams or cents?", "What percent, to the nearest whole number?"]),
)
def test_the_short_cut_for_plain_numbers_agrees_with_the_full_reading(reference, number, problem):
    key = Reference(reference, problem)
    in_full = key.compare(f"{number} .")
    assert key.compare(str(number)).relation == in_full.relation
