"""What `check_steps` returns: verdicts, reasons, decimal marks and limits."""

import itertools
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondmark import steps as package
from secondmark.steps import MAX_STEP_LENGTH, MAX_WORK_LENGTH, check_steps
from secondmark.steps.checks import remarks_on
from secondmark.steps.working import Working

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def verdicts(*steps, **options):
    return [check.valid for check in check_steps(steps, **options)]


def test_each_step_gets_one_check_numbered_from_one():
    checks = check_steps(["Tom has some apples.", "3 + 4 = 7", "", "7 × 2 = 15"])
    assert [(check.step, check.valid) for check in checks] == [(1, None), (2, True), (3, None), (4, False)]
    assert check_steps([]) == []


def test_one_false_statement_outweighs_the_true_ones_in_its_step():
    assert verdicts("3 + 4 = 7, so 7 × 2 = 15, and 15 + 1 = 16") == [False]


def test_later_steps_are_judged_from_the_pupils_own_slip():
    assert verdicts("2x + 9 = 3", "2x = 12", "x = 6") == [None, False, True]


def test_setting_up_an_equation_is_not_called_valid():
    assert verdicts("x + 2x = 30", problem="Ann has twice as many as Bo, and they have 30.") == [None]


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        (["So she has 3 + 4 = 8 apples."], "“3 + 4 = 8” is false: 3 + 4 comes to 7"),
        (["2x + 9 = 3", "2x = 12"], "“2x = 12” does not follow: “2x + 9 = 3” makes x = -3, not 6"),
        (["36 ÷ 5 = 7 R 2"], "“36 ÷ 5 = 7 remainder 2” is false: 36 ÷ 5 is 7 remainder 1"),
        (["91 is prime."], "“91 is prime” is false: 91 = 7 × 13"),
        (["2(x+3) = 2x+3"], "“2(x+3) = 2x+3” is false: at x = 1, 2(x+3) comes to 8 and 2x+3 to 5"),
    ],
)
def test_an_accusation_quotes_the_statement_and_gives_the_truth(steps, reason):
    assert check_steps(steps)[-1].reason == reason


@pytest.mark.parametrize(
    ("step", "with_point", "with_comma", "unknown"),
    [
        ("1,250 + 250 = 1,500", True, False, True),
        ("1.250 + 250 = 1.500", False, True, True),
        ("2,5 × 2 = 5", None, True, True),
        ("2,5 × 2 = 6", None, False, False),
    ],
)
def test_the_decimal_mark_is_followed_and_without_it_either_reading_clears(step, with_point, with_comma, unknown):
    assert [verdicts(step, decimal_mark=mark)[0] for mark in (".", ",", None)] == [with_point, with_comma, unknown]


def test_an_overlong_step_is_skipped_and_the_rest_are_checked():
    long, short = check_steps(["1 + 1 = 3 " * MAX_STEP_LENGTH, "1 + 1 = 3"])
    assert (long.valid, short.valid) == (None, False)
    assert "longer than" in long.reason


def test_work_past_the_limit_is_left_unchecked():
    step = "1 + 1 = 3" + " and so on" * 100
    checks = check_steps([step] * (MAX_WORK_LENGTH // len(step) + 2))
    assert (checks[0].valid, checks[-1].valid) == (False, None)
    assert "longer than" in checks[-1].reason


def test_the_steps_left_when_the_allowance_is_spent_are_not_checked():
    costly = "\\sum_{k=1}^{1000} \\sin k = 5"
    first, *_, last = found = verdicts("1 + 1 = 3", *[costly] * 100, "1 + 1 = 3")
    assert (first, last) == (False, None)
    assert found == sorted(found, key=lambda valid: valid is None)


def test_a_slow_machine_gets_the_same_checks(monkeypatch):
    work = ["\\sum_{k=1}^{1000} \\sin k = 5"] * 30
    expected, hours = verdicts(*work), itertools.count(step=3600)
    for clock in ("time", "monotonic", "perf_counter", "process_time", "thread_time"):
        monkeypatch.setattr(time, clock, hours.__next__)
    assert verdicts(*work) == expected
    assert set(expected) == {False, None}


@pytest.mark.parametrize("step", ["9^9^9^9 = 1", "0^3000!^2^x = 1", "(" * 1500 + "1 = 2", "1/0 = ∞"])
def test_what_cannot_be_computed_is_not_judged(step):
    assert list(remarks_on(Working("", [step], "."))) == []


def test_a_fault_in_the_checker_accuses_nobody(monkeypatch, caplog):
    monkeypatch.setattr(package, "remarks_on", lambda *_: 1 / 0)
    assert verdicts("1 + 1 = 3") == [None]
    assert "ZeroDivisionError" in caplog.text


def test_threads_agree():
    work = ["sqrt(8) = 2sqrt(2)", "x^2 = 2", "x = 1.7"]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: verdicts(*work), range(40)))
    assert results == [[True, None, False]] * 40


def test_checking_arithmetic_loads_no_heavy_library():
    code = (
        "import sys; from secondmark.steps import check_steps; check_steps(['3 + 4 = 8']);"
        "print(*{'sympy', 'mpmath', 'pint', 'pydantic', 'celery', 'redis', 'openai'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"


@seeded
@given(
    st.integers(2, 999),
    st.integers(2, 999),
    st.integers(1, 9),
    st.sampled_from(["{} × {} = {}", "She has {} * {} = {} eggs.", r"$ {} \times {} = {}$", "共{}×{}={}（个）"]),
)
def test_a_product_is_valid_exactly_when_it_is_right(a, b, slip, form):
    assert verdicts(form.format(a, b, a * b), form.format(a, b, a * b + slip)) == [True, False]


@seeded
@given(st.integers(2, 20), st.integers(1, 50), st.integers(-20, 20))
def test_a_linear_equation_is_followed_and_a_missed_change_of_sign_is_found(a, b, x):
    c = a * x + b
    problem = f"Solve {a}x + {b} = {c}"
    assert verdicts(f"{a}x = {c - b}", f"x = {x}", problem=problem) == [True, True]
    assert verdicts(f"{a}x = {c + b}", problem=problem) == [False]


_PIECES = r"x m i 0 1 2 0.5 ∞ = = = < ≈ + - * / ^ ( ) [ ] { } % ° ! : , . ... R mod ± \frac \sqrt sin | $ of or cm 个"
_LINES = st.lists(st.sampled_from([*_PIECES.split(), " "]), max_size=12).map("".join) | st.text(max_size=20)


@seeded
@given(st.lists(_LINES, max_size=4), _LINES, st.sampled_from(".,"))
def test_no_text_raises(steps, problem, mark):
    assert all(1 <= remark.step <= len(steps) for remark in remarks_on(Working(problem, steps, mark)))
