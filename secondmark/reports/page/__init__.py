"""Results as one HTML page that needs no other file and makes no request."""

import base64
import hashlib
from collections.abc import Iterable
from importlib.resources import files
from itertools import chain
from typing import Any

from secondmark import __version__
from secondmark.errors import InputError
from secondmark.records.rows import RESULTS_FORMAT
from secondmark.reports.page.grading import GradingReport
from secondmark.reports.page.markup import LABELS, Html, badge, bar, clipped, join, tag
from secondmark.reports.page.paging import Paged
from secondmark.reports.page.sections import Section
from secondmark.reports.page.solving import SolvingReport
from secondmark.reports.summary import EVIDENCE, OUTCOMES, Summary, counted

_MEANINGS = {
    "exact": "Worked out by exact arithmetic, with no model.",
    "executed": "A program, written blind, ran in the jail and printed this. "
    "Its receipt shows what ran, not that the program models the problem.",
    "key": "Compared with the key that came with the problem.",
    "model": "Only a model says so. Nothing computed it.",
    "none": "Nothing supports an answer.",
}


def render_report(results: Iterable[dict[str, Any]], title: str) -> str:
    """Reads the results once, in order."""
    rest = iter(results)
    first = next(rest, None)
    # A solved row may have passed through a school year called "grade".
    grading = first is not None and first.get("grade") in OUTCOMES["grade"]
    summary = Summary("grade" if grading else "solve")
    report = GradingReport() if grading else SolvingReport()
    errors = Paged("errors")
    for result in chain([first] if first else [], rest):
        try:
            summary.write((result,))
            if not result.get("error"):
                report.add(result)
                continue
            errors.add(_error_line, result)
            if isinstance(report, GradingReport):
                report.add_pupil(result)
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            raise InputError(
                f"The result with id {result.get('id')!r} is not a {summary.job} result as Secondmark writes it "
                f"({type(error).__name__}: {error}). A report takes the unedited results of one kind of job."
            ) from None

    sections = []
    if summary.review:
        lead = f"{counted(summary.review, 'row')} for a person to settle."
        sections.append(Section("review", "Needs review", lead, report.review()))
    if errors.count:
        lead = "These could not be read or finished. None counts as a wrong answer."
        sections.append(Section("errors", "Errors", lead, errors.html()))
    sections += report.sections(summary)
    meanings = [[tag("dt", badge(name)), tag("dd", meaning)] for name, meaning in _MEANINGS.items()]
    sections.append(Section("badges", "The badges", "", tag("dl", meanings)))

    facts = [counted(summary.rows, "row"), *report.facts(), counted(summary.calls, "model call")]
    facts += [counted(summary.tokens, "token")] if summary.tokens else []
    header = tag(
        "header",
        tag("p.brand", "Secondmark · ", "grading" if grading else "solving"),
        tag("h1", title),
        tag("p.lead", " · ".join(facts)),
    )
    links = tag("nav", [tag("a", section.title, href=f"#{section.anchor}") for section in sections])
    footer = tag("footer", f"Secondmark {__version__}, results format {RESULTS_FORMAT}")
    return _page(title, tag("main", header, _totals(summary), links, [s.html() for s in sections], footer))


def _totals(summary: Summary) -> Html:
    counts = summary.outcomes
    shown = {name: counts[name] for name in OUTCOMES[summary.job] if counts[name]}
    shown.setdefault("needs_review", summary.review)
    tiles = [
        tag(
            f"div.tile.{name}", tag("b", f"{count:,}"), LABELS[name], tag("small", f"{count / (summary.rows or 1):.1%}")
        )
        for name, count in shown.items()
    ]
    evidence = [
        tag("span", badge(name), f" {counted(summary.evidence[name], 'row')}")
        for name in EVIDENCE
        if summary.evidence[name]
    ]
    whole = bar(counts, OUTCOMES[summary.job], "bar.whole")
    return tag("section.totals", tag("div.tiles", tiles), whole, tag("p.legend", evidence), id="totals")


def _error_line(result: dict[str, Any]) -> Html:
    return tag("div.line", tag("span.id", clipped(result["id"], 40)), clipped(result["error"], 500))


def _page(title: str, body: Html) -> str:
    style, script = (files(__name__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    # A second line of defence: were text ever to become markup, it could still run nothing and fetch nothing.
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'; form-action 'none'"
    head = Html(
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}"><style>{style}</style>'
    )
    page = tag(
        "html", tag("head", head, tag("title", title)), tag("body", body, tag("script", Html(script))), lang="en"
    )
    return str.__str__(join(Html("<!doctype html>\n"), page, "\n"))
