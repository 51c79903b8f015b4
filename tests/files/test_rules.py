"""Rules are read alike from rows, key files and keywords, and a sheet's column is one only when it must be."""

import pytest

from secondmark import Client
from secondmark.errors import InputError
from secondmark.files.tables import read_table, rows_from
from secondmark.records.rules import NO_RULES, Rules

TYPED = [
    ("tolerance", "5%", Rules(tolerance=0.05)),
    ("tolerance", "0,05", Rules(tolerance=0.05)),
    ("tolerance", "1E-3", Rules(tolerance=0.001)),
    ("tolerance", "±0.5", Rules(margin=0.5)),
    ("margin", "+/- 0,5", Rules(margin=0.5)),
    ("margin", "2°", Rules(margin=2)),
    ("margin", "0", Rules(margin=0)),
    ("margin", "± 5 %", Rules(tolerance=0.05)),
    ("require_unit", "Yes", Rules(require_unit=True)),
    ("require_unit", "FALSE", Rules(require_unit=False)),
    ("marks", "3", Rules(marks=(3,))),
    ("marks", "1.5E+00", Rules(marks=(1.5,))),
    ("marks", "2 marks", Rules(marks=(2,))),
    ("marks", "0,5", Rules(marks=(0.5,))),
    *(("marks", text, Rules(marks=(1, 2))) for text in ("1;2", "1+2", "[1, 2]", "1,2", "1；2")),
    ("marks", "1,5 + 2", Rules(marks=(1.5, 2))),
    ("form", "2 d.p.", Rules(form="2 d.p.")),
    ("form", "-", NO_RULES),
    *(("accept", text, Rules(accept=("0.8", "80%"))) for text in ("0.8; 80%", "0.8 or 80%", '[""0.8"", ""80%""]')),
    ("accept", "(1; 2) | |x|", Rules(accept=("(1; 2)", "|x|"))),
]


@pytest.mark.parametrize(("rule", "typed", "rules"), TYPED)
def test_a_rule_is_read_alike_from_a_sheet_a_key_file_and_a_field(read, saved, rule, typed, rules):
    [in_sheet] = read(f'key,answer,{rule.title()}\n3/4,1,"{typed}"\n')
    [keyed] = read("question_id,answer\n1,1\n", key_file=saved(f'question,key,{rule}\n1,3/4,"{typed}"\n', "key.csv"))
    [field] = rows_from([{"key": "3/4", "answer": "1", rule: typed.replace('""', '"')}], "grade")
    assert in_sheet.rules == keyed.rules == field.rules == rules


def test_json_values_are_rules_and_a_listed_key_has_parts():
    given = {"marks": [1, 0.5], "accept": [2, "x"], "require_unit": True, "margin": 0.1, "form": None}
    [row] = rows_from([{"key": [1, "2 m"], "answer": "", **given}], "grade")
    assert row.rules == Rules(marks=(1, 0.5), accept=("2", "x"), require_unit=True, margin=0.1)
    assert (row.parts, row.fields["marks"]) == (("1", "2 m"), [1, 0.5])


def test_an_accepted_answer_may_have_as_many_values_as_the_key():
    [row] = rows_from([{"key": "2, 3", "answer": "", "accept": "2 or 4; 2, 5"}], "grade")
    assert row.rules.accept == ("2 or 4", "2, 5")


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        ("form", "9B"),
        ("form", ["2dp"]),
        ("tolerance", 5),
        ("tolerance", "100%"),
        ("margin", -1),
        ("margin", float("inf")),
        ("margin", "5 mm"),
        ("require_unit", "cm"),
        ("marks", 0),
        ("marks", "2/3"),
        ("marks", True),
        ("marks", "9" * 400),
        ("accept", True),
        ("accept", {"a": 1}),
    ],
)
def test_a_keyword_that_is_no_rule_is_an_error_that_names_it(rule, value):
    with Client() as client:
        result = client.grade("Q", key="3/4", answer="3/4", **{rule: value})
    assert (result.grade, f"`{rule}`" in result.error) == ("error", True)


