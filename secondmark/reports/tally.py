"""One tally of a batch's results. The summary, the gradebook, the review list and the page only lay it out."""

import heapq
import math
import zlib
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeVar, get_args

from secondmark.records.evidence import Finding, Verdict
from secondmark.records.published import Grade
from secondmark.records.results import Result
from secondmark.records.rows import Job
from secondmark.reports.accuracy import Accuracy
from secondmark.reports.pupils import ONLY_ATTEMPT, Attempt, attempt_of, name_of, pupil_of
from secondmark.reports.wording import clipped

OUTCOMES: dict[Job, tuple[str, ...]] = {"grade": get_args(Grade), "solve": (*get_args(Verdict), "error")}
_EVIDENCE = ("exact", "executed", "key", "model", "none")
_SCORES = {"correct": 1, "incorrect": 0, "process_error": 0, "blank": 0}
"""The share of its question's points that a row scores. Any other grade is still open, and is never a zero."""
_FIRST_ERRORS = 5
_NAMED_PUPILS = 10
_DESCRIBED_ANSWERS = 60


class Breakdown(Protocol):
    def add(self, result: Result) -> None: ...


B = TypeVar("B", bound=Breakdown)


class Tally:
    """The totals, whose memory does not grow with the rows, and each breakdown that a view has asked for."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.review = self.calls = self.tokens = 0
        self.outcomes = dict.fromkeys(OUTCOMES[job], 0)
        self.evidence = dict.fromkeys(_EVIDENCE, 0)
        self.first_errors: list[Result] = []
        self.accuracy = Accuracy()
        self._breakdowns: list[Breakdown] = []

    def gather(self, breakdown: B) -> B:
        """Hands it every result from now on."""
        self._breakdowns.append(breakdown)
        return breakdown

    def write(self, results: list[Result]) -> None:
        for result in results:
            self.add(result)

    def add(self, result: Result) -> None:
        judgement = result.judgement
        self.outcomes[outcome := judgement.outcome] += 1
        if result.finding is not None:
            self.calls += result.finding.usage.calls
            self.tokens += result.finding.usage.prompt_tokens + result.finding.usage.completion_tokens
        if outcome != "error":
            self.evidence[judgement.evidence] += 1
            self.review += judgement.needs_review
            if judgement.grade is None and result.key is not None:
                self.accuracy.add(result)
        elif len(self.first_errors) < _FIRST_ERRORS:
            self.first_errors.append(result)
        for breakdown in self._breakdowns:
            breakdown.add(result)

    @property
    def rows(self) -> int:
        return sum(self.outcomes.values())

    @property
    def errors(self) -> int:
        return self.outcomes["error"]


class Grades(dict[str, int]):
    """How many rows got each grade."""

    def __init__(self) -> None:
        super().__init__(dict.fromkeys(OUTCOMES["grade"], 0))

    @property
    def rows(self) -> int:
        return sum(self.values())

    @property
    def score(self) -> int:
        return sum(self[grade] * score for grade, score in _SCORES.items())

    @property
    def open(self) -> int:
        return sum(rows for grade, rows in self.items() if grade not in _SCORES)


def label_of(result: Result) -> str:
    """What a question is called where its text is not shown, or not known."""
    label = result.label or f"Row {result.id}"
    return f"Question {label}" if label.isdigit() else label


@dataclass(slots=True)
class Answer:
    """Equivalent answers with one grade, or one piece of work in doubt, as the first such row has it."""

    text: str = ""
    reason: str = ""
    work: str | None = None
    """Only where it bears on a review."""
    names: list[str] = field(default_factory=list)
    about_work: bool = False

    def who(self, rows: int, between: str, most: int = _NAMED_PUPILS) -> str:
        names = self.names[:most]
        return between.join(names) + (f" and {rows - len(names):,} more" if 0 < len(names) < rows else "")


class QuestionTally:
    __slots__ = ("_answers", "_finding", "counts", "evidence", "grades", "id", "reference", "text")

    def __init__(self, question_id: str, result: Result) -> None:
        self.id = question_id
        self.text = result.problem.text or label_of(result)
        self.reference = result.judgement.reference or result.key
        self.evidence = result.judgement.evidence
        self.grades = Grades()
        self.counts: dict[tuple[str, str], int] = {}
        """Rows by grade and answer group."""
        self._answers: dict[tuple[str, str], Answer] = {}
        self._finding = b""

    def describe(self, given: tuple[str, str], result: Result) -> None:
        """Of a great many answers, one that only one pupil gave is not worth the memory, unless it is in doubt."""
        judgement, (grade, group) = result.judgement, given
        if answer := self._answers.get(given):
            answer.names.append(name_of(result))
        elif grade == "needs_review":
            about_work = judgement.look_at == "work"
            work = result.work if about_work or judgement.process == "invalid" else None
            text = result.answer or "" if about_work else group
            self._answers[given] = Answer(text, judgement.reason, work, [name_of(result)], about_work)
        elif self.counts[given] > 1 or len(self._answers) < _DESCRIBED_ANSWERS:
            self._answers[given] = Answer(group, judgement.reason, None, [name_of(result)])

    def commonest(self, most: int | None = None) -> list[tuple[str, str, int, Answer]]:
        """Each answer's grade, group, rows and description."""
        found = heapq.nlargest(most or len(self.counts), self.counts, key=self.counts.__getitem__)
        return [(*given, self.counts[given], self._answers.get(given) or Answer()) for given in found]

    def keep(self, finding: Finding) -> None:
        """The solving of the problem, without the audit of the first row's work."""
        if not self._finding and (finding.groups or finding.receipts or finding.solution):
            samples = [sample for sample in finding.samples if sample.role != "work_auditor"]
            self._finding = zlib.compress(finding.model_copy(update={"samples": samples}).model_dump_json().encode(), 1)

    @property
    def finding(self) -> Finding | None:
        return Finding.model_validate_json(zlib.decompress(self._finding)) if self._finding else None


