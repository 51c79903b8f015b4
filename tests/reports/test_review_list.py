import csv
from datetime import date

import pytest

from secondmark.errors import InputError
from secondmark.files.review import read_rulings
from secondmark.records.rulings import Ruling
from secondmark.reports.review_list import ReviewList
from secondmark.reports.tally import Tally

ANSWERS = ["1/2", "1/2", "12345678901234567890", "=3", "'7", "0.50"]
ANSWER, DECISION, KEY, LINE_ID = 3, 5, 6, 10


@pytest.fixture
def listed(tmp_path, graded, cells):
    def rows(name="review.csv"):
        with ReviewList(tmp_path / name, tally := Tally("grade")):
            tally.write([graded(0), graded(0, "error")])
            tally.write([graded(n, "needs_review", answer=text, student=f"P{n}") for n, text in enumerate(ANSWERS)])
        return cells(tmp_path / name)

    return rows


def save_csv(path, rows, delimiter=",", encoding="utf-8"):
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


def test_there_is_one_line_for_each_distinct_answer_under_review(listed):
    header, first, *others = listed("review.xlsx")
    assert header[:8] == ["question", "problem", "reference", "answer", "count", "decision", "corrected_key", "reason"]
    assert first[1:10] == ["What is half of 1?", "0.5", "1/2", 2, None, None, "Because.", None, "P0; P1"]
    assert [line[ANSWER] for line in others] == ANSWERS[2:]


def test_decisions_survive_what_excel_does_to_the_answers(tmp_path, listed):
    header, *lines = listed()
    for line, mangled, typed in zip(
        lines, ["02-Jan", "1,23457E+19", "3", "7", "0,5"], ["Correct ", "wrong", "y", "0", ""], strict=True
    ):
        line[ANSWER], line[DECISION] = mangled, typed
    lines[0][KEY] = "'1/2"
    path = save_csv(tmp_path / "filled.csv", [row[::-1] for row in (header, *lines[::-1])], ";", "cp1252")
    decided = {"1/2": "correct", "12345678901234567890": "incorrect", "=3": "correct", "'7": "incorrect"}
    assert read_rulings(path) == {"half": Ruling(key="1/2", answers=decided)}


def test_a_piece_of_work_is_shown_and_decided_alone(tmp_path, graded, cells):
    result = graded(
        1, "needs_review", answer_group="1/2 (work 3fa2c1)", work="1 ÷ 2 = 1/2", process="invalid", steps=[]
    )
    with ReviewList(tmp_path / "review.csv", tally := Tally("grade")):
        tally.write([result])
    header, line = cells(tmp_path / "review.csv")
    assert (line[ANSWER], line[header.index("work")]) == ("'1/2", "1 ÷ 2 = 1/2")
    line[DECISION] = "correct"
    assert read_rulings(save_csv(tmp_path / "filled.csv", [header, line]))["half"].works == {
        "1/2 (work 3fa2c1)": "correct"
    }


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({(1, DECISION): "maybe"}, "row 2: the decision 'maybe'"),
        ({(1, KEY): date(2026, 1, 2)}, "is a date"),
        ({(1, KEY): 4, (2, KEY): 5}, "two corrected keys"),
        ({(1, DECISION): "correct", (1, LINE_ID): "LPCOA"}, "line_id"),
        ({(0, DECISION): "mark"}, "not a review list"),
    ],
)
def test_a_ruling_that_cannot_be_trusted_is_refused(listed, saved, edits, message):
    rows = listed("review.xlsx")
    for (row, column), value in edits.items():
        rows[row][column] = value
    with pytest.raises(InputError, match=message):
        read_rulings(saved(rows, "filled.xlsx"))


def test_an_untouched_list_is_replaced_but_a_filled_one_never(tmp_path, listed):
    listed()
    rows = listed()
    assert read_rulings(tmp_path / "review.csv") == {}
    rows[1][DECISION] = "correct"
    with pytest.raises(InputError, match="teacher's decisions"):
        ReviewList(save_csv(tmp_path / "review.csv", rows), Tally("grade"))


def test_a_list_filled_in_during_the_run_is_kept(tmp_path, listed, capsys):
    rows = listed()
    rows[1][DECISION] = "correct"
    with ReviewList(tmp_path / "review.csv", Tally("grade")):
        save_csv(tmp_path / "review.csv", rows)
    assert read_rulings(tmp_path / "review.csv") and read_rulings(tmp_path / "review-2.csv") == {}
    assert "review-2.csv" in capsys.readouterr().err
