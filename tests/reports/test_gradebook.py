import pytest

from secondmark.records.results import Judgement, Result
from secondmark.reports.gradebook import Gradebook
from secondmark.reports.tally import Tally
from tests.files.test_exports import CANVAS, CANVAS_KEY, FORMS, MOODLE


@pytest.fixture
def gradebook(tmp_path, cells):
    def book(results, name="Week 3.csv"):
        with Gradebook(tmp_path / name, tally := Tally("grade")):
            for result in results:
                tally.write([result])
        return cells(tmp_path / name)

    return book


def marked(rows):
    def grade(fields):
        known = {"?": "needs_review", "": "blank", fields["key"]: "correct"}
        return known.get(fields["answer"], "incorrect")

    return [Result(row.fields, None, Judgement(grade(row.fields))) for row in rows]


def test_moodles_gradebook_has_the_latest_finished_attempt_and_no_total_under_review(read, gradebook):
    assert gradebook(marked(read(MOODLE))) == [
        ["Last name", "First name", "Email address", "Question 1", "Question 2", "Total", "Out of"],
        ["One", "Pupil", "p1@example.org", "1", "1", "2", "2"],
        ["Two", "Pupil", "p2@example.org", "0", "", "", "2"],
    ]


def test_canvass_gradebook_has_one_assignment_weighted_by_points(read, saved, gradebook):
    assert gradebook(marked(read(CANVAS, key_file=saved(CANVAS_KEY, "key.csv")))) == [
        ["Student", "ID", "Section", "Week 3"],
        ["Points Possible", "", "", "2.5"],
        ["Al Pupil", "501", "6B", "2.5"],
        ["Al Pupil", "502", "6B", "0.5"],
        ["Cy Pupil", "503", "6B", ""],
    ]


def test_a_forms_gradebook_follows_the_timestamps(read, saved, gradebook):
    assert gradebook(marked(read(FORMS, key_file=saved("question,key\n1,4\n2,3\n", "key.csv"))), "book.xlsx") == [
        ["Student", "Name", "Halve 8.", "Halve 6.", "Total", "Out of"],
        ["a@example.org", "Al", 1, 1, 2, 2],
        ["b@example.org", "Bo", 0, 1, 1, 2],
    ]


def test_in_a_long_file_the_latest_answer_counts_and_an_error_is_never_zero(gradebook, graded):
    results = [
        graded(1, "incorrect", student="=Al"),
        graded(2, "correct", student="=Al"),
        graded(3, "correct", student="Bo", attempt="10"),
        graded(4, "incorrect", student="Bo", attempt="9"),
        graded(5, "error", student="Bo", problem="Halve 6."),
        graded(6, "process_error", student="Cy", problem="Halve 6."),
    ]
    assert gradebook(results) == [
        ["Student", "What is half of 1?", "Halve 6.", "Total", "Out of"],
        ["'=Al", "1", "", "1", "1"],
        ["Bo", "1", "", "", "2"],
        ["Cy", "", "0", "0", "1"],
    ]
