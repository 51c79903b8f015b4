"""Read an auditor's labelled lines. Whatever is missing, echoed or contradictory is unreadable, never valid."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, cast

from secondmark.records.evidence import Verdict

AuditedProcess = Literal["valid", "invalid", "not_provided"]


@dataclass(frozen=True, slots=True)
class Audit:
    verdict: Verdict
    process: AuditedProcess
    computed: str | None = None
    note: str = ""
    steps: dict[int, tuple[bool, str]] = field(default_factory=dict)
    """By step, from 1: whether it is valid, and why."""


@dataclass(frozen=True, slots=True)
class WorkAudit:
    process: AuditedProcess
    first_wrong_step: int | None = None
    why: str = ""
    misconception: str | None = None
    hint: str | None = None


_VERDICTS = ("agree", "disagree", "unverifiable", "out_of_scope")
_PROCESSES = ("valid", "invalid", "not_provided")
_LABELLED = re.compile(
    r"[\s#*_`+•-]*+(?:\d{1,2}[.)][ *]++)?"
    r"(?:(verdict|process|computed|note|first[ _]wrong[ _]step|quote|why|misconception|hint|allowed)"
    r"|(?:step|步骤) ?[\[<]?(\d{1,4})[\]>]?|\[(\d{1,4})\](?=[ :：]))[*_` ]*+(?:[:：]|(?(1)(?!)|[-–—.]?))(.*)",
    re.I,
)
_WORD = r"(agree|disagree|unverifiable|out[ _-]of[ _-]scope|valid|invalid|not[ _-]provided)(?![a-z])"
_CHOICE = re.compile(rf"\W*+{_WORD}[*_`>\]\"']*+(.*)", re.I)
_CHOICE_IN_CAPITALS = re.compile(rf"(?<![A-Z]){_WORD.upper()}")
_CHOICE_LAST = re.compile(r"(.*)[-–—:(→][ *<]*+(valid|invalid)[ *.)>。]*+$", re.I)
_OBJECTION = re.compile(r"(?<![A-Z])(?:INVALID|NOT VALID)|(?i:(?:\bis|[-–—:]) (?:invalid|not valid)\b|^not valid)")
_BOTH_WAYS = re.compile(r"\bVALID(?: or | ?[|/] ?)INVALID")
_ALTERNATIVE = re.compile(rf"\W*+(?:(?:or|and)\W++)?{_WORD}\W*+(?:$|or\b|not)|\s*+(?:\?|？|\||if\b|unless\b)", re.I)
_EMPTY = re.compile(r"(?:(?:n/?a|none|no misconception)\b.*|null|无|<[^<>]*+>|-*+)[.。]?", re.I)
_STEP_NUMBER = re.compile(r"\W*+(?:step|第)?\W*+(\d{1,6})", re.I)
_QUOTE_LABEL = re.compile(r"^(?:\[\d++\]|step ?\d++ ?:)\s*+", re.I)
_SAME_SIGN = str.maketrans("x×·÷−–’", "***/--'", '$"“”`「」\\{}()^~')
_LATEX_SIGNS = {"times": "*", "cdot": "*", "div": "/", "pi": "π", "sqrt": "√", "le": "≤", "ge": "≥"}
_LATEX_COMMAND = re.compile(r"\\([a-z]++)")


def read_audit(text: str) -> Audit | None:
    """The audit of a solution, or None if it is unreadable."""
    values, steps = _read_lines(text)
    verdict = _only_choice(values["verdict"], _VERDICTS)
    process = _only_choice(values["process"], _PROCESSES)
    if verdict is None or process is None or steps is None or _contradicts(process, steps):
        return None
    if verdict == "agree" and any(re.match(r"\W*+no\b", value, re.I) for value in values["allowed"]):
        return None
    note = _stated(values["note"]) or ""
    return Audit(cast(Verdict, verdict), cast(AuditedProcess, process), _stated(values["computed"]), note, steps)


def read_work_audit(text: str, steps: Sequence[str]) -> WorkAudit | None:
    """The audit of a pupil's `steps`, or None if it is unreadable or accuses words that the pupil did not write."""
    values, judged = _read_lines(text)
    process = _only_choice(values["process"], _PROCESSES)
    named = {int(n[1]) for value in values["first_wrong_step"] if (n := _STEP_NUMBER.match(value))} - {0}
    if named and not any(values["process"]):
        process = "invalid"  # Naming the wrong step says as much, and must still be borne out by the quotation.
    if process is None or judged is None or len(named) > 1 or _contradicts(process, judged):
        return None
    why = _stated(values["why"]) or ""
    misconception = _stated(values["misconception"])
    step = _quoted_step(_stated(values["quote"]) or "", steps, min(named, default=None))
    if process != "invalid":
        # Having said that no step is wrong, a small model still fills in the rest of the form.
        accuses = named or (step and misconception and not values["first_wrong_step"])
        return None if accuses else WorkAudit(cast(AuditedProcess, process), why=why)
    return WorkAudit("invalid", step, why, misconception, _stated(values["hint"])) if step else None


