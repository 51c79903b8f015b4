import json
from pathlib import Path

import pytest

from secondmark.files.results import load_results, read_results
from secondmark.records.results import Result

FIXTURES = Path(__file__).parent.parent / "fixtures" / "format1"


def first_of(name):
    return next(read_results(FIXTURES / name))


@pytest.mark.parametrize("name", ["solved.jsonl", "graded.jsonl", "graded.json", "ruled.jsonl"])
def test_a_released_result_loses_nothing_as_a_record(name):
    stored = list(read_results(FIXTURES / name))
    before = json.dumps(stored)
    assert all(Result.from_json(each).as_json().items() >= each.items() for each in stored)
    assert json.dumps(stored) == before


def test_a_score_that_passed_through_the_first_release_is_not_taken_for_ours():
    now = Result.from_json(first_of("graded.jsonl") | {"score": 87}).as_json()
    assert (now["grade"], now["score"], now["out_of"], now["input_score"]) == ("correct", 1, 1, 87)


def test_only_work_in_doubt_is_about_work():
    doubts = [result for result in load_results(FIXTURES / "graded.jsonl") if result.judgement.grade == "needs_review"]
    assert [(result.student, result.work) for result in doubts if result.judgement.look_at == "work"] == [
        ("Dev", "3 ÷ 4")
    ]


def test_a_question_keeps_its_id_and_what_it_was_read_with():
    stored = first_of("graded.jsonl") | {"level": "Year 5", "decimal_mark": ","}
    question = Result.from_json(stored).question
    assert (question.id, question.key, question.decimal_mark) == (stored["problem_id"], "0.75 m", ",")
    assert (question.problem.text, question.problem.level) == (stored["problem"], "Year 5")


@pytest.mark.parametrize(
    ("name", "passed", "job"),
    [
        ("solved.jsonl", {"grade": 7}, "solve"),
        ("solved.jsonl", {"grade": ["a"], "student": 12}, "solve"),
        ("solved.jsonl", {"grade": "correct"}, "solve"),
        ("graded.jsonl", {"correct": True, "input_grade": "7"}, "grade"),
    ],
)
def test_a_field_that_passed_through_does_not_change_the_job(name, passed, job):
    stored = first_of(name) | passed
    result = Result.from_json(stored)
    assert (result.job, result.as_json().items() >= stored.items()) == (job, True)
