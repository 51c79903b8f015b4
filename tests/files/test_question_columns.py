"""A column of labels is the question's id and a column of text its problem, however they are headed."""

import pytest

from secondmark.files.tables import rows_from

MIXED = "Work out 2 1/3 + 1 3/4 as a mixed number."
HEADERS = [
    "Question,Question text",
    "Q,Question",
    "Qn,Problem",
    "No.,Question",
    "#,Text",
    "Question number,Q",
    "Question,What was set",
]


@pytest.mark.parametrize("headers", HEADERS)
def test_a_key_files_text_decides_the_grade(marked, headers):
    [result] = marked("Name,Q1\nA,49/12\n", f"{headers},Answer\nQ1,{MIXED},4 1/12\n")
    assert (result.problem.text, result.judgement.grade) == (MIXED, "incorrect")


@pytest.mark.parametrize("headers", HEADERS)
def test_so_does_the_text_beside_the_answers(marked, headers):
    results = marked(f"Name,{headers},Key,Answer\nA,1,{MIXED},4 1/12,49/12\nB,1,{MIXED},4 1/12,4 1/12\n")
    assert [(each.label, each.judgement.grade) for each in results] == [("1", "incorrect"), ("1", "correct")]


def test_a_label_is_not_solved_or_graded_in_place_of_the_text(read):
    [solved] = read(f"Question,Question text\nQ1,{MIXED}\n", job="solve")
    [graded] = rows_from([{"question": "Q1", "question_text": MIXED, "answer": "4"}], "grade")
    assert (solved.fields["problem"], graded.fields["problem"], graded.fields["question_id"]) == (MIXED, MIXED, "Q1")


@pytest.mark.parametrize("numbers", ["1234", "1122"])
def test_the_numbers_of_rows_or_pupils_are_not_those_of_questions(read, numbers):
    rows = "{},A,Halve 8.,4\n{},A,Halve 6.,3\n{},B,Halve 8.,4\n{},B,Halve 6.,3\n".format(*numbers)
    assert [row.fields.get("question_id") for row in read("No.,Name,Question,Answer\n" + rows)] == [None] * 4


def test_a_remark_in_a_key_file_is_no_problem(marked):
    [result] = marked("Name,Q1\nA,4\n", "Question,Key,Hint\nQ1,4,Find half of it.\n")
    assert result.problem.text == ""


@pytest.mark.parametrize(
    ("header", "name"),
    [("Q2(b)", "2b"), ("Q2b", "2 (b)"), ("Q2（b）", "2b"), ("Qn 2 b", "2b)"), ("Q2(b)(ii)", "2bii"), ("Q2(g)", "2g")],
)
def test_a_part_is_matched_however_it_is_punctuated(read, saved, header, name):
    keys = saved(f"question,key\n2a,1\n{name},5\n", "key.csv")
    assert [row.fields["key"] for row in read(f"Name,Q2a,{header}\nA,1,5\n", key_file=keys)] == ["1", "5"]
