"""Each system's answers get the grades that its pupils earned."""

import csv
import io
from collections import Counter
from pathlib import Path

import pytest

from secondmark.errors import InputError
from secondmark.files.tables import read_table

SAMPLES = Path(__file__).parent.parent / "fixtures" / "exports"
RIGHT, WRONG, REVIEW = "correct", "incorrect", "needs_review"


def sheet(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def grades(results):
    return [result.judgement.grade for result in results]


def moodle(*attempts, grade="-"):
    header = ["Email address", "Status", "Grade/10.00", "Question 1", "Right answer 1", "Response 1"]
    return sheet(header, *([f"p{n}@example.org", "Finished", grade, *cells] for n, cells in enumerate(attempts)))


def canvas(text, *attempts):
    header = ["name", "id", "section", f"7: {text}", "2.0", "score"]
    return sheet(header, *([f"P {n}", n, "7B", *cells, ""] for n, cells in enumerate(attempts, 1)))


@pytest.mark.parametrize(
    ("name", "keys", "totals"),
    [
        ("moodle.csv", None, [2, 1, 0]),
        ("moodle_drag_drop.csv", None, [3, 0]),
        ("moodle_choice.csv", None, [5, 0]),
        ("moodle_stack.csv", None, [2, 0]),
        ("canvas.csv", "canvas_key.csv", [2, 1, 0]),
        ("canvas_blanks.csv", "canvas_blanks.key.csv", [2, 0]),
        ("msforms_quiz.xlsx", "k.key.csv", [2, 0]),
        ("msforms_quiz.xlsx", "n.key.csv", [2, 0]),
        ("msforms_posted_anonymous.xlsx", "k.key.csv", [2, 0]),
        ("blackboard_wide.csv", "n.key.csv", [2, 0]),
        ("blackboard_long.csv", "bb.key.csv", [2, 0, 1]),
        ("blackboard_long.csv", "n.key.csv", [2, 0, 1]),
        ("kahoot.xlsx", None, [2, 0, 1]),
    ],
)
def test_each_sample_gives_its_totals_with_nothing_open(marked, name, keys, totals):
    scores = Counter()
    for result in marked(SAMPLES / name, keys and SAMPLES / keys):
        scores[result.student] += result.judgement.score
    assert list(scores.values()) == totals


def test_an_anonymous_form_names_its_pupils_by_their_own_answer(marked):
    results = marked(SAMPLES / "msforms_posted_anonymous.xlsx", SAMPLES / "k.key.csv")
    assert [result.student for result in results[::2]] == ["Ada Right", "Ben Wrong"]


def test_a_point_may_mark_thousands_where_the_keys_write_decimal_commas(marked):
    assert grades(marked(SAMPLES / "thousands_points.xlsx")) == [RIGHT, WRONG, REVIEW, WRONG, RIGHT, WRONG]
    assert grades(marked("problem,key,answer\nHow far?,2.25,2.25\nHow many?,1450,1.450\n")) == [RIGHT, WRONG]


@pytest.mark.parametrize(
    ("question", "key", "answer", "grade"),
    [
        ("Which is simplest?: 1/2; 2/4; 0.5", "1/2", "0.5", WRONG),
        ("Which is a mixed number?\n: 1 1/2\n; 11/2\n", "1 1/2", "11/2", WRONG),
        ("Simplify: 2: 4. Choose: 1: 2; 2: 4; 4: 8", "1: 2", "2: 4", WRONG),
        ("Tick the primes: 2; 9; 11", "2; 11", "2", WRONG),
        ("Tick the primes: 2; 9; 11", "2; 11", "-", "blank"),
        ("Put in order, smallest first: 3; 1; 2", "1; 2; 3", "3; 2; 1", WRONG),
        ("Which is least: 0.5; 0.7; 0.9", "0.5", "0.50", RIGHT),
        ("[[1]] is a decimal; [[1]] -> {1/2 / 0.5}", "{0.5}", "{1/2}", WRONG),
        ("[[1]] + [[2]]; [[1]] -> {1 / 2}", "{1} {2}", "{} {}", "blank"),
        ("Label it.", "Drop zone 1 -> {1. 1/2}", "Drop zone 1 -> {2. 0.5}", WRONG),
        ("Match. {a; b} -> {1; 2}", "a -> 1; b -> 2", "b -> 2", WRONG),
        ("Halve 1: _____ Halve 6: _____", "part 1: 0.5; part 2: 3", "part 1: 1/2; part 2: 3", RIGHT),
        ("Halve 1: _____ Halve 6: _____", "part 1: 0.5; part 2: 3", "part 1: 3; part 2: 0.5", WRONG),
        ("Halve 1: _____ Halve 6: _____", "part 1: 0.5; part 2: 3", "part 1: ; part 2: 3", WRONG),
        ("Halve 1: _____ Halve 6: _____", "part 1: 0.5; part 2: 3", "part 1: ; part 2: ", "blank"),
        ("A circle's area?", "4*%pi", "Seed: 1; ans1: 4*%pi [score]; prt1: # = 1 | prt1-1-T", RIGHT),
        ("A number?", "4", "Seed: 1; prt1: !", "blank"),
        ("A line?", "2*x", "Seed: 1; ans1: 2x [invalid]; prt1: !", RIGHT),
        ("Give an even number.", "4", "Seed: 1; ans1: 6 [score]; prt1: # = 1 | prt1-1-T", REVIEW),
        ("Both?", "Seed: 1; a: 1 [score]; b: 2 [score]", "Seed: 1; a: 2 [score]; b: 1 [score]; p: # = 0", WRONG),
        ("Both?", "Seed: 1; a: 1 [score]; b: 2 [score]", "Seed: 1; a: 1 [score]; b: 2.0 [valid]; p: !", RIGHT),
    ],
)
def test_moodles_question_types(marked, question, key, answer, grade):
    assert grades(marked(moodle((question, key, answer)))) == [grade]


def test_shuffled_options_are_one_question(marked):
    attempts = [("Pick.: 1; 2; 3", "2", "2"), ("Pick.: 3; 2; 1", "2", "1"), ("Pick.: 2; 1; 3", "2", "-")]
    results = marked(moodle(*attempts), "question,key\n1,1\n")
    assert (len({result.question.id for result in results}), grades(results)) == (1, [WRONG, RIGHT, "blank"])


def test_an_attempt_with_moodles_full_marks_is_never_marked_wrong(marked):
    attempt = ("Measure the line.", "7.5", "7.2")
    assert grades(marked(moodle(attempt, grade="10.00")) + marked(moodle(attempt, grade="0.00"))) == [REVIEW, WRONG]
    assert grades(marked(moodle(attempt, grade="10.00"), "question,margin\n1,0.3\n")) == [RIGHT]


def test_a_pupil_who_made_no_attempt_has_no_result(saved):
    table = read_table(saved(moodle(("Halve 8.", "4", "-")) + "no@example.org,-,-,-,-,-\n"), "grade")
    assert [(row.fields["student"], row.error) for row in table.rows] == [("p0@example.org", None)]
    assert "no attempt" in table.notes[-1]


def test_canvass_blanks_keep_their_order_and_score_apart(marked):
    content = canvas("[p] then [q].", ("1\\,000,2", "2.0"), ("1000,3", "1.0"), (",2", "1.0"), ("", "0.0"))
    results = marked(content, 'question,key\n7,"1000; 2"\n')
    assert len({each.question.id for each in results}) == 1
    assert [(each.judgement.grade, each.judgement.score) for each in results] == [
        (RIGHT, 2),
        (WRONG, 1),
        (WRONG, 1),
        ("blank", 0),
    ]


def test_a_canvas_formula_question_has_each_pupils_own_numbers(marked):
    content = canvas("Work out [a] - [b]", ("a=>6.0,b=>-2,8", "2.0"), ("a=>5,b=>1,3", "0.0"), ("a=>5,b=>1,", "0.0"))
    assert [(each.problem.text, each.judgement.grade) for each in marked(content)] == [
        ("Work out 6 - (-2)", RIGHT),
        ("Work out 5 - 1", WRONG),
        ("Work out 5 - 1", "blank"),
    ]
    with pytest.raises(InputError, match="key of different problems"):
        marked(content, "question,key\n7,8\n")


def test_canvass_matches_have_no_order(marked):
    content = canvas("Match.", ("1/2=>0.5,1/4=>0.25", "2.0"), ("1/2=>0.25,1/4=>0.5", "0.0"))
    assert grades(marked(content, "question,key\n7,1/4 => 0.25; 1/2 => 0.5\n")) == [RIGHT, WRONG]


def test_canvass_own_points_send_a_contradiction_to_review(marked):
    stripped = canvas("Work out 32 + 1", ("10", "2.0"), ("33", "0.0"), ("7", "0.0"))  # It was 3².
    assert grades(marked(stripped)) == [REVIEW, REVIEW, WRONG]
    spelt = canvas("How long?", ("0.75 m", "2.0"), ("75 cm", "0.0"))
    assert grades(marked(spelt, "question,key\n7,0.75 m\n")) == [RIGHT, RIGHT]


def test_blackboards_markup_is_read_and_a_pupils_signs_are_kept(read):
    header = ["Username", "Question ID 1", "Question 1", "Answer 1", "Possible Points 1"]
    first, second = read(
        sheet(
            header,
            ["a", "", '<p>Work out 3<sup>2</sup> &times; 2<sup>n+1</sup></p><img src="a.png">', "<p>x &lt; 3</p>", 2],
            ["b", "", "Order them.", "a<b and c>d", "0.5"],
        )
    )
    assert [first.fields[name] for name in ("problem", "answer")] == ["Work out 3^2 × 2^(n+1)", "x < 3"]
    assert ("image" in first.fields, first.rules.marks) == (True, (2,))
    assert (second.fields["answer"], second.rules.marks) == ("a<b and c>d", (0.5,))


def test_blackboards_blanks_keep_their_order(marked):
    rows = [["Username", "Question 1", "Answer 1"], ["a", "[p] then [q].", "1,2"], ["b", "[p] then [q].", "2,1"]]
    assert grades(marked(sheet(*rows), "question,key\n1,1; 2\n")) == [RIGHT, WRONG]


def test_a_form_in_another_language_does_not_make_its_anonymous_pupils_one(read):
    rows = read("Completion time,Email,Name,Name2,Halve 8.\nnow,anonyme,,Al,4\nnow,anonyme,,Bo,3\n")
    assert [row.fields["student"] for row in rows] == ["Al", "Bo"]


def test_kahoots_options_are_themselves_and_its_polls_are_left_out(marked):
    header = ["Question Number", "Question", "Answer 1", "Answer 2", "Answer 3", "Correct Answers", "Player", "Answer"]
    options = ["Pick.", "1/2", "0.5", "2/4"]
    content = sheet(
        header,
        ["1 Quiz", *options, "1/2, 2/4", "Al", "2/4"],
        ["1 Quiz", *options, "1/2, 2/4", "Bo", "0.5"],
        ["2 Multiple-select Quiz", *options, "1/2, 2/4", "Al", "2/4, 1/2"],
        ["2 Multiple-select Quiz", *options, "1/2, 2/4", "Bo", "2/4"],
        ["3 Poll", *options, "", "Al", "0.5"],
    )
    assert grades(marked(content)) == [RIGHT, WRONG, RIGHT, WRONG]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Email address,Grade/10.00,Q. 1 /5.00\na@example.org,5.00,5.00\n", "Moodle's Grades report"),
        ("Student,ID,SIS Login ID,1\nAl,1,al,4\n", "Canvas's gradebook"),
        ("Name,Question 1,Given 1\nAl,What is 3 + 1?,4\n", "seems to hold a question's text"),
        ("Name,Question 1,Given 1\nAl,Add 3 and 1.,4\nBo,Add 3 and 1.,5\n", "seems to hold a question's text"),
        ("Name,Q1,Question 1\nAl,4,1\n", "both 'Q1' and 'Question 1'"),
    ],
)
def test_a_layout_that_is_not_known_is_refused_with_the_cause(marked, content, cause):
    with pytest.raises(InputError, match=cause):
        marked(content, "question,key\n1,4\n")
