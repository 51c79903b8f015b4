"""The manual's page on forms is true and complete; and form gives way to rules, solved answers and votes."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondmark.answers import Reference, compare
from secondmark.answers.forms import FORMS, form_called, is_form
from secondmark.answers.scheme import Scheme
from secondmark.answers.shapes import shape_of
from secondmark.errors import InputError
from secondmark.records.rules import Rules

PAGE = (Path(__file__).parents[2] / "docs" / "forms.md").read_text(encoding="utf-8")
GRADES = {"correct": "equal", "incorrect": "different", "needs_review": "undecided"}


def table(heading):
    lines = [line for line in PAGE.split(f"## {heading}")[1].split("\n## ")[0].splitlines() if line.startswith("|")]
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines[2:]]


@pytest.mark.parametrize(("_", "problem", "key", "answer", "grade"), table("The decision") + table("Accuracy"))
def test_a_documented_decision_holds(_, problem, key, answer, grade):
    assert Scheme(key, problem, Rules(), Rules()).compare(answer).relation == GRADES[grade]


@pytest.mark.parametrize(("form", "problem", "key", "passes", "fails"), table("The forms"))
def test_a_documented_form_is_demanded_by_its_name_and_by_its_wording(form, problem, key, passes, fails):
    for reference in (Reference(key, form=form), Reference(key, problem)):
        assert [reference.compare(answer).relation for answer in (key, passes, fails)] == [
            "equal",
            "equal",
            "different",
        ]


def test_every_form_is_documented():
    assert {form.names.split()[0] for form in FORMS} <= {row[0] for row in table("The forms")}


def test_the_documented_reason_is_given():
    key, answer, problem, said = re.search(r'compare "(.+)" (\S+) --problem "(.+)"\n(.+)', PAGE).groups()
    assert "{}: {}".format(*compare(key, answer, problem)) == said


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("Simplest form", "lowest-terms"),
        ("in its lowest terms", "lowest-terms"),
        ("as a decimal", "decimal"),
        ("Mixed numbers", "mixed-number"),
        ("fully factorised", "factored"),
        ("vertex form", "completed-square"),
        ("in terms of pi", "exact"),
    ],
)
def test_a_form_has_everyday_spellings(spelling, name):
    assert form_called(spelling) is form_called(name)


@pytest.mark.parametrize("text", ["2 d.p.", "3 sf", "3 sig figs", "standard form", "y = mx + c", "1:n", "nearest cm"])
def test_a_text_names_a_form(text):
    assert is_form(text)


@pytest.mark.parametrize("text", ["9B", "Year 7", "8DP", "7SF", "10/B", "A+", "Oak", "", "x" * 5000], ids=range(9))
def test_the_name_of_a_class_is_no_form(text):
    assert not is_form(text)


def test_a_rule_outranks_the_wording():
    key = Reference("3/4", "Give it as a fraction.", form="decimal")
    assert [key.compare(answer).relation for answer in ("0.75", "3/4")] == ["equal", "different"]


@pytest.mark.parametrize(
    ("problem", "solved", "right", "wrong"),
    [
        ("Work out 2 1/3 + 1 3/4 as a mixed number.", "49/12", "4 1/12", "49/12"),
        ("Find the area, to 1 decimal place.", "153.93804002589985", "153.9", "153.94"),
        ("Write 7/20 as a percentage.", "35", "35%", "7/20"),
        ("Factorise fully 12x^2 + 18x", "6*x*(2*x + 3)", "6x(3+2x)", "3x(4x+6)"),
        ("Write 72 as a product of primes.", "72", "2^3 × 3^2", "8 × 9"),
        ("Work out 300 × 150 in scientific notation.", "45000", "4.5 × 10^4", "45000"),
        ("Round 0.04972 to 2 significant figures.", "0.04972", "0.050", "0.05"),
    ],
)
def test_a_solved_answer_shows_no_form(problem, solved, right, wrong):
    reference = Reference(solved, problem, computed=True)
    assert [reference.compare(answer).relation for answer in (right, wrong)] == ["equal", "different"]


@pytest.mark.parametrize(
    ("problem", "solved"),
    [
        ("Express 3 sin x + 4 cos x in the form R sin(x + α). State R.", "5"),
        ("The product can be written in the form 2^k. Compute k.", "210"),
        ("How many different prime factors are in the prime factorization of 210?", "4"),
        ("Write 0.2 as a fraction and as a percentage.", "1/5, 20%"),
        ("A length is 6.60 m, to 2 decimal places. What is its upper bound?", "6.605"),
    ],
)
def test_a_form_that_is_only_spoken_of_does_not_bind_a_solved_answer(problem, solved):
    assert Reference(solved, problem, computed=True).compare(solved).relation == "equal"


def test_a_vote_goes_by_value_but_restating_is_no_answer():
    problem = "Work out 2 1/3 + 1 3/4. Give your answer as a mixed number."
    assert compare("4 1/12", "49/12", problem, by_value=True).relation == "equal"
    assert compare("4 1/12", "2 1/3 + 1 3/4", problem, by_value=True).relation == "different"
    assert compare("3.14", "3.141592653589793", "Find π, to 2 d.p.", by_value=True).relation == "equal"


@pytest.mark.parametrize(
    ("key", "margin", "inside", "outside"),
    [
        ("47", 2, ["45", "49", "47.5"], ["44.99", "49.4"]),
        ("0.3", 0.1, ["0.4", "1/5"], ["0.41"]),
        ("0", 0.5, ["-0.5"], ["1"]),
        ("2 m", 0.1, ["190 cm"], ["189 cm"]),
        ("2/3", 0, ["4/6"], ["0.667"]),
    ],
)
def test_a_margin_includes_its_ends_and_leaves_no_doubt(key, margin, inside, outside):
    assert {compare(key, answer, margin=margin).relation for answer in inside} == {"equal"}
    assert {compare(key, answer, margin=margin).relation for answer in outside} == {"different"}


@pytest.mark.parametrize("margin", [-1, float("nan"), float("inf")])
def test_a_bad_margin_is_refused(margin):
    with pytest.raises(InputError):
        Reference("1", margin=margin)


def test_a_margin_outranks_the_words_about_rounding():
    assert compare("13.0", "13.04", "Give it to 1 decimal place.", margin=0.05).relation == "equal"


def test_pounds_are_money_beside_money():
    assert compare("£72", "75 pounds").reason == "the values differ"


@pytest.mark.parametrize(("one", "other"), [("72", "£72.00"), ("6x(2x+3)", "(3+2x)6x"), ("1/2, 3", "x=3 or x=1/2")])
def test_two_answers_have_one_shape(one, other):
    assert shape_of(one) == shape_of(other)


@pytest.mark.parametrize(
    "answers",
    [
        ["6x(2x+3)", "3x(4x+6)", "x(12x+18)", "12x^2+18x"],
        ["3/4", "6/8", "0.75", "75%", "7.5 × 10^-1", "1/2 + 1/4"],
        ["2 h 30 min", "2.5 h", "2 1/2 h"],
        ["6√2", "3√8", "8.485"],
    ],
)
def test_answers_of_one_value_have_different_shapes(answers):
    assert len(set(map(shape_of, answers))) == len(answers)


ATOMS = st.sampled_from(["0", "1", "2", "12", "0.5", "x", "y", "π", "i", "√2", "3 1/2", "40%", "2e3", "ln 2", "∞"])
JOINS = st.sampled_from(["({})+({})", "({})-({})", "({})({})", "({})/({})", "({})^({})", "{}:{}", "{}={}", "{}, {}"])
MATHS = st.recursive(ATOMS, lambda inner: st.builds(str.format, JOINS, inner, inner), max_leaves=5)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(MATHS)
def test_no_form_fails_on_any_maths_and_a_key_meets_its_own_question(maths):
    for form, problem, *_ in table("The forms"):
        assert compare(maths, f"({maths})", form=form).reason
        assert compare(maths, maths, problem).relation != "different"
        assert Reference(maths, problem, computed=True).compare(f"({maths})").reason
    hash(shape_of(maths))
