"""One tally of a batch's results. The summary, the gradebook, the review list and the page only lay it out."""

import heapq
import math
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeVar, get_args

from secondmark.records.evidence import Finding, Verdict
from secondmark.records.published import Grade
from secondmark.records.results import Judgement, Result
from secondmark.records.rows import Job
from secondmark.reports.accuracy import Accuracy
from secondmark.reports.key_doubts import KeyDoubts
from secondmark.reports.pupils import name_of, pupil_of
from secondmark.reports.quiz_totals import QuizTotals
from secondmark.reports.wording import clipped, label_of

OUTCOMES: dict[Job, tuple[str, ...]] = {"grade": get_args(Grade), "solve": (*get_args(Verdict), "error")}
_EVIDENCE = ("exact", "executed", "key", "model", "none")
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
        self.score = self.out_of = self.open_marks = 0.0
        """The marks awarded, those available, and those of them that are still open."""
        self.has_marks = False
        """Whether any question is worth other than 1, or was partly right."""
        self.key_doubts = KeyDoubts()
        self.quiz_totals = QuizTotals()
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
        if judgement.grade is not None:
            self._add_marks(result)
        for breakdown in self._breakdowns:
            breakdown.add(result)

    def _add_marks(self, result: Result) -> None:
        judgement = result.judgement
        score, out_of = judgement.score, worth(judgement)
        self.out_of += out_of
        if score is None:
            self.open_marks += out_of
        else:
            self.score += score
        if out_of != 1 or (score and score != 1):
            self.has_marks = True
        if judgement.look_at == "key":
            self.key_doubts.add(result)
        if "quiz_grade" in result.given:
            self.quiz_totals.add(result)

    @property
    def rows(self) -> int:
        return sum(self.outcomes.values())

    @property
    def errors(self) -> int:
        return self.outcomes["error"]


def worth(judgement: Judgement) -> float:
    """A row that could not be read counts as one mark."""
    return 1 if judgement.out_of is None else judgement.out_of


class Grades(dict[str, int]):
    """How many rows got each grade, and their marks: earned, available, and still open."""

    __slots__ = ("open", "out_of", "score")

    def __init__(self) -> None:
        super().__init__(dict.fromkeys(OUTCOMES["grade"], 0))
        self.score = self.out_of = self.open = 0.0

    def add(self, judgement: Judgement) -> None:
        self[judgement.outcome] += 1
        self.out_of += (out_of := worth(judgement))
        if judgement.score is None:
            self.open += out_of
        else:
            self.score += judgement.score

    @property
    def rows(self) -> int:
        return sum(self.values())

    @property
    def share(self) -> float:
        """Of the marks; or of the rows, where a question is worth none."""
        return self.score / self.out_of if self.out_of else self["correct"] / self.rows


@dataclass(slots=True)
class Answer:
    """Equivalent answers with one grade, or one piece of work in doubt, as the first such row has it."""

    text: str = ""
    reason: str = ""
    work: str | None = None
    """Only where it bears on a review."""
    names: list[str] = field(default_factory=list)
    about_work: bool = False
    score: float | None = None

    def who(self, rows: int, between: str, most: int = _NAMED_PUPILS) -> str:
        names = self.names[:most]
        return between.join(names) + (f" and {rows - len(names):,} more" if 0 < len(names) < rows else "")


class QuestionTally:
    __slots__ = ("_answers", "_finding", "counts", "evidence", "grades", "id", "out_of", "parts", "reference", "text")

    def __init__(self, question_id: str, result: Result) -> None:
        self.id = question_id
        self.text = result.problem.text or label_of(result)
        self.reference = result.judgement.reference or result.key
        self.evidence = result.judgement.evidence
        self.out_of = worth(result.judgement)
        self.grades = Grades()
        self.parts: dict[str, Grades] = defaultdict(Grades)
        """By each part's label, how many rows got each grade."""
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
            self._answers[given] = Answer(group, judgement.reason, None, [name_of(result)], score=judgement.score)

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
        question.grades.add(result.judgement)
        for part in result.judgement.parts or ():
            question.parts[part.part][part.grade] += 1
        question.counts[given] = count = question.counts.get(given, 0) + 1
        if count <= _NAMED_PUPILS:
            question.describe(given, result)
        if result.finding is not None and self.with_findings:
            question.keep(result.finding)

    def largest_first(self) -> list[QuestionTally]:
        return sorted(self.questions.values(), key=lambda question: -question.grades.rows)

    def hardest_first(self, doubts: KeyDoubts) -> list[QuestionTally]:
        """How hard a question is cannot be told while its key is in dispute, so those come last."""
        return sorted(self.questions.values(), key=lambda each: (doubts.is_disputed(each.id), each.grades.share))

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
        pupil[1].add(result.judgement)

    def by_name(self) -> list[tuple[str, Grades]]:
        return sorted(self.pupils.values(), key=lambda pupil: pupil[0].casefold())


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
