import pytest

from secondmark.files.tables import read_table, rows_from
from secondmark.judging.work import names_in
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


KEYS = "question,key\nQ1,3/4\nQ2,5\n"
SAMS = "{0}8A,Q1,3/4\n{0}8A,Q2,5\n{0}8B,Q1,1/2\n{0},Q2,4\n"


@pytest.mark.parametrize(
    "content",
    [
        "Name,Form,Q1,Q2\nSam Smith,8A,3/4,5\nSam Smith,8B,1/2,4\n",
        "Name,Form,Q1,Q2\nSam Smith,8A,3/4,5\nSam  Smith,8B,1/2,4\n",
        "Surname,Forename,Class,Q1,Q2\nSmith,Sam,8A,3/4,5\nSmith,Sam,8B,1/2,4\n",
        "Name,Form,Question,Answer\n" + SAMS.format("Sam Smith,"),
        "Last name,First name,Form,Question,Answer\n" + SAMS.format("Smith,Sam,"),
        "Name,Surname,Class,Question,Answer\n" + SAMS.format("Sam,Smith,"),
    ],
)
def test_their_classes_tell_apart_pupils_of_one_name(marked, gradebook, content):
    header, *rows = gradebook(marked(content, KEYS))
    assert [[row[header.index(name)] for name in ("Student", "Class", "Total", "Out of")] for row in rows] == [
        ["Sam Smith (8A)", "8A", "2", "2"],
        ["Sam Smith (8B)", "8B", "0", "2"],
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Email,Form,Question,Answer\ns@x.org,8A,Q1,3/4\ns@x.org,8B,Q2,5\n",
        "Name,Section,Question,Answer\nSam,A,Q1,3/4\nSam,B,Q2,5\nAl,A,Q1,3/4\nAl,B,Q2,5\n",
        "Name,Form,Attempt,Q1,Q2\nSam,8A,2,3/4,5\nSam,8a,1,1,1\n",
        "Name,Attempt,Question,Answer\nSam,2,Q1,3/4\nSam,1,Q1,1\nSam,1,Q2,5\n",
    ],
)
def test_one_pupil_is_not_split(marked, gradebook, content):
    assert {tuple(row[-2:]) for row in gradebook(marked(content, KEYS))[1:]} == {("2", "2")}


def test_a_name_that_is_on_two_rows_of_a_sheet_keeps_both(marked, saved, gradebook):
    content = "Surname,Forename,Form,Q1,Q2\nLi,Sam,8A,3/4,5\nLi,Sam,8A,1/2,4\nLi,Al,8A,1/2,5\n"
    rows = gradebook(marked(content, KEYS))[1:]
    assert [(row[0], row[-2]) for row in rows] == [("Sam Li (line 2)", "2"), ("Sam Li (line 3)", "0"), ("Al Li", "1")]
    notes = read_table(saved(content), "grade", key_file=saved(KEYS, "key.csv")).notes
    assert notes[0].endswith("told apart by 'Forename', 'Surname', 'Form'.")
    assert "different pupils: 'Sam Li'" in notes[1]


def test_an_answer_that_is_replaced_with_no_sign_of_a_further_attempt_is_noted(tmp_path, marked):
    with Gradebook(tmp_path / "book.csv", tally := Tally("grade")) as book:
        tally.write(marked("Name,Question,Answer\nSam,Q1,3/4\nAl,Q1,1\nSam,Q1,1\n", KEYS))
    assert "only the last of several answers to one question from: Sam." in book.notes()[0]


@pytest.mark.parametrize("header", ["Surname,Forename,Set", "Surname,Forename,Student ID"])
def test_split_names_are_hidden_from_a_model(read, header):
    [row] = read(f"{header},problem,answer\nOkafor,Priya,7,Halve 8.,4\n")
    [given] = rows_from([{"Surname": "Okafor", "Forename": "Priya", "problem": "Halve 8.", "answer": "4"}], "grade")
    for fields in (row.fields, given.fields):
        assert {"Priya", "Okafor"} <= set(names_in("Priya Okafor: 8 / 2", fields, "Halve 8."))
