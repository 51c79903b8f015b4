"""A class's distinct answers to one question: each judged once, and put with those that a teacher would rule alike."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from secondmark.answers import Comparison, group
from secondmark.answers.by_parts import BLANK, ByParts, parts_of
from secondmark.answers.scheme import AS_THE_KEY, Scheme
from secondmark.answers.shapes import shape_of
from secondmark.judging.policy import CHALLENGERS, Policy
from secondmark.records.evidence import Verdict
from secondmark.records.published import Grade
from secondmark.records.question import Question
from secondmark.records.rulings import Decision, Ruling
from secondmark.text.vocabulary import gives_up

_VERDICTS: dict[str, Verdict] = {"equal": "agree", "different": "disagree", "undecided": "unverifiable"}
_GRADES: dict[str, Grade] = {"equal": "correct", "different": "incorrect", "undecided": "needs_review"}


class Answered(Question):
    """A question with its class's answers."""

    answers: list[str]
    """Each spelling once, and none empty."""
    pupils: list[int]
    """How many pupils gave each."""
    ruling: Ruling = Ruling()


class Mark(NamedTuple):
    """What one spelling of an answer earns, before any written work is looked at."""

    grade: Grade
    verdict: Verdict
    reason: str
    group: str = ""
    decision: Decision | None = None
    """A teacher's, about that group."""
    parts: tuple[Grade, ...] = ()
    doubts_key: bool = False


NO_ANSWER = Mark("blank", "unverifiable", "No answer was given.")


class Judged(NamedTuple):
    """Every spelling against one reference."""

    whole: list[Comparison]
    parts: Mapping[int, tuple[Grade, ...]]
    labels: list[str]
    fault: str | None
    """Why the question's rules do not fit this reference."""


class Crowd(NamedTuple):
    """An answer that several pupils gave, and whose value is not the reference's."""

    positions: list[int]
    pupils: int
    agreeing: int
    """How many gave the reference's value."""


@lru_cache(maxsize=256)
def _as_sentence(reason: str) -> str:
    return f"{reason[:1].upper()}{reason[1:]}."


