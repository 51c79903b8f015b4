"""The evidence behind a result: its votes, solution, steps, receipts and raw replies."""

from typing import Any

from secondmark.reports.page.markup import Html, badge, clipped, join, table, tag
from secondmark.reports.summary import counted

_SHOWN_GROUPS = 20
_SHOWN_REPLIES = 32
_STEP_SIGNS = {True: ("sound", "✓"), False: ("faulty", "✗"), None: ("unchecked", "·")}
_ROLES = {"solver": "Solution", "verifier": "Program", "repair": "Repaired program"}


def answer_html(label: str, answer: str | None) -> Html:
    return tag("span.answer", tag("small", label), tag("code", clipped(answer, 40) or "none"))


def finding_html(result: dict[str, Any], steps: list[dict[str, Any]] | None = None) -> Html:
    groups, receipts = result.get("groups") or [], result.get("receipts") or []
    voted = {at for group in groups for at in group["receipts"]}
    votes = [
        (tag("code", group["answer"]), len(group["solutions"]), len(group["receipts"]))
        for group in groups[:_SHOWN_GROUPS]
    ]
    return join(
        bool(votes) and [tag("h4", "Votes"), table(("Answer", "Solutions", "Programs"), votes, "narrow")],
        _left_out(len(groups) - _SHOWN_GROUPS, "rarer answer"),
        bool(result.get("solution"))
        and [tag("h4", "Solution ", badge(_author(result))), tag("p.prose", result["solution"])],
        bool(steps) and [tag("h4", "Steps"), steps_html(steps or [])],
        [_receipt(number, receipt, number - 1 in voted) for number, receipt in enumerate(receipts, 1)],
        replies_html([sample for sample in result.get("samples") or () if sample["role"] != "work_auditor"]),
    )


def _author(result: dict[str, Any]) -> str:
    return "model" if result.get("samples") else "exact"


def steps_html(steps: list[dict[str, Any]]) -> Html:
    items = []
    for step in steps:
        kind, sign = _STEP_SIGNS[step.get("valid")]
        why = kind == "faulty" and tag("span.why", step.get("reason"))
        who = bool(step.get("checked_by")) and kind != "unchecked" and badge(step["checked_by"])
        items.append(tag(f"li.{kind}", tag("b", sign, title=kind), tag("span.prose", step["text"], why), who))
    return tag("ol.steps", items)


def _receipt(number: int, receipt: dict[str, Any], voted: bool) -> Html:
    outcome = badge("executed") if voted else badge("none", "Not counted")
    facts = [
        f"status {receipt['status']}, exit code {receipt['exit_code']}, {receipt['seconds']:.3f} s"
        + (", output cut short" if receipt["truncated"] else ""),
        ", ".join(f"{name} {value}" for name, value in receipt["runtime"].items()),
        "limits: " + ", ".join(f"{name} {value:g}" for name, value in receipt["limits"].items()),
        f"task SHA-256 {receipt['task_sha256']}",
        f"program SHA-256 {receipt['program_sha256']}",
    ]
    return tag(
        "div.receipt",
        tag("h4", f"Receipt {number} ", outcome),
        tag("pre", receipt["program"]),
        [tag("pre.output", receipt[stream]) for stream in ("stdout", "stderr") if receipt[stream]],
        tag("p.facts", "\n".join(filter(None, facts))),
    )


def replies_html(samples: list[dict[str, Any]]) -> Html:
    if not samples:
        return Html()
    shown = []
    for sample in samples[:_SHOWN_REPLIES]:
        about = [_ROLES.get(sample["role"], "Audit"), sample.get("model"), sample.get("method")]
        if sample.get("finish_reason") not in ("stop", None):
            about.append(f"cut short ({sample['finish_reason']})")
        shown += [tag("h4", " · ".join(filter(None, about))), tag("pre", sample.get("text"))]
    left_out = _left_out(len(samples) - _SHOWN_REPLIES, "further call")
    return tag("details.replies", tag("summary", f"Raw replies ({len(samples):,})"), shown, left_out)


def _left_out(number: int, noun: str) -> Html:
    return tag("p.note", f"The results file holds {counted(number, noun)}.") if number > 0 else Html()
