"""The options of `compare`, its limits, what it loads, and the command."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction

import pytest
from click.testing import CliRunner

from secondmark.answers import Reference, compare, readable
from secondmark.cli import main
from secondmark.errors import InputError


@pytest.mark.parametrize(
    ("form", "reference", "right", "wrong"),
    [
        ("lowest-terms", "3/4", "3/4", "6/8"),
        ("lowest-terms", "6/8", r"\frac{3}{4}", "6/8"),
        ("lowest-terms", "7/2", "3 1/2", "3 2/4"),
        ("lowest-terms", "2", "2", "4/2"),
        ("lowest-terms", "2:3", "2:3", "4:6"),
        ("lowest-terms", "1/(x+1)", "1/(1+x)", "(x-1)/(x^2-1)"),
        ("factored", "x^2-1", "(x+1)(x-1)", "x^2-1"),
        ("factored", "2x^2-2", "2(x+1)(x-1)", "(2x+2)(x-1)"),
        ("factored", "x^4-1", "(x^2+1)(x+1)(x-1)", "(x^2+1)(x^2-1)"),
        ("factored", "x^3-x^2-4x+4", "(x-1)(x-2)(x+2)", "x^3-x^2-4x+4"),
        ("factored", "ab+ac", "a(b+c)", "ab+ac"),
        ("factored", "a^2-b^2", "(a-b)(a+b)", "a^2-b^2"),
        ("factored", "12", "2^2*3", "4*3"),
        ("expanded", "(x+1)^2", "x^2+2x+1", "(x+1)(x+1)"),
        ("expanded", "(x+1)^2", "1+2x+x^2", "x^2+x+x+1"),
        ("2dp", "2/3", "0.67", "0.667"),
        ("2dp", "0.5", "0.50", "0.5"),
        ("3sf", "12345", "12300", "12345"),
        ("fraction", "0.5", "2/4", "0.5"),
        ("decimal", "1/2", "0.5", "1/2"),
        ("mixed-number", "7/2", "3½", "7/2"),
        ("scientific", "32000", "3.2 × 10^4", "32 × 10^3"),
    ],
)
def test_a_required_form_is_enforced(form, reference, right, wrong):
    assert compare(reference, right, form=form).relation == "equal"
    assert compare(reference, wrong, form=form).relation == "different"


@pytest.mark.parametrize("options", [{"form": "pretty"}, {"tolerance": -1}, {"decimal_mark": ";"}])
def test_a_bad_option_is_refused(options):
    with pytest.raises(InputError):
        compare("1", "1", **options)


@pytest.mark.parametrize(
    ("reference", "answer", "options", "relation"),
    [
        ("5 kg", "5", {"require_unit": True}, "different"),
        ("5 kg", "5000 g", {"require_unit": True}, "equal"),
        ("5", "5.0", {"require_unit": True}, "equal"),
        ("100", "100.5", {"tolerance": 0.01}, "equal"),
        ("100", "102", {"tolerance": 0.01}, "different"),
        ("0.3", "0.30000000000000004", {"tolerance": 0}, "undecided"),
        ("1.25", "1,250", {"decimal_mark": ","}, "equal"),
        ("1250", "1,250", {"decimal_mark": ","}, "different"),
        ("1250", "1.250", {"decimal_mark": ","}, "equal"),
        ("1250", "1,250", {"decimal_mark": "."}, "equal"),
        ("1.25", "1,250", {"decimal_mark": "."}, "different"),
        ("3.5", "3,5", {"decimal_mark": ","}, "equal"),
        ("3,5", "3.5", {"decimal_mark": ","}, "equal"),
        ("3,5", "5,3", {"decimal_mark": ","}, "different"),
        ("3.5", "3,5", {"decimal_mark": "."}, "undecided"),
        ("3.142", "3,142", {"decimal_mark": ","}, "undecided"),
        ("0.125", "1/8", {"decimal_mark": ","}, "equal"),
        ("1.125", "9/8", {"decimal_mark": ","}, "undecided"),
        ("(1,5; 2)", "(1.5, 2)", {"decimal_mark": ","}, "equal"),
    ],
)
def test_an_option_changes_the_relation(reference, answer, options, relation):
    assert compare(reference, answer, **options).relation == relation


def test_the_reason_says_when_a_unit_is_assumed():
    assert "read in cm" in compare("75 cm", "75").reason


@pytest.mark.parametrize(
    ("reference", "answer"), [(0.5, "1/2"), ("18", 18), (Fraction(1, 4), Decimal("0.25")), (1e-7, "10^-7")]
)
def test_python_numbers_are_taken_as_they_are(reference, answer):
    assert compare(reference, answer).relation == "equal"


@pytest.mark.parametrize(
    "answer",
    [
        "9^9^9^9",
        "(10^9)!!!",
        "1e999999999",
        "1" * 2001,
        10**5000,
        "(" * 500 + "1" + ")" * 500,
        "-" * 1000 + "1",
        "1," * 900 + "1",
        "sin" * 600 + "1",
        "+".join(["3000!/7^2000"] * 150),
    ],
    ids=range(10),
)
def test_an_answer_past_a_limit_is_undecided(answer):
    assert compare("12", answer).relation == "undecided"


@pytest.mark.parametrize("answer", ["18", "-1/2", "x^2+1", "B", "yes", "Tuesday", "12和8", "no solution", "∞", 0])
def test_an_answer_is_readable(answer):
    assert readable(answer)


@pytest.mark.parametrize(
    "answer",
    [
        "",
        " ",
        None,
        "None",
        "nan",
        float("nan"),
        "N/A",
        "[]",
        "()",
        "<map object at 0x7f3a>",
        "NameError: name 'x'",
        "?",
    ],
)
def test_no_answer_is_not_readable_and_equals_nothing(answer):
    assert not readable(answer)
    assert compare(answer, answer).relation == "undecided"


def test_text_is_never_run(tmp_path):
    target = tmp_path / "ran"
    assert compare("1", f"__import__('pathlib').Path({str(target)!r}).touch()").relation == "undecided"
    assert not target.exists()


def test_threads_share_a_reference():
    reference = Reference(r"\sqrt{2} \text{ km}")
    answers = ["1000*sqrt(2) m", "1414 m", "sqrt(3) km", "2^(1/2)", "1.4 miles"] * 40
    with ThreadPoolExecutor(8) as pool:
        relations = [outcome.relation for outcome in pool.map(reference.compare, answers)]
    assert relations[:5] == ["equal", "undecided", "different", "equal", "different"]
    assert relations == relations[:5] * 40


def test_plain_numbers_and_metric_units_load_no_large_library():
    program = (
        "import sys; from secondmark import compare\n"
        "assert compare('1/2', '0.5').relation == compare('0.75 m', '75 cm').relation == 'equal'\n"
        "print([name for name in 'sympy mpmath pint pydantic celery redis openai'.split() if name in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "[]\n"


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (["1/2", "0.5"], "equal: "),
        (["-3", "-3"], "equal: "),
        (["-h+1", "1-h"], "equal: "),
        (["-1/2", "-0.6"], "different: "),
        (["7", "7 or 8"], "undecided: "),
        (["3/4", "6/8", "--form", "lowest-terms"], "different: "),
        (["2/3", "0.7", "--problem", "To the nearest tenth."], "equal: "),
        (["-h"], "Usage: "),
    ],
)
def test_the_command_prints_the_relation_and_its_reason(arguments, start):
    result = CliRunner().invoke(main, ["compare", *arguments])
    assert (result.exit_code, result.stdout[: len(start)]) == (0, start)


def test_the_command_prints_json():
    result = CliRunner().invoke(main, ["compare", "5 kg", "5", "--require-unit", "--json"])
    assert json.loads(result.stdout) == {"relation": "different", "reason": "the unit (kg) is missing"}


def test_the_command_names_the_forms_that_it_knows():
    result = CliRunner().invoke(main, ["compare", "1", "1", "--form", "pretty"])
    assert result.exit_code == 2
    assert "lowest-terms" in result.stderr