def test_keywords_decide_the_grade_and_the_score():
    with Client() as client:
        assert client.grade("Q", key="3/4", answer="6/8", form="lowest-terms").grade == "incorrect"
        assert client.grade("Q", key="10", answer="10.4", margin=0.5).grade == "correct"
        assert client.grade("Q", key="10 cm", answer="10", require_unit=True).grade == "incorrect"
        result = client.grade("Q", key=["7", "8"], answer="(a) 7 (b) 9", marks=[1, 2], score=3)
    assert (result.score, result.out_of, result.input_score) == (1, 3, 3)


def test_a_file_to_solve_has_no_rules():
    [row] = rows_from([{"problem": "1 + 1", "form": "9B"}], "solve")
    assert (row.error, row.rules) == (None, NO_RULES)


@pytest.mark.parametrize(
    ("header", "cells", "cause"),
    [
        ("Form", ["9B", "9B", "9B"], "at line 2, it says '9B', which is no form"),
        ("Form", ["7SF", "8DP", "7SF"], "seems to name a class"),
        ("Form", ["3SF", "3SF", "3SF"], "seems to name the class"),
        ("Marks", ["2", "3", "1"], "at line 4, it differs"),
        ("Marks", ["0", "3", "0"], "not what was awarded"),
        ("Accept", ["yes", "yes", "yes"], "no answer"),
    ],
)
def test_a_column_that_is_no_rule_passes_through_with_a_note(saved, header, cells, cause):
    content = "student,question_id,key,answer,{}\nAl,1,4,4,{}\nAl,2,5,5,{}\nBo,1,4,3,{}\n".format(header, *cells)
    table = read_table(saved(content), "grade")
    assert [(row.rules, row.fields[header], row.error) for row in table.rows] == [(NO_RULES, c, None) for c in cells]
    assert (f"Passed through: '{header}'" in table.notes[0], cause in table.notes[1]) == (True, True)


@pytest.mark.parametrize("as_workbook", [False, True])
def test_a_value_on_any_one_row_is_its_whole_questions(read, as_workbook):
    rows = [["question_id", "key", "answer", "marks"], *[[1, 4, 4, ""], [2, 5, 5, ""]] * 200, [1, 4, 4, 3]]
    text = "".join(",".join(map(str, row)) + "\n" for row in rows)
    found = read(rows, "in.xlsx") if as_workbook else read(text)
    assert [row.rules.marks for row in found] == [(3,), None] * 200 + [(3,)]


def test_the_last_row_can_show_that_marks_were_awarded(read):
    assert {row.rules for row in read("key,answer,marks\n" + "4,4,2\n" * 1000 + "4,5,1\n")} == {NO_RULES}


def test_a_column_can_be_named_as_a_rule_or_as_none(read):
    content = "key,answer,Marks,Worth,Max marks\n4,4,1,2,3\n"
    chosen = [{}, {"marks": "Worth"}, {"marks": ""}]
    assert [read(content, columns=columns)[0].rules.marks for columns in chosen] == [(3,), (2,), None]
    with pytest.raises(InputError, match="'Worth' cannot be the form"):
        read(content, columns={"form": "Worth"})
    with pytest.raises(InputError, match="no column 'Shape'"):
        read(content, columns={"form": "Shape"})


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("key.csv", "question,marks\n1,3\n"),
        ("key.csv", "question,key,marks,Form\n1,,3,A\n,,3,\n"),
        ("key.json", '{"1": {"marks": 3}}'),
        ("key.jsonl", '{"id": 1, "marks": 3}\n'),
    ],
)
def test_a_key_file_may_give_rules_with_no_key_and_outranks_the_rows(read, saved, name, keys):
    content = "question_id,problem,key,answer,marks,margin\n1,Halve 8.,4,4,1,0.5\n1,Halve 6.,3,3,1,0.5\n"
    rows = read(content, key_file=saved(keys, name))
    assert [(row.fields["key"], row.rules) for row in rows] == [(key, Rules(marks=(3,), margin=0.5)) for key in "43"]