@dataclass
class ByQuestion:
    """The answers to each question. A row in error has none."""

    only: Grade | None = None
    most: float = math.inf
    with_findings: bool = False
    questions: dict[str, QuestionTally] = field(default_factory=dict)
    overflowed: bool = False

    def add(self, result: Result) -> None:
        grade = result.judgement.grade
        if (self.only and grade != self.only) or grade is None or grade == "error":
            return
        question_id = result.question.id if result.question else ""
        if (question := self.questions.get(question_id)) is None:
            if len(self.questions) >= self.most:
                self.overflowed = True
                return
            question = self.questions[question_id] = QuestionTally(question_id, result)
        given = grade, result.judgement.answer_group or result.answer or ""
        question.grades[grade] += 1
        question.counts[given] = count = question.counts.get(given, 0) + 1
        if count <= _NAMED_PUPILS:
            question.describe(given, result)
        if result.finding is not None and self.with_findings:
            question.keep(result.finding)

    def largest_first(self) -> list[QuestionTally]:
        return sorted(self.questions.values(), key=lambda question: -question.grades.rows)

    def hardest_first(self) -> list[QuestionTally]:
        return sorted(self.questions.values(), key=lambda question: question.grades.score / question.grades.rows)

    def commonest_wrong(self, most: int) -> list[tuple[int, str, QuestionTally]]:
        wrong = (
            (rows, group, question)
            for question in self.questions.values()
            for (grade, group), rows in question.counts.items()
            if grade == "incorrect"
        )
        return heapq.nlargest(most, wrong, key=lambda found: found[0])


@dataclass
class ByPupil:
    """The name and the grades of each pupil whom the rows name, over all their attempts."""

    most: float = math.inf
    pupils: dict[str, tuple[str, Grades]] = field(default_factory=dict)
    overflowed: bool = False

    def add(self, result: Result) -> None:
        if not (student := result.student):
            return
        if (pupil := self.pupils.get(student) or self.pupils.get(pupil_of(result))) is None:
            if len(self.pupils) >= self.most:
                self.overflowed = True
                return
            pupil = self.pupils[pupil_of(result)] = name_of(result), Grades()
        pupil[1][result.judgement.outcome] += 1

    def by_name(self) -> list[tuple[str, Grades]]:
        return sorted(self.pupils.values(), key=lambda pupil: pupil[0].casefold())


