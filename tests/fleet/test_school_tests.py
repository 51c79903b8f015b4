"""Whole school tests, graded as a teacher would."""

import csv
from collections import defaultdict
from pathlib import Path

import pytest

from secondmark import Client
from tests.harness.endpoint import GOOD_AUDIT, program
from tests.harness.services import read_rows, secondmark
from tests.harness.sums import SOUND_WORK

FIXTURES = Path(__file__).parent.parent / "fixtures" / "marking"
SOLVED = {
    "coat": ("£75", "60 / (1 - 20 / 100)"),
    "Factorise": ("6x(2x+3)", "__import__('sympy').factor('12*x**2 + 18*x')"),
    "hypotenuse": ("13 cm", "(5**2 + 12**2) ** 0.5"),
    "counters": ("7/12", "__import__('fractions').Fraction(3 + 4, 3 + 5 + 4)"),
}
WRONG_IN_9B = {
    "Q1": {"8.6", "86.4", "6.24"},
    "Q2": {"41/12", "4 2/24", "4.083", "3 4/7", "49/12", "3 13/12"},
    "Q3": {"Amy £48, Ben £36", "£28 and £21", "12", "42 each", "£36"},
    "Q4": {"£48", "£80"},
    "Q5": {"x=4/3", "x=1.33", "x=18/7", "6x", "x=-6", "3x=18"},
    "Q6": {"x^2-5x+3x-15", "x^2-15", "x^2+2x-15", "x^2-2x+15", "(x+3)(x-5)", "2x-2"},
    "Q7": {"6(2x^2+3x)", "3x(4x+6)", "2x(6x+9)", "x(12x+18)", "30x^3", "6x(2x+18)", "12x^2+18x"},
    "Q8": {"153.9cm", "153.94", "153.938", "154", "49π", "44.0", "43.98", "44", "483.6", "153.8"},
    "Q9": {"root 169", "169", "169cm", "17", "10.9"},
    "Q10": {"245", "75 because angles in a triangle add to 180", "75", "115"},
    "Q11": {"a) 7 b) 3-12", "a) 7 b) 1", "a) 7", "a) 7 b) idk", "7", "9, 7", "a) 9 b) 7"},
    "Q12": {"7:12", "5/12", "7/5", "likely", "7"},
}


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_no_grade_is_wrong_and_few_go_to_review(path):
    rows, wrong, reviews = read_rows(path.read_text()), [], 0
    with Client() as client:
        for row in rows:
            grade = client.grade(row["problem"], key=row["key"], answer=row["answer"]).grade
            reviews += grade == "needs_review"
            if grade != "needs_review" and {"blank": "incorrect"}.get(grade, grade) not in row["expected"].split(
                " or "
            ):
                wrong.append((row["key"], row["answer"], grade))
    assert wrong == []
    assert reviews <= 0.03 * len(rows)


def solves_rightly(request):
    if request.model == "auditor":
        return SOUND_WORK if "MISCONCEPTION" in request.prompt else GOOD_AUDIT
    answer, expression = next(solved for word, solved in SOLVED.items() if word in request.prompt)
    return f"ANSWER: {answer}" if request.model == "solver" else program(expression)


def test_a_class_with_a_wrong_key(fleet_settings, endpoint, tmp_path):
    endpoint.reset(solves_rightly)
    done = secondmark("grade", FIXTURES / "class_9b.csv", review=tmp_path / "review.csv", **fleet_settings)
    answers = defaultdict(lambda: defaultdict(set))
    for result in read_rows(done.stdout):
        answers[result["grade"]][result["question_id"]].add(result["answer"])
    assert answers["incorrect"] == WRONG_IN_9B
    assert answers.keys() == {"correct", "incorrect", "blank", "needs_review"}
    assert "Q4" not in answers["correct"]
    assert "The key of Q4" in done.stderr

    with (tmp_path / "review.csv").open(encoding="utf-8-sig", newline="") as file:
        lines = [(line["question"], line["answer"]) for line in csv.DictReader(file)]
    assert lines[:2] == [("Q4", "£72"), ("Q4", "£75")]
    assert sorted(lines[2:]) == [("Q11", "a) 7 b) 3 to 12"), ("Q12", ""), ("Q9", "13")]
