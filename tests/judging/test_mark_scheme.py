"""Shorthand in keys, rules, parts and marks."""

import random
from pathlib import Path

import pytest

from secondmark.judging.class_answers import Answered
from secondmark.judging.grading import grade_row
from secondmark.judging.policy import Policy
from secondmark.records.question import Problem
from secondmark.records.rules import Rules
from secondmark.records.rulings import Ruling
from secondmark.tasks.reduce import decide_alone

SCORES = "Here are seven scores: 4, 9, 3, 7, 9, 12, 5. (a) Find the median. (b) Find the range."
OK, NO, ASK = "correct", "incorrect", "needs_review"


def graded(problem, key, answers, *, policy=None, ruling=None, pupils=None, parts=(), mark=None, **rules):
    question = Answered(
        problem=Problem(text=problem),
        key=key,
        parts=parts,
        rules=Rules(**rules),
        decimal_mark=mark,
        answers=answers,
        pupils=pupils or [1] * len(answers),
        ruling=ruling or Ruling(),
    )
    marking = decide_alone(question, policy or Policy(can_solve=False))
    return [grade_row(question, marking, position, None, None) for position in range(len(answers))]


@pytest.mark.parametrize(
    ("problem", "key", "expected"),
    [
        ("", "7/12 oe", {"7/12": OK, "14/24": OK, "5/12": NO}),
        ("Find the chance of red.", "3/4 (or equivalent fraction)", {"6/8": OK, "1/4": NO}),
        ("Find the chance of red.", "0.75 o.e. isw", {"3/4": OK, "0.7": NO}),
        ("How many are left?", "12 cao", {"12": OK, "13": NO}),
        ("How many are left?", "12 (2 marks)", {"12": OK, "2": NO}),
        ("Find the length.", "awrt 13.0", {"12.95": OK, "13.049": OK, "13": OK, "13.05": NO, "12.94": NO}),
        ("Find the root.", "x = awrt -2.45", {"-2.445": OK, "-2.455": NO, "2.45": NO}),
        ("Find the length.", "awrt 4.2 cm", {"42.1 mm": OK, "4.2 m": NO}),
        ("Find the volume.", "150.7-150.9 (accept 48π)", {"150.7": OK, "150.9": OK, "48pi": OK, "151": NO}),
        ("Find the angle.", "71.1 to 71.2", {"71.15°": OK, "71.3": NO}),
        ("Find the cost.", "£1.20 to £1.30", {"£1.25": OK, "125p": OK, "£1.31": NO}),
        ("Estimate the height.", "30-40", {"35": OK, "41": NO}),
        ("How tall is it?", "any value between 3 and 5", {"4.5": OK, "6": NO}),
        ("Write down the modal class.", "20-22", {"20-22": OK, "21": NO}),
        ("How old is Al?", "10-20", {"10-20": OK, "15": ASK, "25": NO}),
        ("Measure the angle.", "47° ± 2°", {"45": OK, "49°": OK, "50": NO}),
        ("Find the mass.", "200 g ± 5%", {"209": OK, "0.19 kg": OK, "211": NO}),
        ("Find the slope.", "0.3 (+/- 0.1)", {"0.4": OK, "2/5": OK, "0.41": NO}),
        ("Solve (x - 3)^2 = 4.", "x = 3 ± 2", {"1 or 5": OK, "3": NO}),
        ("Write down a factor of 15 other than 1 and 15.", "3 or 5", {"3": OK, "5": OK, "4": NO}),
        ("Name a prime below 6.", "2, 3 or 5", {"2": OK, "5": OK, "4": NO}),
        ("Solve x^2 - 8x + 15 = 0.", "3 or 5", {"5, 3": OK, "3": NO}),
        ("等腰三角形的两边长为5和8，则它的周长为____。", "18或21", {"21或18": OK, "21": NO}),
        ("", "3 or 5", {"5 or 3": OK, "3": ASK, "4": NO}),
        ("Solve 2x = 1.", "1/2 or 0.5", {"0.5": OK, "1/2": OK, "2": NO}),
        ("Name the shape.", "trapezium (accept trapezoid)", {"Trapezoid": OK, "square": NO}),
        ("Find the chance of red.", "1/2 oe, do not accept 0.5", {"2/4": OK, "0.5": NO}),
        ("Give it as a mixed number.", "4 1/12 (allow 49/12)", {"49/12": OK, "4 1/12": OK, "5": NO}),
        ("List the common factors of 28 and 70.", "1, 2, 7, 14 (any order)", {"14,7,2,1": OK, "2,7,14": NO}),
        ("( ) × ( ) = 35", "5, 7 in either order", {"7, 5": OK, "1, 34": NO}),
        ("Fill the gaps.", "5, 7 (in this order)", {"5,7": OK, "7, 5": NO}),
        ("Find the area.", "12 cm² (units required)", {"12 cm^2": OK, "12": NO}),
        ("Find the area.", "12 (square centimetres)", {"12 cm^2": OK, "12 m^2": NO}),
        ("Integrate 6x^2.", "2x^3 + c (must have + c)", {"2x^3+C": OK, "2x^3": NO}),
        ("Find the tangent.", "7x - y - 15 = 0 (or any integer multiple)", {"14x-2y-30=0": OK, "7x-y-13=0": NO}),
        ("How far is it?", "12 (M1) (A1)", {"12": OK, "13": NO}),
        ("How far is it?", "12 (follow through from part a)", {"12.0": OK, "13": NO}),
        ("Give a multiple of 6.", "12 (many other answers are possible)", {"12": OK, "18": ASK}),
        ("Estimate it.", "40 (accept any sensible estimate)", {"40": OK, "42": ASK}),
        ("What is the conclusion?", "do not reject H0", {"Do not reject H0": OK}),
        ("等腰三角形的一个外角是110°，求顶角。", "70°或40°", {"40°或70°": OK, "70°": NO}),
        ("写出一个比3小的质数或合数，写出一个即可。", "2或4", {"2": OK, "5": NO}),
        (
            "It is 14 by 9.\nPart A: Find the perimeter.\nPart B: Find the area.",
            "A: 46; B: 126",
            {"46, 126": OK, "Part A: 126 Part B: 46": NO},
        ),
        ("Find the cost.", "£1,200-£1,300", {"1250": OK, "1301": NO}),
        ("Simplify 20 - 10m - 11m.", "20-21m", {"20 - 21m": OK, "20.5": NO}),
        ("What was the score?", "21-23", {"21-23": OK, "22": ASK}),
        ("Find x if |x - 5| = 2.", "5 ± 2", {"5": ASK, "9": NO}),
        ("Find the roots of x^2 - 4x - 5.", "2 ± 3", {"5, -1": OK, "2": NO}),
        ("Find it.", f"{'1' * 400}-{'2' * 400}", {"5": NO}),
        *(
            ("Give the next term.", f"17 {code}", {"17": OK, "34": NO})
            for code in ("B1", "M1 A1", "M1A1", "[2]", "(2)")
        ),
        ("(a) Find x. (b) Find y.", "(a) 17 B1 (b) 3n + 2 B2", {"17, 3n+2": OK, "17 / 3n+2": OK}),
        ("Which cell?", "cell A1", {"Cell A1": OK}),
        ("Write 8 : 34 in the form 1 : n.", "1 : 4.25 oe in form 1:n", {"1:4.25": OK, "4:17": NO}),
        ("Find the probability.", "4/9 oe (accept 0.44 or better)", {"0.444": OK, "0.44": OK, "41/81": NO}),
        ("解方程。", "无解（x=3是增根）", {"无解": OK, "x=3": NO}),
        ("求单调递减区间。", "(0,2)（写成(0,2]也给分）", {"（0，2]": OK, "(0,2)": OK, "(-2,2)": NO}),
        ("(a) Find P(A). (b) Find P(B). Give your answers in lowest terms.", "(a) 1/2 (b) 5/12", {"2/4, 5/12": NO}),
        ("(a) Find P(A). (b) Find P(B). Give your answer in lowest terms.", "(a) 1/2 (b) 5/12", {"2/4, 5/12": OK}),
        ("Expand x(2 + y).", "2(x)+xy", {"2x+xy": OK}),
    ],
)
def test_shorthand(problem, key, expected):
    assert dict(zip(expected, (row.grade for row in graded(problem, key, list(expected))), strict=True)) == expected