@dataclass(slots=True, eq=False)
class Column:
    heading: str
    points: float


@dataclass(slots=True)
class PupilMarks:
    details: dict[str, str]
    scores: dict[Column, float | None] = field(default_factory=dict)
    """None while the grade is open."""
    attempts: dict[Column | None, Attempt] = field(default_factory=dict)
    """By column, or under None where an attempt is a whole row of an export."""
    export_row: object = None

    def is_latest(self, column: Column | None, attempt: Attempt) -> bool:
        """Notes the attempt, unless a later one is already known. Of two that tie, the later row is the later."""
        earlier = self.attempts.get(column, ONLY_ATTEMPT)
        if attempt == earlier:
            return True
        if (self.scores if column is None else column in self.scores) and attempt.is_before(earlier):
            return False
        self.attempts[column] = attempt
        return True

    @property
    def total(self) -> float | None:
        scores = [score for score in self.scores.values() if score is not None]
        return _plain(sum(scores)) if len(scores) == len(self.scores) else None

    @property
    def out_of(self) -> float:
        return _plain(sum(column.points for column in self.scores))


@dataclass
class Marks:
    """What each pupil scored on each question, in their latest attempt."""

    details: Set[str]
    """The fields to keep of each pupil's first row."""
    system: str = "other"
    """"moodle" or "canvas", if the answers came from there."""
    pupils: dict[str, PupilMarks] = field(default_factory=dict)
    columns: dict[object, Column] = field(default_factory=dict)

    def add(self, result: Result) -> None:
        student, export_row = pupil_of(result), result.given.get("export_row")
        pupil = self.pupils.get(student) or self._add_pupil(student, result)
        column = self._column(result, export_row is not None)
        if export_row is None:
            if not pupil.is_latest(column, attempt_of(result)):
                return
        elif export_row != pupil.export_row:
            if not pupil.is_latest(None, attempt_of(result)):
                return
            pupil.export_row, pupil.scores = export_row, {}
        score = _SCORES.get(result.judgement.outcome)
        pupil.scores[column] = score and column.points

    def _add_pupil(self, student: str, result: Result) -> PupilMarks:
        given = result.given
        if "export_row" in given and given.get("export") in ("moodle", "canvas"):
            self.system = given["export"]
        details = {name: str(given[name]) for name in given.keys() & self.details if given[name]}
        pupil = self.pupils[student] = PupilMarks(details | {"student": student})
        return pupil

    def _column(self, result: Result, exported: bool) -> Column:
        label, text = result.label, result.problem.text
        # Outside one export, only its text and key tell question 1 of one quiz from question 1 of the next.
        question = label if exported else (label, text, result.key) if label or text else (None, result.id)
        if (column := self.columns.get(question)) is None:
            heading = text if text and self.system != "moodle" else label_of(result)
            points = result.given.get("points", 1) if self.system == "canvas" else 1
            column = self.columns[question] = Column(" ".join(heading[:250].split()), _plain(points))
        return column


def _plain(number: float) -> float:
    return int(number) if number == int(number) else round(number, 6)


class WrongStep(NamedTuple):
    problem: str
    text: str
    checked_by: str


@dataclass
class WrongSteps:
    """How often each step was the first wrong one, and the first misconception that a model saw in it."""

    counts: Counter[WrongStep] = field(default_factory=Counter)
    misconceptions: dict[WrongStep, str] = field(default_factory=dict)

    def add(self, result: Result) -> None:
        judgement = result.judgement
        for step in judgement.steps or ():
            if step.step == judgement.first_wrong_step and judgement.error is None:
                wrong = WrongStep(clipped(result.problem.text, 90), clipped(step.text), step.checked_by or "model")
                self.counts[wrong] += 1
                if judgement.misconception:
                    self.misconceptions.setdefault(wrong, judgement.misconception)