def test_a_slip_among_a_key_files_rules_stops_the_run(read, saved):
    with pytest.raises(InputError, match="line 3, column 'form': `form`"):
        read("question_id,answer\n1,4\n", key_file=saved("question,key,form\n1,4,2dp\n2,5,2pd\n", "key.csv"))


def test_a_key_under_an_unknown_header_is_not_passed_over_for_the_rules_beside_it(read, saved):
    with pytest.raises(InputError, match="needs the columns"):
        read("question_id,answer\n1,4\n", key_file=saved("question,Ans,marks\n1,4,2\n", "key.csv"))


def test_a_column_headed_image_tells_problems_apart(marked):
    first, second = marked("problem,key,answer,Image\nFind x.,4,4,a.png\nFind x.,4,4,b.png\n")
    assert first.question.id != second.question.id


@pytest.mark.parametrize(("header", "cell"), [("form", "simplst"), ("Out of", "two"), ("Tolerance", "5")])
def test_a_key_files_only_rule_stops_the_run_if_it_is_mistyped(read, saved, header, cell):
    keys = saved(f"question,key,{header}\nQ1,3/4,{cell}\nQ2,5,\n", "key.csv")
    with pytest.raises(InputError, match=f"line 2, column '{header}'.*'{cell}'"):
        read("Name,Q1,Q2\nA,6/8,5\n", key_file=keys)


def test_a_slip_in_a_sheets_column_of_rules_stops_the_run(read):
    content = "question_id,key,answer,Form\n1,3/4,6/8,simplst\n2,1/2,2/4,lowest-terms\n"
    with pytest.raises(InputError, match="at line 2, it says 'simplst'"):
        read(content)
    assert {row.rules for row in read(content, columns={"form": ""})} == {NO_RULES}


def test_a_key_file_has_further_names_for_rules_and_names_the_columns_that_it_leaves(saved):
    keys = saved("Qn,Answer,Marks,Out of,Allow,Topic,Tolerence\n1,3/4,1,2,0.8,Fractions,1%\n", "key.csv")
    table = read_table(saved("Name,Q1\nA,1\n"), "grade", key_file=keys)
    assert [row.rules for row in table.rows] == [Rules(marks=(2,), accept=("0.8",))]
    assert table.notes[-2].endswith("are not used: 'Marks', 'Topic', 'Tolerence'.")
    assert "call it `tolerance`" in table.notes[-1]


def test_rules_may_be_spelt_as_headers_are_or_come_as_one_object(read, saved):
    given = {"requireUnit": True, "Marks": 2, "rules": {"marks": 3, "margin": 1}}
    [row] = rows_from([{"key": "4", "answer": "4", **given}], "grade")
    assert row.rules == Rules(require_unit=True, marks=(2,), margin=1)
    [row] = read("Name,Q1\nA,1\n", key_file=saved('{"Q1": {"key": "4", "rules": {"marks": 3}}}', "key.json"))
    assert row.rules == Rules(marks=(3,))


def test_a_near_miss_of_a_rule_passes_through_with_a_notice(saved, caplog):
    given = {"tolerence": 0.1, "marign": 1, "rules": {"marks": 2, "house": "red"}, "format": "A4", "remarks": "-"}
    [row] = rows_from([{"key": "4", "answer": "4", **given}], "grade")
    assert (row.rules, given.items() <= row.fields.items()) == (NO_RULES, True)
    assert [message.split()[0] for message in caplog.messages] == ["'tolerence'", "'marign'", "`rules`"]
    for content in ('{"key": "4", "answer": "4", "mark": 2}\n', "key,answer,mark\n4,4,2\n"):
        assert "call it `marks`" in read_table(saved(content, "in.txt"), "grade").notes[-1]


def test_advice_on_a_tolerance_uses_its_own_number():
    [row] = rows_from([{"key": "4", "answer": "4", "tolerance": 5}], "grade")
    assert "Write 5% for a share of the key, or ±5 for a distance" in row.error
