"""The part of the tally that says which keys a teacher should look at."""

from dataclasses import dataclass, field

from secondmark.records.results import Result
from secondmark.reports.wording import clipped, label_of

_MOST = 1000


@dataclass(slots=True)
class KeyDoubt:
    question: str
    key: str
    dispute: str | None = None
    """The reason, if rows wait for the key to be settled. Otherwise a wrong answer is only popular."""
    answers: dict[str, int] = field(default_factory=dict)
    """The rows of each such answer."""

    @property
    def cause(self) -> str:
        """Of the dispute, for a sentence that has already said that there is one."""
        return (self.dispute or "").removeprefix("The key is in dispute. ")

    @property
    def popular(self) -> tuple[str, int]:
        return max(self.answers.items(), key=lambda pair: pair[1])


class KeyDoubts(dict[str, KeyDoubt]):
    """By question, for the first thousand."""

    def add(self, result: Result) -> None:
        """Takes a row whose `look_at` is the key."""
        judgement, question_id = result.judgement, result.question.id if result.question else ""
        if judgement.grade not in ("needs_review", "incorrect"):
            return
        if (doubt := self.get(question_id)) is None:
            if len(self) >= _MOST:
                return
            text = clipped(result.problem.text, 70)
            named = f"{label_of(result)} ({text})" if result.label and text else text or label_of(result)
            doubt = self[question_id] = KeyDoubt(named, clipped(judgement.reference or result.key, 60))
        if judgement.grade == "needs_review":
            doubt.dispute = doubt.dispute or judgement.reason
        else:
            answer = clipped(judgement.answer_group or result.answer, 60)
            doubt.answers[answer] = doubt.answers.get(answer, 0) + 1

    def is_disputed(self, question_id: str) -> bool:
        return question_id in self and self[question_id].dispute is not None

    def disputed_first(self) -> list[KeyDoubt]:
        return sorted(self.values(), key=lambda doubt: doubt.dispute is None)
