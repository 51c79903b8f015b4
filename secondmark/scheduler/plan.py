"""From rows to a batch: each distinct problem, answer and piece of work once, packed into jobs."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice

from secondmark.judging.policy import Policy
from secondmark.judging.triage import triage
from secondmark.judging.work import Work, names_in
from secondmark.records.digests import digest
from secondmark.records.question import Problem, Question, image_of, question_id
from secondmark.records.rows import Job, Row
from secondmark.records.rules import NO_RULES
from secondmark.records.rulings import Ruling
from secondmark.scheduler.stored import CHUNK_ROWS, FIRST_OF_PROBLEM, FIRST_OF_WORK, StoredRow, as_stored

ITEM_NAMES = {"solve": "problems", "grade": "problems and pieces of work"}

# A job holds about a tenth of a second of computing. These are the costs of its items, counted in answers compared.
_JOB_WEIGHT = 5000
_WEIGHTS = {"p": 100, "q": 15, "w": 50}
_NO_RULING = Ruling()


@dataclass
class Plan:
    """A batch ready to load."""

    job: Job
    rows: int = 0
    items: int = 0
    chunks: dict[str, bytes] = field(default_factory=dict)
    """Rows by chunk number; and by item, each question with the number of its rows."""
    jobs: dict[str, bytes] = field(default_factory=dict)
    fingerprint: str = ""
    standard: int = 0
    hard: int = 0
    trivial: int = 0
    works: int = 0
    """These four count what is certain to be solved or audited, which leaves out challenged keys."""

    def to_solve(self, policy: Policy) -> int:
        return self.standard + self.hard + (0 if policy.triage else self.trivial)

    def expected_calls(self, policy: Policy) -> int:
        """The first wave, the audit, and one call more, which is about what disagreement costs in the mean."""
        lead = policy.lead + (self.job == "grade")
        if policy.samples is not None and policy.fixed:
            each = policy.samples + policy.verifier
        else:
            each = min(max(lead + 2 * (not policy.verifier), len(policy.methods) + 1) + 1, policy.call_limit)
        solving = self.to_solve(policy) * (each + policy.audit) + self.hard * policy.triage
        return solving * policy.can_solve + self.works * policy.audit

    def in_words(self, calls: int) -> str:
        cost = f"about {calls:,} model calls" if calls else "no model calls"
        if self.job == "grade":
            cost += ", unless the class challenges a key" if not calls else ""
        return f"{self.rows:,} rows hold {self.items:,} distinct {ITEM_NAMES[self.job]}. Expect {cost}."


@dataclass(slots=True)
class _Answers:
    """The answers to one question so far."""

    item: str
    question: Question
    ruling: Ruling
    rows: int = 0
    positions: dict[str, int] = field(default_factory=dict)
    pupils: list[int] = field(default_factory=list)
    latest: dict[str, int] = field(default_factory=dict)

    def tally(self, answer: str, student: str | None, counts: bool) -> int:
        if (position := self.positions.get(answer)) is None:
            position = self.positions[answer] = len(self.pupils)
            self.pupils.append(0)
        if counts:
            self.pupils[position] += 1
            if student:  # One pupil's several attempts are not a crowd.
                if (earlier := self.latest.get(student)) is not None:
                    self.pupils[earlier] -= 1
                self.latest[student] = position
        return position


class _Planner:
    def __init__(self, job: Job, rulings: Mapping[str, Ruling]) -> None:
        self.plan = Plan(job)
        self._rulings = rulings
        self._hash = sha256()
        self._seen: dict[str, str] = {}
        self._questions: dict[tuple[object, ...], _Answers] = {}
        self._students: dict[str, str] = {}
        self._counts = dict.fromkeys(_WEIGHTS, 0)
        self._filling: dict[str, list[object]] = {letter: [] for letter in _WEIGHTS}
        self._weights = dict.fromkeys(_WEIGHTS, 0)

    def _pack(self, value: object) -> bytes:
        data = as_stored(value)
        self._hash.update(data)
        return zlib.compress(data, 1)

    def _add_item(self, letter: str, item: object, extra_weight: int = 0) -> str:
        self._filling[letter].append(item)
        self._counts[letter] += 1
        self._weights[letter] += _WEIGHTS[letter] + extra_weight
        if self._weights[letter] >= _JOB_WEIGHT:
            self._close_job(letter)
        return f"{letter}{self._counts[letter] - 1}"

    def _close_job(self, letter: str) -> None:
        if items := self._filling[letter]:
            end = self._counts[letter]
            self.plan.jobs[f"{letter}{end - len(items)}-{end - 1}"] = self._pack(items)
            self._filling[letter], self._weights[letter] = [], 0

    def _count_solving(self, problem: Problem) -> None:
        kind = triage(problem).kind
        self.plan.trivial += kind == "trivial" and not problem.constraint
        self.plan.hard += kind == "hard"
        self.plan.standard += kind == "standard" or (kind == "trivial" and bool(problem.constraint))

    def problem(self, row: Row) -> StoredRow:
        problem, key, image = Problem.of(row.fields), row.fields.get("key") or None, image_of(row.fields)
        identity = digest(dict(problem), key, image)
        if identity not in self._seen:
            self._seen[identity] = self._add_item("p", Question(problem=problem, key=key, image=image))
            self._count_solving(problem)
        return StoredRow(row.fields, None, row.doubt, self._seen[identity])

    def answer(self, row: Row) -> StoredRow:
        """Takes the text and key out of the row's fields, since its question holds them."""
        _, fields, _, doubt, rules, parts = row
        text, key, first = fields.pop("problem", None), fields.pop("key", None), 0
        identity: tuple[object, ...] = (text, key, fields.get("decimal_mark"), text or fields.get("question_id"))
        if rules is not NO_RULES or parts or "image" in fields:
            identity += () if (more := (rules, parts, image_of(fields))) == (NO_RULES, (), None) else more
        if (answers := self._questions.get(identity)) is None:
            whole = fields | {"problem": text, "key": key}
            question = Question.of(whole, rules, parts)
            answers = _Answers(f"q{len(self._questions)}", question, self._ruling(question, whole))
            self._questions[identity], first = answers, FIRST_OF_PROBLEM
        answers.rows += 1

        answer, student = fields["answer"], fields.get("student")
        position = work_item = None
        if answer:
            student = student and self._students.setdefault(student, student)  # One copy of each, not one a row.
            position = answers.tally(answer, student, doubt is None or doubt.only_if is not None)
        if (work := fields.get("work")) and work.strip():
            question, names = answers.question, names_in(f"{answer}\n{work}", fields, text or "")
            if (piece := digest(answers.item, work, answer, names)) not in self._seen:
                mark = question.decimal_mark
                item = Work(problem=question.problem, text=work, answer=answer, decimal_mark=mark, names=names)
                self._seen[piece] = self._add_item("w", item)
                self.plan.works += bool(text)
                first |= FIRST_OF_WORK
            work_item = self._seen[piece]
        return StoredRow(fields, None, doubt, answers.item, position, work_item, first)

    def _ruling(self, question: Question, fields: Mapping[str, object]) -> Ruling:
        if self._rulings and question.id not in self._rulings:
            ruling = self._rulings.get(question_id(fields), _NO_RULING)
            return ruling if ruling.whatever_the_rules else _NO_RULING
        return self._rulings.get(question.id, _NO_RULING)

    def add(self, rows: list[Row]) -> None:
        store = self.problem if self.plan.job == "solve" else self.answer
        stored = [store(row) if row.error is None else StoredRow(row.fields, row.error) for row in rows]
        self.plan.chunks[str(self.plan.rows // CHUNK_ROWS)] = self._pack(list(map(tuple, stored)))
        self.plan.rows += len(rows)

    def finish(self) -> Plan:
        for answers in self._questions.values():
            question, ruling = answers.question, answers.ruling
            self.plan.chunks[answers.item] = self._pack([question, answers.rows])
            item = dict(question, answers=list(answers.positions), pupils=answers.pupils, ruling=ruling)
            self._add_item("q", item, len(answers.pupils))
            if question.key is None and answers.positions and not ruling.key:
                self._count_solving(question.problem)
        for letter in _WEIGHTS:
            self._close_job(letter)
        self.plan.items, self.plan.fingerprint = sum(self._counts.values()), self._hash.hexdigest()
        return self.plan


def make_plan(job: Job, rows: Iterable[Row], rulings: Mapping[str, Ruling] | None = None) -> Plan:
    planner, rest = _Planner(job, rulings or {}), iter(rows)
    while chunk := list(islice(rest, CHUNK_ROWS)):
        planner.add(chunk)
    return planner.finish()
