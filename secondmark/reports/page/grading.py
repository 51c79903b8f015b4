"""The sections of a report on grading. Rows are tallied by problem and answer, so a million make a small page."""

import heapq
import zlib
from collections import Counter
from typing import Any

from secondmark.reports.page.evidence import answer_html, finding_html, replies_html, steps_html
from secondmark.reports.page.markup import CLIPPED, Html, badge, bar, clipped, join, table, tag
from secondmark.reports.page.paging import MAX_ITEMS, Paged
from secondmark.reports.page.sections import Section
from secondmark.reports.summary import OUTCOMES, Summary, counted

_GRADES = OUTCOMES["grade"]
_COMMONEST = 10
_SHOWN_ANSWERS = 30
_NAMED_PUPILS = 6
_DESCRIBED_ANSWERS = 60


class _Problem:
    __slots__ = ("about", "answers", "evidence", "finding", "grades", "reference", "text")

    def __init__(self, result: dict[str, Any]) -> None:
        self.text = result.get("problem") or f"Question {result.get('question_id') or result['id']}"
        self.reference = result.get("reference") or result.get("key")
        self.evidence = result.get("evidence", "none")
        self.finding = b""
        self.grades = dict.fromkeys(_GRADES, 0)
        self.answers: dict[tuple[str, str], int] = {}
        """Rows by grade and answer group."""
        self.about: dict[tuple[str, str], list[str]] = {}
        """The reason and a few pupils, of the first answers and of any that is given twice."""

    def add(self, result: dict[str, Any]) -> None:
        grade = result["grade"]
        answer = grade, result.get("answer_group") or result.get("answer") or ""
        self.grades[grade] += 1
        count = self.answers[answer] = self.answers.get(answer, 0) + 1
        if count <= _NAMED_PUPILS and (count > 1 or len(self.about) < _DESCRIBED_ANSWERS):
            self.about.setdefault(answer, [result.get("reason") or ""]).append(_pupil_name(result))

    @property
    def share_correct(self) -> float:
        return self.grades["correct"] / sum(self.grades.values())

    def body(self, finding: bytes, graded: bool) -> Html:
        rows = []
        for answer in heapq.nlargest(_SHOWN_ANSWERS, self.answers, key=self.answers.__getitem__):
            count, (reason, *pupils) = self.answers[answer], self.about.get(answer, [""])
            names = ", ".join(pupils) + (f" and {count - len(pupils):,} more" if 0 < len(pupils) < count else "")
            said = tag("code", clipped(answer[1], 300)) if answer[1] else ""
            why = answer[0] != "correct" and reason[:1].upper() + reason[1:]
            rows.append((said, f"{count:,}", *([badge(answer[0])] if graded else []), [why, tag("span.why", names)]))
        rarer = len(self.answers) - len(rows)
        return tag(
            "div.body",
            len(self.text) > CLIPPED and tag("p.prose", self.text),
            table(("Answer", "Rows", *(["Grade"] if graded else []), "Why, and who"), rows, "answers"),
            rarer > 0 and tag("p.note", f"And {counted(rarer, 'rarer answer')}, in the results file."),
            bool(finding) and _evidence(Html(zlib.decompress(finding).decode()), folded=not graded),
        )

    def heading(self, *middle: Any) -> Html:
        reference = answer_html("Reference", self.reference)
        return tag("summary", tag("span.what", clipped(self.text)), reference, *middle, _badges(self.evidence))


