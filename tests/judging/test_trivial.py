"""A trivial answer is exact, and is given only where the problem reads one way."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondmark.judging.replies.answer import read_answer
from secondmark.judging.trivial import solve_trivial


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("2 + 3 × 4", "14"),
        ("12 x 12 = ?", "144"),
        ("7 - 9 = ___", "-2"),
        ("What is 3/4 + 5/6?", "19/12"),
        ("What is 1,250 + 750?", "2000"),
        ("Calculate 0.1 + 0.2.", "0.3"),
        ("Work out 3/4 ÷ 1/2", "3/2"),
        ("2 1/2 ÷ 1 1/4", "2"),
        ("½ + ¼", "3/4"),
        ("-3² + 2^4", "7"),
        ("What is 15% of 80?", "12"),
        ("Evaluate $\\frac{2}{3} \\cdot \\left(6 - \\sqrt{9}\\right)$.", "2"),
        ("Simplify 18/24.", "3/4"),
        ("计算：36÷[（2+4）×3]=", "2"),
        ("25×4等于多少？", "100"),
        ("Solve 2x + 3 = 11", "x = 4"),
        ("Solve for t: 3(t - 1) = 5t + 2", "t = -5/2"),
        ("If $2n/3 = 4$, what is the value of $n$?", "n = 6"),
        ("0.5x = 1.2", "x = 2.4"),
        ("解方程：5x-4=2x+8", "x = 4"),
        ("Simplify the ratio 12:18:30.", "2:3:5"),
        ("化简比 0.5：1.25", "2:5"),
    ],
)
def test_a_trivial_problem_is_solved_exactly(text, answer):
    solved = solve_trivial(text)
    assert solved.answer == read_answer(solved.solution) == answer


@pytest.mark.parametrize(
    "text",
    [
        *["", "42", "-7", "3/4", "15%", "2x + 3", "5 m + 3 m", "$5 + $3", "5 m = 500"],
        *["6÷2(1+2)", "6/2(1+2)", "Solve 1/2x = 4", "8/4/2", "2^3^2", "4^1/2", "50 + 10%", "2 + 3!", "3·5 + 1"],
        *["1,250 + 1", "3,5 + 1", "12 500 + 1", "0101 + 0011", "[3.7] + 1", "0.(3) + 1", "0.33... + 1", "1e3 + 1"],
        *["(2) 3 + 4", "(2) -3 + 4", "2. 3 + 4", "2 + 3\n-4 + 5", "3:45 + 1:20", "12:30", "2x-3", "2x(3+1)"],
        *[
            "17 ÷ 5",
            "1.0 ÷ 3",
            "√2 + 1",
            "1 ÷ 0",
            "0^0",
            "9^(9^9)",
            "8 ÷ 2|2|",
            "2 1/2^2",
            "10 % (3)",
            "2020-12-25",
            "1.000 + 250",
            "(1 " * 90,
            "3 + 4 = 7",
            "3 + ? = 7",
        ],
        *["Estimate 49 × 21", "What is 2/3 + 1 to 2 decimal places?", "What is 11 + 1 in base 2?", "估算 49×21"],
        *["Solve x^2 = 4", "Solve x(x - 1) = 0", "Solve x/x = 1", "Solve x + y = 2", "Solve x + 1 = x", "Solve 2x < 4"],
        *["If 2x = 6, find y", "If 2x = 6, find 3x", "If 2x = 6, what is x + 1?", "Solve 2x = 6 = ?", "Solve |x| = 2"],
    ],
)
def test_anything_more_or_ambiguous_is_left_to_the_models(text):
    assert solve_trivial(text) is None


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("(2 + 3) × 4", ["2 + 3 = 5", "5 × 4 = 20", "ANSWER: 20"]),
        ("3/4 + 5/6", ["3/4 + 5/6 = 9/12 + 10/12 = 19/12", "ANSWER: 19/12"]),
        ("解方程：2x+3=11", ["化简两边：2x + 3 = 11", "移项，合并同类项：2x = 8", "两边同时除以 2：x = 4"]),
    ],
)
def test_the_working_is_shown_in_the_problems_language(text, lines):
    assert solve_trivial(text).solution.split("\n")[: len(lines)] == lines


def combined(parts):
    (left, a), sign, (right, b) = parts
    return f"({left} {sign} {right})", {"+": a + b, "-": a - b, "×": a * b}[sign]


NUMBERS = st.fractions(-20, 20, max_denominator=6).map(lambda value: (f"({value})" if value < 0 else str(value), value))
SUMS = st.recursive(NUMBERS, lambda sums: st.tuples(sums, st.sampled_from("+-×"), sums).map(combined), max_leaves=6)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.tuples(SUMS, st.sampled_from("+-×"), SUMS).map(combined))
def test_any_sum_gets_its_value(problem):
    text, value = problem
    assert Fraction(solve_trivial(text).answer) == value


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(1, 30), st.integers(0, 99), st.integers(31, 60), st.integers(0, 99))
def test_any_linear_equation_gets_its_root(a, b, c, d):
    assert solve_trivial(f"Solve {a}x + {b} = {c}x - {d}").answer == f"x = {Fraction(b + d, c - a)}"
