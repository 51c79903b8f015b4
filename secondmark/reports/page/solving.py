"""The sections of a report on solving."""

from typing import Any

from secondmark.reports.page.evidence import answer_html, finding_html
from secondmark.reports.page.markup import CLIPPED, Html, badge, bar, clipped, join, tag
from secondmark.reports.page.paging import Paged
from secondmark.reports.page.plot import scores_html
from secondmark.reports.page.sections import Section
from secondmark.reports.summary import Summary


class SolvingReport:
    def __init__(self) -> None:
        self._review = Paged("problems")
        self._missed = Paged("problems")
        self._settled = Paged("problems")

    def add(self, result: dict[str, Any]) -> None:
        if result.get("needs_review"):
            self._review.add(_card, result)
        else:
            (self._missed if result.get("correct") is False else self._settled).add(_card, result)

    def facts(self) -> list[str]:
        return []

    def review(self) -> Html:
        return self._review.html()

    def sections(self, summary: Summary) -> list[Section]:
        sections = []
        if summary.scores.rows:
            sections.append(Section("scores", "Against the keys", "", scores_html(summary.scores)))
        if self._missed.count:
            lead = "These were not flagged, and their answer differs from the key."
            sections.append(Section("missed", "Not the key", lead, self._missed.html()))
        if self._settled.count:
            lead = "The bar shows the votes for the answer and against it. Open a problem for its receipts."
            sections.append(Section("problems", "By problem", lead, self._settled.html()))
        return sections


def _card(result: dict[str, Any]) -> Html:
    votes = [group["votes"] for group in result.get("groups") or ()]
    problem, flagged = result.get("problem"), bool(result.get("needs_review"))
    key = result.get("key")
    heading = tag(
        "summary",
        tag("span.what", tag("span.id", clipped(result["id"], 24)), clipped(problem), flagged and _reason(result)),
        answer_html("Answer", result.get("answer")),
        bar({"agree": sum(votes[:1]), "disagree": sum(votes[1:])}, ("agree", "disagree")),
        tag("span.badges", badge(result.get("evidence", "none"))),
    )
    judged = join(
        badge(result["verdict"]),
        " ",
        result.get("process") in ("valid", "invalid") and tag("span.badge.none", f"Reasoning {result['process']}"),
        key is not None and [" ", badge("correct" if result.get("correct") else "incorrect", f"Key: {clipped(key)}")],
    )
    body = [
        len(problem or "") > CLIPPED and tag("p.prose", problem),
        tag("p", judged, " ", result.get("reason")),
        finding_html(result, result.get("steps")),
    ]
    return tag("details.card", heading, tag("div.body", body))


def _reason(result: dict[str, Any]) -> Html:
    return tag("span.why", clipped(result.get("reason"), 200))