class GradingReport:
    def __init__(self) -> None:
        self._problems: dict[str | None, _Problem] = {}
        self._review: dict[str | None, _Problem] = {}
        self._pupils: dict[str, tuple[str, dict[str, int]]] = {}
        self._overflowed: set[str] = set()
        self._wrong_steps: Counter[tuple[str, str, str]] = Counter()
        self._misconceptions: dict[tuple[str, str, str], str] = {}
        self._work = Paged("pieces of work")

    def add(self, result: dict[str, Any]) -> None:
        problem = self._tally(self._problems, "problems", result)
        if result["grade"] == "needs_review":
            under_review = self._tally(self._review, "review", result)
            problem = problem or under_review
        if (
            problem
            and not problem.finding
            and (result.get("groups") or result.get("receipts") or result.get("solution"))
        ):
            problem.finding = zlib.compress(finding_html(result).encode(), 1)
        self.add_pupil(result)
        if result.get("process") == "invalid":
            self._add_work(result)

    def add_pupil(self, result: dict[str, Any]) -> None:
        if not (student := result.get("student")):
            return
        if student not in self._pupils:
            if len(self._pupils) >= MAX_ITEMS:
                self._overflowed.add("pupils")
                return
            self._pupils[student] = _pupil_name(result), dict.fromkeys(_GRADES, 0)
        self._pupils[student][1][result["grade"]] += 1

    def _tally(self, problems: dict[str | None, _Problem], name: str, result: dict[str, Any]) -> _Problem | None:
        problem_id = result.get("problem_id")
        if (problem := problems.get(problem_id)) is None:
            if len(problems) >= MAX_ITEMS:
                self._overflowed.add(name)
                return None
            problem = problems[problem_id] = _Problem(result)
        problem.add(result)
        return problem

    def _add_work(self, result: dict[str, Any]) -> None:
        self._work.add(_work_card, result)
        for step in result.get("steps") or ():
            if step["step"] == result.get("first_wrong_step"):
                wrong = clipped(result.get("problem"), 90), clipped(step["text"]), step.get("checked_by") or "model"
                self._wrong_steps[wrong] += 1
                if result.get("misconception"):
                    self._misconceptions.setdefault(wrong, result["misconception"])

    def facts(self) -> list[str]:
        return [
            ("over " if f"{noun}s" in self._overflowed else "") + counted(len(found), noun)
            for noun, found in (("problem", self._problems), ("pupil", self._pupils))
            if found
        ]

    def review(self) -> Html:
        cards = Paged("problems")
        for problem_id, problem in sorted(self._review.items(), key=lambda item: -item[1].grades["needs_review"]):
            cards.add(_review_card, problem, self._problems.get(problem_id, problem).finding, cards.count < 3)
        return join(cards.html(), self._overflow_note("review"))

    def sections(self, summary: Summary) -> list[Section]:
        problems, pupils = Paged("problems"), Paged("pupils")
        for problem in sorted(self._problems.values(), key=lambda problem: problem.share_correct):
            problems.add(_problem_card, problem)
        for name, grades in sorted(self._pupils.values(), key=lambda pupil: pupil[0].casefold()):
            pupils.add(_pupil_line, name, grades)
        sections = [
            problems.count > 0
            and Section(
                "problems",
                "By problem",
                "The hardest first. Open a problem for its answers and receipts.",
                join(problems.html(), self._overflow_note("problems")),
            ),
            summary.outcomes["incorrect"] > 0
            and Section("wrong", "Commonest wrong answers", "", self._wrong_answers()),
            bool(self._wrong_steps) and Section("steps", "Commonest first wrong steps", "", self._first_wrong_steps()),
            self._work.count > 0 and Section("work", "Faulted work", "", self._work.html()),
            pupils.count > 0
            and Section(
                "pupils",
                "By pupil",
                "Every attempt counts here. The gradebook keeps only the latest.",
                join(pupils.html(), self._overflow_note("pupils")),
            ),
        ]
        return [section for section in sections if section]

    def _overflow_note(self, name: str) -> Html:
        note = f"Only the first {MAX_ITEMS:,} are listed and tallied here. The totals count every row."
        return tag("p.note", note) if name in self._overflowed else Html()

    def _wrong_answers(self) -> Html:
        wrong = (
            (count, answer, problem)
            for problem in self._problems.values()
            for (grade, answer), count in problem.answers.items()
            if grade == "incorrect"
        )
        rows = [
            (tag("code", clipped(answer, 60)), f"{count:,}", tag("code", clipped(of.reference, 60)), clipped(of.text))
            for count, answer, of in heapq.nlargest(_COMMONEST, wrong, key=lambda found: found[0])
        ]
        return table(("Answer", "Rows", "Reference", "Problem"), rows, "answers")

    def _first_wrong_steps(self) -> Html:
        rows = [
            (
                tag("code", wrong[1]),
                f"{count:,}",
                badge(wrong[2]),
                [wrong[0], _opinion(self._misconceptions.get(wrong))],
            )
            for wrong, count in self._wrong_steps.most_common(_COMMONEST)
        ]
        return table(("Step", "Rows", "Found false", "Problem"), rows, "answers")


def _pupil_name(result: dict[str, Any]) -> str:
    both = "last_name" in result and f"{result.get('first_name', '')} {result['last_name']}".strip()
    return clipped(result.get("name") or both or result.get("student") or f"row {result['id']}", 60)


def _badges(*names: str) -> Html:
    return tag("span.badges", [badge(name) for name in names])


def _opinion(misconception: str | None) -> Html:
    return tag("span.why", f"In a model’s opinion: {misconception}") if misconception else Html()


def _evidence(finding: Html, folded: bool) -> Html:
    title = "How the problem was solved, with its receipts"
    return tag("details.replies", tag("summary", title), finding) if folded else finding


def _review_card(problem: _Problem, finding: bytes, opened: bool) -> Html:
    heading = problem.heading(tag("span.count", counted(problem.grades["needs_review"], "row")))
    return tag("details.card", heading, problem.body(finding, graded=False), **({"open": ""} if opened else {}))


def _problem_card(problem: _Problem) -> Html:
    chart = tag("span.chart", bar(problem.grades, _GRADES), tag("b", f"{problem.share_correct:.0%}", title="Correct"))
    return tag("details.card", problem.heading(chart), problem.body(problem.finding, graded=True))


def _pupil_line(name: str, grades: dict[str, int]) -> Html:
    waiting = grades["needs_review"] + grades["error"]
    score = f"{grades['correct']:,} of {sum(grades.values()):,}" + (f", {waiting:,} open" if waiting else "")
    return tag("div.pupil", tag("span.what", name), bar(grades, _GRADES), tag("span.count", score))


def _work_card(result: dict[str, Any]) -> Html:
    number = result.get("first_wrong_step")
    heading = tag(
        "summary",
        tag("span.what", tag("span.id", _pupil_name(result)), clipped(result.get("problem"))),
        answer_html("Answer", result.get("answer")),
        tag("span.count", number is not None and f"step {number}"),
        _badges(result["grade"]),
    )
    body = [
        steps_html(result.get("steps") or []),
        tag("p", _opinion(result.get("misconception"))),
        bool(result.get("hint")) and tag("p", tag("strong", "Hint: "), result["hint"]),
        replies_html([sample for sample in result.get("samples") or () if sample["role"] == "work_auditor"]),
    ]
    return tag("details.card", heading, tag("div.body", body))
