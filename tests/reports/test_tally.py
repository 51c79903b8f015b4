"""Every view of a class gives the same figures."""

import html
import random
import re
import subprocess
import sys
import tracemalloc
from collections import Counter
from pathlib import Path

import pytest

from secondmark.files.results import ResultsWriter, load_results
from secondmark.files.review import read_rulings
from secondmark.records.evidence import Step
from secondmark.records.question import Question
from secondmark.records.results import Judgement, Result
from secondmark.records.rules import Rules
from secondmark.reports.gradebook import Gradebook
from secondmark.reports.page import render_report
from secondmark.reports.review_list import ReviewList
from secondmark.reports.summary import summary_lines
from secondmark.reports.tally import OUTCOMES, Tally
from tests.reports.test_review_list import save_csv

PUPILS = {"ann@x.org": "Ann O'Neil", "bo@x.org": "Bo <Li>", "cy@x.org": "Cy Day", "di@x.org": "Di Roy"}
OPEN = ("needs_review", "error")


def a_result(rng, number, pupil, question, attempt):
    first, last = PUPILS[pupil].split()
    student = rng.choice([pupil, pupil.title(), f" {pupil.upper()}"])
    grade = rng.choice([*OUTCOMES["grade"], *["correct"] * 4])
    answer = "" if grade == "blank" else rng.choice(["4", "5", "six"])
    given = {"id": number, "student": student, "first_name": first, "last_name": last, "attempt": attempt}
    given |= {"answer": answer}
    judgement = Judgement(grade, reference="4", evidence="key", needs_review=grade in OPEN, answer_group=answer or None)
    judgement.out_of = out_of = question.out_of
    judgement.score = {"correct": out_of, "incorrect": rng.choice([0, out_of // 2])}.get(grade, 0)
    if grade in OPEN:
        judgement.score = None
    if grade == "error":
        judgement.error = "The endpoint is down."
    elif grade == "needs_review" and rng.random() < 0.4:
        given["work"] = f"{number} + 1 = 4"
        judgement.steps = [Step(step=1, text=given["work"], valid=None, reason="", checked_by=None)]
        judgement.answer_group, judgement.look_at = f"{answer} (work {number:06x})", "work"
    return Result(given, question, judgement)


def a_class(seed, attempts):
    rng = random.Random(seed)
    questions = [
        Question.of({"problem": f"Halve {8 + n}.", "key": "4"}, Rules(marks=(n + 1,))) for n in range(rng.randint(1, 5))
    ]
    rows = [(p, q, attempt) for p in PUPILS for q in questions for attempt in range(rng.randint(1, attempts))]
    rng.shuffle(rows)
    return [a_result(rng, number, *row) for number, row in enumerate(rows)]


def marks_of(results):
    return sum(each.judgement.score or 0 for each in results), sum(each.judgement.out_of for each in results)


def found(pattern, page, section):
    part = "".join(re.findall(rf'<section[^>]* id="{section}">(.*?)</section>', page, re.DOTALL))
    return [tuple(map(html.unescape, groups)) for groups in re.findall(pattern, part, re.DOTALL)]


@pytest.fixture
def views(tmp_path, cells):
    def rendered(results):
        tally = Tally("grade")
        with Gradebook(tmp_path / "book.csv", tally), ReviewList(tmp_path / "review.csv", tally):
            tally.write(results)
        sheets = [cells(tmp_path / name) for name in ("book.csv", "review.csv")]
        book, review = ([dict(zip(header, row, strict=True)) for row in rows] for header, *rows in sheets)
        return summary_lines(tally), book, review, render_report(results, "")

    return rendered


@pytest.mark.parametrize("attempts", [1, 3])
@pytest.mark.parametrize("seed", range(15))
def test_all_views_agree(views, seed, attempts):
    results = a_class(seed, attempts)
    summary, book, review, page = views(results)

    totals = Counter(result.judgement.grade for result in results)
    assert Counter({name: int(rows) for rows, name in re.findall(r"(\d+) (\w+)[,.]", summary[0])}) == totals
    assert Counter({name: int(rows) for name, rows in found(r'tile (\w+)"><b>(\d+)', page, "totals")}) == totals
    score, out_of = marks_of(results)
    assert out_of == len(results) or (
        summary[1].startswith(f"Marks: {score} of {out_of}") and f"{score} of {out_of} marks" in page
    )
    assert len(found(r'class="(line)"()', page, "errors")) == totals["error"]
    by_grade = Counter()
    for rows, grade in found(r'<td>(\d+)</td>\s*<td><span class="badge (\w+)', page, "problems"):
        by_grade[grade] += int(rows)
    assert by_grade + Counter(error=totals["error"]) == totals

    doubts = [result for result in results if result.judgement.grade == "needs_review"]
    lines = [(line["count"], line["pupils"].split("; ")) for line in review]
    shown = found(r'<td>(\d+)</td>.*?"why">(.*?)<', page, "review")
    assert [(rows, names.split(", ")) for rows, names in shown] == lines
    assert Counter(name for _, names in lines for name in names) == Counter(
        PUPILS[result.student.strip().lower()] for result in doubts
    )
    assert sorted(filter(None, (line["work"] for line in review))) == sorted(filter(None, (r.work for r in doubts)))

    on_page = dict(found(r'"what">(.*?)<.*?"count">(.*?)<', page, "pupils"))
    assert (sorted(on_page), sorted(row["Student"] for row in book)) == (list(PUPILS.values()), list(PUPILS))
    for row in book:
        own = [result for result in results if result.student.strip().lower() == row["Student"]]
        own.sort(key=lambda result: result.given["attempt"])
        waiting = sum(result.judgement.out_of for result in own if result.judgement.grade in OPEN)
        line = "{} of {}".format(*marks_of(own)) + (f", {waiting} open" if waiting else "")
        assert on_page[PUPILS[row["Student"]]] == line
        latest = {result.problem.text: result for result in own}
        scores = {text: "" if (score := each.judgement.score) is None else str(score) for text, each in latest.items()}
        assert {text: row[text] for text in latest} == scores
        total = "" if "" in scores.values() else str(sum(map(int, scores.values())))
        assert (row["Total"], row["Out of"]) == (total, str(marks_of(latest.values())[1]))


def test_each_line_of_the_review_list_rules_on_its_own_answer_or_work(tmp_path, views):
    results = a_class(5, attempts=3)
    review = [line | {"decision": "correct"} for line in views(results)[2]]
    rulings = read_rulings(save_csv(tmp_path / "filled.csv", [review[0], *(line.values() for line in review)]))
    ruled = {(name, group, False) for name, ruling in rulings.items() for group in ruling.answers}
    ruled |= {(name, group, True) for name, ruling in rulings.items() for group in ruling.works}
    doubts = [result for result in results if result.judgement.grade == "needs_review"]
    assert ruled == {(r.question.id, r.judgement.answer_group, r.judgement.look_at == "work") for r in doubts}
    assert {about_work for *_, about_work in ruled} == {False, True}


def test_a_nameless_pupil_and_a_question_with_no_text_are_called_the_same_everywhere(views, graded):
    _, [row], [line], page = views([graded(7, "needs_review", problem=None, question_id="2")])
    assert (row["Student"], list(row)[1]) == (line["pupils"], line["problem"]) == ("Row 7", "Question 2")
    assert found(r'"what">(.*?)<.*?"why">(.*?)<', page, "review") == [("Question 2", "Row 7")]


def test_an_answer_that_only_looks_like_a_piece_of_work_shows_none(views, graded):
    [line] = views([graded(1, "needs_review", answer="4 (work it out)", work="2 + 2", steps=[])])[2]
    assert (line["answer"], line["work"]) == ("4 (work it out)", "")


def test_the_totals_alone_hold_nothing_of_a_row(graded):
    results = [graded(n, "needs_review", student=str(n), answer=str(n), problem_id=str(n)) for n in range(2000)]
    tally = Tally("grade")
    tracemalloc.start()
    tally.write(results)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (tally.review, held < 2000) == (2000, True)


def test_only_the_page_loads_jinja():
    views = ", ".join(f"secondmark.reports.{name}" for name in ("summary", "gradebook", "review_list"))
    program = f"import sys, {views}; assert 'jinja2' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_released_results_give_the_gradebook_and_review_list_of_the_release(tmp_path, views, cells):
    fixtures = Path(__file__).parent.parent / "fixtures" / "format1"
    review = views(list(load_results(fixtures / "graded.jsonl")))[2]
    now, then = cells(tmp_path / "book.csv"), cells(fixtures / "gradebook.csv")
    assert now[0] == ["Student", "q1", "q2", "q3", "q4", "Total", "Out of"]
    assert [[*row[:1], *row[-2:]] for row in now] == [[*row[:1], *row[-2:]] for row in then]
    assert [sorted(filter(None, row)) for row in now[1:]] == [sorted(filter(None, row)) for row in then[1:]]
    header, *filled = cells(fixtures / "review.csv")
    # A line's id now also says whether it is about work.
    emptied = {"decision": "", "corrected_key": "", "line_id": ""}
    assert [line.pop("question") for line in review][:1] == ["q2"]
    assert [line | emptied for line in review] == [dict(zip(header, line, strict=True)) | emptied for line in filled]


def a_question(label, key, answers):
    return "".join(f"P{n},{label},Story {label}.,{key},{answer}\n" for n, answer in enumerate(answers))


def test_a_key_in_doubt_is_named_and_a_disputed_question_is_not_the_hardest(views, marked):
    content = "student,question_id,problem,key,answer\n" + a_question("Q1", 72, [72, 75, 75, 75, 75])
    summary, _, _, page = views(marked(content + a_question("Q2", 8, "8888999") + a_question("Q3", 5, "5")))
    assert summary[2].startswith("The key of Q1 (Story Q1.) is in dispute. 4 pupils gave 75 and 1 gave 72.")
    assert summary[3].startswith("Look at the key of Q2 (Story Q2.): 9 was marked wrong 3 times")
    assert [text for text, _ in found(r'"what">(.*?)<()', page, "keys")] == ["Q1 (Story Q1.)", "Q2 (Story Q2.)"]
    assert [text for text, _ in found(r'"what">(.*?): Story .*?<()', page, "problems")] == ["Q2", "Q3", "Q1"]
    assert found(r'"what">(.*?)<()', page, "review")[0][0] == "Q1: Story Q1."
    assert page.count("Key in dispute") == 1


def test_parts_show_in_the_report_and_the_results_sheet(tmp_path, views, marked, cells):
    results = marked("key,answer,marks\n(a) 7 (b) 8,(a) 7 (b) 9,1+2\n(a) 7 (b) 8,(a) 7 (b) 8,1+2\n")
    shown = found(r'Part \((.)\).*?"count">(.*?)<', views(results)[3], "problems")
    assert shown == [("a", "2 right of 2"), ("b", "1 right of 2")]
    with ResultsWriter(tmp_path / "results.csv", "grade") as writer:
        writer.write(results)
    row = dict(zip(*cells(tmp_path / "results.csv")[:2], strict=True))
    assert (row["score"], row["out_of"], row["parts"]) == ("1", "3", "(a) correct, 1 of 1; (b) incorrect, 0 of 2")


def test_attempts_whose_total_differs_from_moodles_are_listed(views, marked):
    header = "Name,Grade/10.00,Response 1,Right answer 1,Response 2,Right answer 2,Response 3,Right answer 3\n"
    rows = "Al,6.67,1,1,2,2,0,3\nBo,6.67,1,1,4,2,5,3\nCy,-,1,1,6,2,7,3\nDi,0.00,1,1,8,2,9,3\n"
    summary, _, _, page = views(marked(header + rows))
    assert summary[1:] == [
        "The total differs from Moodle's in 2 attempts:",
        "  Bo: 3.33 here and 6.67 in Moodle, out of 10",
        "  Di: 3.33 here and 0 in Moodle, out of 10",
    ]
    assert found(r'"what">(.*?)<()', page, "moodle") == [("Bo", ""), ("Di", "")]