def documented():
    page = (Path(__file__).parents[2] / "docs" / "grading.md").read_text()
    table = page.partition("## Shorthand in a key")[2].partition("\n## ")[0]
    return [[cell.strip(" `") for cell in line.split("|")[2:-1]] for line in table.splitlines() if line[:1] == "|"][2:]


@pytest.mark.parametrize(("key", "problem", "right", "wrong", "doubtful"), documented())
def test_the_documented_shorthand(key, problem, right, wrong, doubtful):
    expected = {answer: grade for answer, grade in {right: OK, wrong: NO, doubtful: ASK}.items() if answer}
    assert [row.grade for row in graded(problem, key, list(expected))] == list(expected.values())


def test_a_range_is_read_by_the_files_decimal_mark():
    assert [row.grade for row in graded("Miss die Länge.", "1,2-1,3", ["1,25", "1,4"], mark=",")] == [OK, NO]


def test_a_questions_rules_outrank_the_batchs_and_its_key_does_too():
    strict = Policy(can_solve=False, require_unit=True, form="lowest-terms")
    assert graded("", "12 cm", ["12"], policy=strict)[0].grade == NO
    assert graded("", "12 cm", ["12"], policy=strict, require_unit=False)[0].grade == OK
    assert graded("", "12 (cm)", ["12"], policy=strict)[0].grade == OK
    assert graded("", "3/4", ["6/8"], policy=strict)[0].grade == NO
    assert graded("", "3/4 oe", ["6/8"], policy=strict)[0].grade == OK
    assert graded("", "3/4", ["0.75"], policy=strict, form="decimal")[0].grade == OK


