import pytest

from secondmark.files.tables import read_table
from secondmark.records.rules import NO_RULES
from secondmark.reports.gradebook import Gradebook
from secondmark.reports.tally import Tally
from tests.files import test_exports
from tests.files.test_exports import CANVAS_KEY, FORMS


@pytest.fixture
def gradebook(tmp_path, cells):
    def book(results, name="Week 3.csv"):
        with Gradebook(tmp_path / name, tally := Tally("grade")):
            for result in results:
                tally.write([result])
        return cells(tmp_path / name)

    return book


# Whatever the marking makes of it, a spreadsheet's date goes to review.
MOODLE, CANVAS = (content.replace(",?,", ",02-Jan,") for content in (test_exports.MOODLE, test_exports.CANVAS))


def test_moodles_gradebook_has_the_latest_finished_attempt_and_no_pupil_under_review(marked, gradebook):
    assert gradebook(marked(MOODLE)) == [
        ["Last name", "First name", "Email address", "Question 1", "Question 2", "Total", "Out of"],
        ["One", "Pupil", "p1@example.org", "1", "1", "2", "2"],
    ]


def test_moodles_total_is_on_the_quizs_own_scale(marked, gradebook):
    content = MOODLE.replace("Grade/2.00", "Grade/10.00").replace("02-Jan", "3")
    assert [row[3:] for row in gradebook(marked(content, "question,marks\n2,2\n"))[1:]] == [
        ["1", "2", "10", "10"],
        ["0", "2", "6.67", "10"],
    ]


def test_canvass_gradebook_has_one_assignment_weighted_by_points(marked, gradebook):
    assert gradebook(marked(CANVAS, CANVAS_KEY)) == [
        ["Student", "ID", "Section", "Week 3"],
        ["Points Possible", "", "", "2.5"],
        ["Al Pupil", "501", "6B", "2.5"],
        ["Al Pupil", "502", "6B", "0.5"],
        ["Cy Pupil", "503", "6B", ""],
    ]


def test_a_forms_gradebook_follows_the_timestamps(marked, gradebook):
    assert gradebook(marked(FORMS, "question,key\n1,4\n2,3\n"), "book.xlsx") == [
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


def test_canvas_rows_that_were_stored_with_no_marks_keep_their_points(marked, saved, gradebook):
    rows = read_table(saved(CANVAS), "grade", key_file=saved(CANVAS_KEY, "key.csv")).rows
    stored = marked([row._replace(rules=NO_RULES) for row in rows])
    assert gradebook(stored) == gradebook(marked(CANVAS, CANVAS_KEY))


def test_the_variants_of_a_question_share_its_column_and_a_later_attempt_replaces_one(marked, gradebook):
    content = """student,question_id,attempt,problem,key,answer,marks
Al,Q1,2,Halve 8.,4,4,2
Al,Q1,1,Halve 6.,3,1,2
Bo,Q1,1,Halve 4.,2,1,2
Bo,Q2,1,Name both.,(a) 7 (b) 8,(a) 7 (b) 9,1+2
"""
    assert gradebook(marked(content)) == [
        ["Student", "Q1", "Q2", "Total", "Out of"],
        ["Al", "2", "", "2", "2"],
        ["Bo", "0", "1", "1", "5"],
    ]


def test_two_quizzes_first_questions_do_not_overwrite_each_other(marked, gradebook):
    content = """student,question_id,problem,key,answer
Al,Q1,Halve 8.,4,4
Al,Q1,Double 3.,6,5
Bo,Q1,Double 4.,8,8
"""
    assert gradebook(marked(content)) == [
        ["Student", "Q1: Halve 8.", "Q1: Double 3.", "Total", "Out of"],
        ["Al", "1", "0", "1", "2"],
        ["Bo", "", "1", "1", "1"],
    ]
