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

from secondmark.files.results import load_results
from secondmark.files.review import read_rulings
from secondmark.records.evidence import Step
from secondmark.records.question import Question
from secondmark.records.results import Judgement, Result
from secondmark.reports.gradebook import Gradebook
from secondmark.reports.page import render_report
from secondmark.reports.review_list import ReviewList
from secondmark.reports.summary import summary_lines
from secondmark.reports.tally import OUTCOMES, Tally
from tests.reports.test_review_list import save_csv

PUPILS = {"ann@x.org": "Ann O'Neil", "bo@x.org": "Bo <Li>", "cy@x.org": "Cy Day", "di@x.org": "Di Roy"}
OPEN = ("needs_review", "error")


def marked(rng, number, pupil, question, attempt):
    first, last = PUPILS[pupil].split()
    student = rng.choice([pupil, pupil.title(), f" {pupil.upper()}"])
    grade = rng.choice([*OUTCOMES["grade"], *["correct"] * 4])
    answer = "" if grade == "blank" else rng.choice(["4", "5", "six"])
    given = {"id": number, "student": student, "first_name": first, "last_name": last, "attempt": attempt}
    given |= {"answer": answer}
    judgement = Judgement(grade, "4", evidence="key", needs_review=grade in OPEN, answer_group=answer or None)
    if grade == "error":
        judgement.error = "The endpoint is down."
    elif grade == "needs_review" and rng.random() < 0.4:
        given["work"] = f"{number} + 1 = 4"
        judgement.steps = [Step(step=1, text=given["work"], valid=None, reason="", checked_by=None)]
        judgement.answer_group, judgement.about_work = f"{answer} (work {number:06x})", True
    return Result(given, question, judgement)


def a_class(seed, attempts):
    rng = random.Random(seed)
    questions = [Question.of({"problem": f"Halve {8 + n}.", "key": "4"}) for n in range(rng.randint(1, 5))]
    rows = [(p, q, attempt) for p in PUPILS for q in questions for attempt in range(rng.randint(1, attempts))]
    rng.shuffle(rows)
    return [marked(rng, number, *row) for number, row in enumerate(rows)]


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
        grades = [result.judgement.grade for result in own]
        waiting = sum(grade in OPEN for grade in grades)
        line = f"{grades.count('correct')} of {len(grades)}" + (f", {waiting} open" if waiting else "")
        assert on_page[PUPILS[row["Student"]]] == line
        latest = {result.problem.text: result.judgement.grade for result in own}
        scores = {text: "" if grade in OPEN else str(int(grade == "correct")) for text, grade in latest.items()}
        assert {text: row[text] for text in latest} == scores
        total = "" if "" in scores.values() else str(sum(map(int, scores.values())))
        assert (row["Total"], row["Out of"]) == (total, str(len(latest)))


def test_each_line_of_the_review_list_rules_on_its_own_answer_or_work(tmp_path, views):
    results = a_class(5, attempts=3)
    review = [line | {"decision": "correct"} for line in views(results)[2]]
    rulings = read_rulings(save_csv(tmp_path / "filled.csv", [review[0], *(line.values() for line in review)]))
    ruled = {(name, group, False) for name, ruling in rulings.items() for group in ruling.answers}
    ruled |= {(name, group, True) for name, ruling in rulings.items() for group in ruling.works}
    doubts = [result for result in results if result.judgement.grade == "needs_review"]
    assert ruled == {(r.question.id, r.judgement.answer_group, r.judgement.about_work) for r in doubts}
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
    assert cells(tmp_path / "book.csv") == cells(fixtures / "gradebook.csv")
    header, *filled = cells(fixtures / "review.csv")
    assert review == [dict(zip(header, line, strict=True)) | {"decision": "", "corrected_key": ""} for line in filled]