def _read_lines(text: str) -> tuple[dict[str, list[str]], dict[int, tuple[bool, str]] | None]:
    """Each label's values, and the judged steps (None if one is judged both ways)."""
    values: dict[str, list[str]] = defaultdict(list)
    steps: dict[int, tuple[bool, str]] = {}
    for line in text.splitlines():
        if not (labelled := _LABELLED.match(line)):
            continue
        value = labelled[4].strip(" \t*_`")
        if labelled[1]:
            values[labelled[1].lower().replace(" ", "_")].append(value)
        elif judged := _step(value):
            earlier = steps.setdefault(int(labelled[2] or labelled[3]), judged)
            if earlier[0] != judged[0]:
                return values, None
    return values, steps


def _step(value: str) -> tuple[bool, str] | None:
    """A step's judgement, before its reason or after it. However oddly it is put, an objection is never lost."""
    if _BOTH_WAYS.search(value):
        return None
    choice = _choice(value)
    objects = _OBJECTION.search(value) is not None
    if choice and choice[0] in ("valid", "invalid"):
        return choice[0] == "valid" and not objects, choice[1]
    last = _CHOICE_LAST.match(value)
    if last:
        return last[2].lower() == "valid" and not objects, last[1].strip()
    return (not objects, value) if objects or re.search(r"\bVALID\b", value) else None


def _choice(value: str) -> tuple[str, str] | None:
    """The word that a value starts with, and the remark after it."""
    found = _CHOICE.match(value)
    if found is None or _ALTERNATIVE.match(found[2]):
        return None
    return re.sub("[ -]", "_", found[1].lower()), found[2].lstrip(" -–—:：,，.。").strip()


def _only_choice(values: list[str], allowed: tuple[str, ...]) -> str | None:
    words = set()
    for value in values:
        choice = _choice(value)
        if choice is None or choice[0] not in allowed:
            return None
        others = (re.sub("[ -]", "_", word.lower()) for word in _CHOICE_IN_CAPITALS.findall(choice[1]))
        words |= {choice[0], *(word for word in others if word in allowed)}
    return words.pop() if len(words) == 1 else None


def _contradicts(process: str, steps: dict[int, tuple[bool, str]]) -> bool:
    return process == "valid" and not all(valid for valid, _ in steps.values())


def _stated(values: list[str]) -> str | None:
    return values[-1] if values and not _EMPTY.fullmatch(values[-1]) else None


def _quoted_step(quote: str, steps: Sequence[str], named: int | None) -> int | None:
    """The step that holds the quotation. Models copy better than they count, so it outranks the number named."""
    wanted = _as_typed(_QUOTE_LABEL.sub("", quote.strip("\"'“”‘’ "))).strip(".。…'")
    holders = [number for number, step in enumerate(steps, 1) if wanted and wanted in _as_typed(step)]
    if named in holders:
        return named
    # A digit or two turns up anywhere, so it cannot move an accusation.
    return holders[0] if len(holders) == 1 and len(wanted) > 2 else None


def _as_typed(text: str) -> str:
    """Text without the differences that copying brings: spacing, case, width, and signs typeset another way."""
    text = _LATEX_COMMAND.sub(lambda command: _LATEX_SIGNS.get(command[1], ""), text.replace("}{", "/"))
    return "".join(unicodedata.normalize("NFKC", text).casefold().translate(_SAME_SIGN).split())