def test_margin_tolerance_and_accept():
    assert [row.grade for row in graded("", "47", ["49", "49.1"], margin=2)] == [OK, NO]
    assert [row.grade for row in graded("", "200", ["209", "220"], tolerance=0.05)] == [OK, NO]
    assert [row.grade for row in graded("", "3", ["3", "5.0", "4"], accept=("5",))] == [OK, OK, NO]


@pytest.mark.parametrize(
    ("answer", "grade", "score"),
    [
        *(
            (answer, OK, 3)
            for answer in [
                "a) 7 b) 9",
                "(b) 9 (a) 7",
                "7, 9",
                "7 and 9",
                "7 9",
                "7;9",
                "7\n9",
                "a 7 b 9",
                "a=7 b=9",
                "A: 7, B: 9",
                "a. 7\nb. 9",
                "1) 7 2) 9",
                "①7 ②9",
                "i) 7 ii) 9",
                "11a) 7 11b) 9",
                "Part A: 7, Part B: 9",
                "median 7 range 9",
                "range=9, median=7",
                "7 b) 9",
                "a)7b)9",
                "(a) 7 (b) 12-3=9",
            ]
        ),
        ("a) 7 b) 1", NO, 1),
        ("a) 7", NO, 1),
        ("7", NO, 1),
        ("a) 7 b) idk", NO, 1),
        ("b) 9", NO, 2),
        ("range 9", NO, 2),
        ("a) 9 b) 9", NO, 2),
        ("9, 7", NO, 0),
        ("median 9, range 7", NO, 0),
        ("4", NO, 0),
        ("idk", "blank", 0),
        ("9", ASK, None),
        ("a) 7 b) foo(9)", ASK, None),
    ],
)
def test_parts_score_apart_however_they_are_labelled(answer, grade, score):
    (row,) = graded(SCORES, "(a) 7 (b) 9", [answer], marks=(1, 2))
    assert (row.grade, row.score, row.out_of) == (grade, score, 3)
    assert [(part.part, part.out_of) for part in row.parts] == [("a", 1), ("b", 2)]


