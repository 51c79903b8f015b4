"""Answers to school questions get the marks that a teacher gives."""

from pathlib import Path

import pytest

from secondmark import Client
from secondmark.answers import compare

RELATIONS = {"+": "equal", "-": "different", "?": "undecided"}
BLOCKS = [
    block
    for name in ("marked.txt", "notations.txt", "worded.txt")
    for block in Path(__file__).with_name(name).read_text(encoding="utf-8").strip().split("\n\n")[1:]
]


def cases():
    for block in BLOCKS:
        problem, key, *lines = block.split("\n")
        for line in lines:
            for answer in line[2:].split("  |  "):
                yield pytest.param(problem, key, answer, RELATIONS[line[0]], id=f"{problem[:40]} | {answer}")


@pytest.mark.parametrize(("problem", "key", "answer", "relation"), list(cases()))
def test_an_answer_is_marked_as_a_teacher_marks_it(problem, key, answer, relation):
    outcome = compare(key, answer, problem)
    assert outcome.relation == relation, outcome.reason


@pytest.mark.parametrize("answer", ["0.6a + 0.4b", "(3a + 2b)/5"])
def test_a_word_after_oe_is_no_part_of_the_key(answer):
    assert Client().grade("Find OP.", key="(3/5)a + (2/5)b oe simplified", answer=answer).grade == "correct"


@pytest.mark.parametrize(
    ("key", "answer", "form", "reason"),
    [
        ("3/4", "0.8", "lowest-terms", "the value is only near the reference, and it is not in lowest terms"),
        ("1/6", "1:6", "no-ratio", "it is not written as one number, such as a fraction"),
        ("5 cm^2", "5 cm", None, "the units cm and cm^2 measure different things"),
    ],
)
def test_a_reason_names_the_whole_fault(key, answer, form, reason):
    assert compare(key, answer, form=form) == ("different", reason)


def test_abs_is_marked_as_absent_is():
    short, spelt = (Client().grade("What is 2 + 3?", key="5", answer=answer) for answer in ("abs", "absent"))
    assert (short.grade, short.reason) == (spelt.grade, spelt.reason)
