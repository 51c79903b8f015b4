import pytest

from secondmark.errors import InputError
from secondmark.files.tables import read_table

MOODLE = """\
Last name,First name,Email address,Status,Started,Grade/2.00,Question 1,Response 1,Right answer 1,Question 2,\
Response 2,Right answer 2
One,Pupil,p1@example.org,Finished,10 March 2026 9:00 AM,2.00,Solve x + 3 = 0.,'-3,'-3,Halve 8.,4,4
One,Pupil,P1@example.org,Finished,9 March 2026 9:00 AM,0.00,Solve x + 3 = 0.,3,'-3,Halve 6.,2,3
One,Pupil,p1@example.org,In progress,11 March 2026 9:00 AM,-,Solve x + 3 = 0.,-,'-3,Halve 6.,-,3
Two,Pupil,p2@example.org,Finished,9 March 2026 9:00 AM,0.00,Solve x + 3 = 0.,-,'-3,Halve 6.,?,3
Overall average,,,,,1.00,,,,,,
"""
CANVAS = """\
name,id,sis_id,section,submitted,attempt,"41: Halve 8.
Quickly.",2.0,42: Halve 6.,2.0,43: Halve 4.,0.5,n correct,score
Al Pupil,501,S1,6B,2026-03-04 09:10:00 UTC,2,4,2.0,,,2,0.5,2,2.5
Al Pupil,501,S1,6B,2026-03-03 09:10:00 UTC,1,5,0.0,3,2.0,,,1,2.0
Al Pupil,502,S2,6B,2026-03-04 09:12:00 UTC,1,,0.0,,,2,0.5,1,0.5
Cy Pupil,503,S3,6B,2026-03-04 09:12:00 UTC,1,?,0.0,,,2,0.5,1,0.5
"""
CANVAS_KEY = "question,key\n41,4\n42,3\n43,2\n"
FORMS = """\
Timestamp,Email Address,Score,Name,Halve 8.,Halve 8. [Score],Halve 8. [Feedback],Halve 6.
3/4/2026 9:30:00,a@example.org,1 / 2,Al,4,1.00 / 1,,3
3/4/2026 9:10:00,a@example.org,1 / 2,Al,5,0.00 / 1,,3
3/4/2026 9:10:00,b@example.org,0 / 2,Bo,,0.00 / 1,,3
"""


def brief(rows):
    return [(row.fields["student"], row.fields.get("key"), row.fields["answer"]) for row in rows]


def test_moodle_gives_a_row_for_each_pupil_and_question(read):
    rows = read(MOODLE)
    assert brief(rows[:2] + rows[-2:]) == [
        ("p1@example.org", "-3", "-3"),
        ("p1@example.org", "4", "4"),
        ("p2@example.org", "-3", ""),
        ("p2@example.org", "3", "?"),
    ]
    assert [row.fields["problem"] for row in rows[1:4:2]] == ["Halve 8.", "Halve 6."]
    assert len({row.fields["id"] for row in rows}) == len(rows) == 8


def test_moodle_without_its_optional_columns_says_which_boxes_to_tick(read):
    with pytest.raises(InputError, match="“question text” and “right answer”"):
        read("Email address,Response 1\np@example.org,4\n")


def test_moodle_states_its_decimal_mark_in_its_grade_header(read):
    assert read(MOODLE.replace("Grade/2.00", '"Grade/2,00"'))[0].fields["decimal_mark"] == ","


def test_a_key_by_number_is_refused_where_the_questions_differ_between_pupils(read, saved):
    with pytest.raises(InputError, match="key of different problems"):
        read(MOODLE, key_file=saved("question,key\n2,4\n", "key.csv"))


def test_canvas_is_read_by_position_and_leaves_out_questions_not_given(read, saved):
    rows = read(CANVAS, key_file=saved(CANVAS_KEY, "key.csv"))
    assert brief(rows[:6]) == [
        ("501", "4", "4"),
        ("501", "2", "2"),
        ("501", "4", "5"),
        ("501", "3", "3"),
        ("502", "4", ""),
        ("502", "2", "2"),
    ]
    assert rows[0].fields["problem"] == "Halve 8.\nQuickly."


def test_a_canvas_question_with_a_damaged_header_is_never_dropped_in_silence(read):
    with pytest.raises(InputError, match="columns 9 and 10"):
        read(CANVAS.replace("Halve 6.,2.0", "Halve 6.,points"))


def test_a_row_of_totals_is_not_a_pupil(read):
    assert len(read(FORMS + "Total,,,,9,,,9\n")) == 6


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("key.csv", "question,key\nHalve 8.,4\n  halve  6. ,3\n"),
        ("key.csv", "Question;Answer\nQ1;4\nQ2;3\n"),
        ("key.csv", "question,key\n1: Halve 8.,4\n2: Halve 6.,3\n"),
        ("key.json", '{"Halve 8.": 4, "Halve 6.": "3"}'),
        ("key.jsonl", '{"id": 2, "key": 3}\n{"id": 1, "key": 4}\n'),
        ("key.xlsx", [["question_id", "Correct answer"], [1, 4], [2, 3]]),
    ],
)
def test_a_key_file_names_a_question_by_text_header_or_number(read, saved, name, keys):
    rows = read(FORMS, key_file=saved(keys, name))
    assert brief(rows[:2]) == [("a@example.org", "4", "4"), ("a@example.org", "3", "3")]


def test_keys_are_not_matched_by_position_when_a_column_might_be_no_question(read, saved):
    form = "Timestamp,Who teaches you?,Halve 8.,Halve 6.\nnow,Mr X,4,3\n"
    with pytest.raises(InputError, match="No entry"):
        read(form, key_file=saved("question,key\n1,4\n2,3\n", "key.csv"))


def test_unused_keys_and_unkeyed_questions_are_named_before_any_row(saved):
    table = read_table(saved(CANVAS), "grade", key_file=saved("question,key\n41,4\n43,2\n99,1\n", "key.csv"))
    assert table.notes[-2].endswith("match no question: '99'.")
    assert table.notes[-1] == "These questions have no key: 'Halve 6.'."


def test_two_keys_for_one_question_are_refused(read, saved):
    with pytest.raises(InputError, match="line 3: '41' has two keys"):
        read(CANVAS, key_file=saved("question,key\n41,4\n41,5\n", "key.csv"))


def test_a_key_that_excel_made_a_date_sends_its_rows_to_review(read, saved):
    assert "is a date" in read(CANVAS, key_file=saved("question,key\n41,02-Jan\n", "key.csv"))[0].doubt.reason


def test_a_teachers_own_sheet_takes_problems_and_keys_from_the_key_file(read, saved):
    keys = saved("id;problem;key\n1;Halve 7.;3,5\n", "key.csv")
    for content in ("Name,Q1,Remarks\nAl,3.5,late\n", "Name,Question,Answer\nAl,Q1,3.5\n"):
        [row] = read(content, key_file=keys)
        assert [row.fields[name] for name in ("student", "problem", "key", "answer")] == [
            "Al",
            "Halve 7.",
            "3.5",
            "3.5",
        ]