def test_without_marks_a_question_is_all_or_nothing():
    rows = graded(SCORES, "(a) 7 (b) 9", ["7, 9", "7, 8", "9", "a) 1 b) foo(9)"])
    assert [(row.grade, row.score, row.out_of) for row in rows] == [(OK, 1, 1), *[(NO, 0, 1)] * 3]
    assert [(part.grade, part.score) for part in rows[1].parts] == [(OK, None), (NO, None)]


def test_one_number_of_marks_is_shared_evenly_and_a_list_makes_parts():
    assert graded(SCORES, "7, 9", ["7, 8"], marks=(3,))[0].score == 1.5
    assert graded("", "2, 3, 5", ["2, 3; 6"], parts=("2, 3", "5"), marks=(2, 1))[0].score == 2
    assert graded("Solve x^2 = 9.", "3, -3", ["3, 4"], marks=(2,))[0].score == 0


def test_marks_that_do_not_fit_the_key_are_an_error_and_no_wrong_answer():
    (row,) = graded("", "7", ["7"], marks=(1, 2))
    assert (row.grade, row.score, "`marks`" in row.error) == ("error", None, True)


def test_what_is_accepted_for_one_part_earns_only_that_part():
    answers = ["a) 7 b) 10", "b) 10", "a) 10 b) 9", "10"]
    assert [row.score for row in graded(SCORES, "(a) 7 (b) 9", answers, marks=(2,), accept=("(b) 10",))] == [
        2,
        1,
        1,
        None,
    ]
    assert [row.score for row in graded(SCORES, "(a) 7 (b) 9 (accept 10)", answers, marks=(2,))] == [2, 1, 1, None]


def test_the_parts_of_a_whole_accepted_answer_are_right_only_together():
    rows = graded(SCORES, "(a) 7 (b) 9", ["8, 10", "8, 9"], marks=(2,), accept=("(a) 8 (b) 10",))
    assert [row.score for row in rows] == [2, 1]


def test_an_accepted_value_must_name_its_part():
    assert "`accept` must say which part" in graded(SCORES, "(a) 7 (b) 9", ["7, 9"], accept=("10",))[0].error


def test_a_required_unit_binds_what_is_accepted_too():
    assert [row.grade for row in graded("", "12 cm", ["120", "120 mm"], accept=("120 mm",), require_unit=True)] == [
        NO,
        OK,
    ]


def test_every_spelling_of_the_popular_answer_waits_and_so_does_every_score_by_parts():
    assert {row.grade for row in graded("", "£65", ["£68", "68", "6800p"], pupils=[3, 1, 1])} == {ASK}
    assert {row.grade for row in graded(SCORES, "(a) 6 (b) 9", ["7, 9", "7, 8"], pupils=[3, 1], marks=(2,))} == {ASK}


def test_a_wrong_answers_group_is_one_that_its_pupils_wrote():
    rows = graded("Simplify 9/12.", "3/4", ["6/8", "0.75", ".75"], pupils=[1, 2, 1], form="lowest-terms")
    assert [row.answer_group for row in rows] == ["6/8", "0.75", "0.75"]


@pytest.mark.parametrize(
    ("answer", "score"),
    [
        ("ai) 1 aii) 2 b) 3", 3),
        ("(a)(i) 1 (ii) 5 (b) 3", 2),
        ("1, 2, 3", 3),
        ("a) 1, 2 b) 3", 3),
        ("b) 3", 1),
        ("a) i) 2 ii) 1", 0),
    ],
)
def test_parts_within_parts(answer, score):
    problem = "(a) In the table: (i) Find x. (ii) Find y. (b) Find z."
    (row,) = graded(problem, "(a)(i) 1 (ii) 2 (b) 3", [answer], marks=(3,))
    assert (row.score, [part.part for part in row.parts]) == (score, ["ai", "aii", "b"])