class ClassAnswers:
    def __init__(self, question: Answered, policy: Policy) -> None:
        self._question, self._defaults = question, policy.rules
        self._judged: dict[tuple[str, bool], Judged] = {}
        answers, ruled = question.answers, question.ruling.answers
        # A ruling reaches the answers that are like the one ruled on, which nobody in this batch need have given.
        self._spellings = answers + sorted(ruled.keys() - set(answers)) if ruled else answers
        self._groups = [[0]]
        if len(self._spellings) > 1:
            problem, mark = question.problem.text or None, question.decimal_mark
            self._groups = group(self._spellings, problem, decimal_mark=mark)

    def scheme(self, key: str, problem: str, accept: tuple[str, ...] | None, **how: bool) -> Scheme:
        rules, mark = self._question.rules, self._question.decimal_mark
        rules = rules if accept == rules.accept else rules._replace(accept=accept)
        return Scheme(key, problem, rules, self._defaults, decimal_mark=mark, **how)

    def against(self, reference: str, by_value: bool = False) -> Judged:
        if (reference, by_value) not in self._judged:
            self._judged[reference, by_value] = self._judge(reference, self._spellings, by_value)
        return self._judged[reference, by_value]

    def _judge(self, reference: str, spellings: list[str], by_value: bool, computed: bool = False) -> Judged:
        question, problem = self._question, self._question.problem.text
        computed = computed or reference not in (question.key, question.ruling.key)
        listed = question.parts if reference == question.key else ()
        how, marks, accept = {"by_value": by_value, "computed": computed}, question.rules.marks, question.rules.accept
        parts = parts_of(reference, problem, listed, len(marks or ()))
        fault = None
        if marks and len(marks) > 1 and len(marks) != len(parts):
            fault = f"`marks` has a number for each of {len(marks)} parts, but the key, {reference}, has not that many."
        if not parts:
            return Judged(list(map(self.scheme(reference, problem, accept, **how).compare, spellings)), {}, [], fault)
        by_parts = ByParts(
            parts, accept or (), lambda part, more: self.scheme(part.key, part.problem, more, **how).compare
        )
        if by_parts.unplaced:
            fault = f"`accept` must say which part {by_parts.unplaced[0]} is for, as in ({parts[-1].label}) 10."
        overall, grades = [], {}
        for position, spelling in enumerate(spellings):
            outcomes = [AS_THE_KEY] * len(parts) if spelling == reference else by_parts.compare(spelling)
            overall.append(by_parts.overall(outcomes))
            grades[position] = tuple("blank" if each == BLANK else _GRADES[each.relation] for each in outcomes)
        return Judged(overall, grades, [part.label for part in parts], fault)

    def crowds(self, reference: str) -> list[Crowd]:
        """Those of at least half as many pupils as gave the reference. A fault of form says nothing about a key."""
        rough = self._crowds(self.against(reference))
        return rough and self._crowds(self.against(reference, by_value=True))

    def like(self, answer: str) -> set[int]:
        """The spellings that may have this answer's value. A bare 68 is like £68, whichever group it fell in."""
        compared = self.against(answer, by_value=True).whole
        return {i for i, comparison in enumerate(compared) if comparison.relation != "different"}

    def _crowds(self, judged: Judged) -> list[Crowd]:
        answers, pupils = self._question.answers, self._question.pupils
        agreeing = sum(count for count, each in zip(pupils, judged.whole, strict=False) if each.relation == "equal")
        found = []
        for members in self._groups:
            differing = [i for i in members if i < len(pupils) and judged.whole[i].relation == "different"]
            count = sum(pupils[i] for i in differing)
            if count < CHALLENGERS or 2 * count < agreeing or gives_up(answers[differing[0]]):
                continue
            if "incorrect" in judged.parts.get(differing[0], ("incorrect",)):  # Not just a part left out.
                found.append(Crowd(differing, count, agreeing))
        return found

    def marks(self, reference: str, doubts: Mapping[int, str], about_key: bool = False) -> list[Mark]:
        """`doubts` gives, by position, the reason to send an answer to review whatever it comes to."""
        judged, is_split = self.against(reference), bool(self._question.rules.marks)
        marks = []
        for i, (spelling, (relation, reason)) in enumerate(zip(self._spellings, judged.whole, strict=True)):
            grade, parts = _GRADES[relation], judged.parts.get(i, ())
            if relation != "equal" and not spelling[0].isdigit() and gives_up(spelling):
                marks.append(NO_ANSWER._replace(group=spelling))
            elif i in doubts:
                parts = tuple("blank" if part == "blank" else "needs_review" for part in parts)
                marks.append(Mark("needs_review", _VERDICTS[relation], doubts[i], spelling, None, parts, about_key))
            else:
                grade = "needs_review" if is_split and "needs_review" in parts else grade
                marks.append(Mark(grade, _VERDICTS[relation], _as_sentence(reason), spelling, None, parts))
        return self._named(marks, judged)

    def unjudged(self, grade: Grade, reason: str) -> list[Mark]:
        mark = Mark(grade, "unverifiable", reason)
        marks = [(NO_ANSWER if gives_up(text) else mark)._replace(group=text) for text in self._spellings]
        return self._named(marks, None)

    def _named(self, marks: list[Mark], judged: Judged | None) -> list[Mark]:
        """Give each mark its group's commonest spelling, and the ruling on that group."""
        spellings, pupils, ruled = self._spellings, self._question.pupils, self._question.ruling.answers
        for members in self._groups if ruled else (each for each in self._groups if len(each) > 1):
            for alike in self._alike(members, marks, judged) if len(members) > 1 else [members]:
                given = [i for i in alike if i < len(pupils)]
                name = min([(-pupils[i], spellings[i]) for i in given], default=(0, ""))[1]
                decided = {ruled[spellings[i]] for i in alike if spellings[i] in ruled} if ruled else ()
                for i in given:
                    decision = next(iter(decided)) if len(decided) == 1 else ruled.get(spellings[i], ruled.get(name))
                    marks[i] = marks[i]._replace(group=name, decision=decision)
        return marks[: len(pupils)]

    def _alike(self, members: list[int], marks: list[Mark], judged: Judged | None) -> Iterator[list[int]]:
        """Answers of one value, parted by what was found about their form, unit and accuracy."""
        texts, mark = [self._spellings[i] for i in members], self._question.decimal_mark
        findings = [judged.whole[i] for i in members] if judged else self._judge(texts[0], texts, False, True).whole
        is_ruled = not self._question.ruling.answers.keys().isdisjoint(texts)
        parted: dict[Hashable, list[int]] = defaultdict(list)
        for i, text, finding in zip(members, texts, findings, strict=True):
            shape = shape_of(text, mark) if is_ruled or marks[i].grade != "correct" else None
            parted[marks[i].grade, finding.relation == "equal" or finding, shape].append(i)
        return iter(parted.values())