def test_each_part_has_its_own_instruction():
    problem, key = "(a) Expand 4(2y - 3). (b) Factorise y^2 - 49.", "(a) 8y - 12 (b) (y+7)(y-7)"
    rows = graded(problem, key, ["8y-12, (y-7)(y+7)", "(a) 8y-12 (b) y^2-49"], marks=(2,))
    assert [row.score for row in rows] == [2, 1]


@pytest.mark.parametrize(("first", "decision", "grade", "score"), [(7, OK, OK, 3), (7, NO, NO, 1), (8, OK, NO, 2)])
def test_a_ruling_settles_the_part_in_doubt(first, decision, grade, score):
    answer = f"a) {first} b) foo(9)"
    (row,) = graded(SCORES, "(a) 7 (b) 9", [answer], marks=(1, 2), ruling=Ruling(answers={answer: decision}))
    assert (row.grade, row.score) == (grade, score)


def test_a_ruling_reaches_only_answers_of_the_same_value_and_form():
    answers = ["6x(2x+3)", "3x(4x+6)", "3x(6+4x)", "(2x+3)6x"]
    ruling = Ruling(answers={"3x(4x+6)": NO})
    assert [row.grade for row in graded("", "6x(2x+3)", answers, ruling=ruling)] == [OK, NO, NO, OK]
    ruling = Ruling(answers={"0.67": OK})
    assert [row.grade for row in graded("", "2/3", ["0.67", ".67", "0.66"], ruling=ruling)] == [OK, OK, ASK]


COAT = "A coat costs £60 after a 20% reduction. What was its price before?"


def test_with_no_model_a_popular_answer_holds_nobody_up_and_points_at_the_key():
    rows = graded(COAT, "£72", ["72", "75", "48"], pupils=[11, 10, 2])
    assert [(row.grade, row.look_at) for row in rows] == [(OK, None), (NO, "key"), (NO, None)]


def test_when_more_give_another_answer_those_who_matched_the_key_wait_too():
    rows = graded(COAT, "£72", ["72", "75", "48"], pupils=[5, 6, 2])
    assert [(row.grade, row.score, row.look_at) for row in rows] == [(ASK, None, "key")] * 2 + [(NO, 0, None)]


def test_a_common_fault_of_form_a_part_left_out_or_giving_up_disputes_no_key():
    rows = graded("Share it out.", "3/4", ["3/4", "6/8", "idk"], pupils=[2, 9, 9], form="lowest-terms")
    assert [(row.grade, row.look_at) for row in rows] == [(OK, None), (NO, None), ("blank", None)]
    assert [row.grade for row in graded(SCORES, "(a) 7 (b) 9", ["7, 9", "a) 7"], pupils=[2, 9])] == [OK, NO]


def test_whatever_is_typed_the_score_fits_the_grade():
    pieces = [
        "a)",
        "(b)",
        "7",
        "9",
        ",",
        " ",
        "\n",
        "or",
        "±",
        "(",
        ")",
        "oe",
        "(i)",
        "awrt ",
        "-",
        "accept ",
        "1.5",
        "x=",
        "①",
    ]
    for seed in range(400):
        dice = random.Random(seed)
        key, answer = ("".join(dice.choices(pieces, k=dice.randint(1, 7))).strip() or "7" for _ in range(2))
        (row,) = graded(SCORES, dice.choice([key, "(a) 7 (b) 9"]), [answer], marks=(4,))
        assert (row.score is None, row.score == 4) == (row.grade == ASK, row.grade == OK), seed
        if row.parts and row.score is not None:
            assert sum(part.score for part in row.parts) == pytest.approx(row.score), seed
