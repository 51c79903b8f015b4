"""Decide by local rules, in English and Chinese, how much work a problem deserves."""

import re
from dataclasses import dataclass
from typing import Literal

from secondmark.judging.trivial import solve_trivial
from secondmark.records.question import Problem
from secondmark.text.instructions import asks
from secondmark.text.parts import asks_several, without_drawings

METHODS = ("direct", "equation", "backwards", "diagram", "estimate")


@dataclass(frozen=True, slots=True)
class Triage:
    kind: Literal["trivial", "standard", "hard"]
    missing: str | None = None
    """In words, the figure, table or earlier part that the problem cites and does not include."""
    answer: str | None = None
    """A trivial problem's exact answer."""
    solution: str | None = None
    several: bool = False
    """Whether it has labelled parts, or asks a second question."""


_OTHER_ARITHMETIC = re.compile(r"binary|\bbases?\b|modul|octal|hexadec|boolean|round|estimat|进制|估算|余数", re.I)

_PICTURE = r"(?:figure|diagram|picture|image|drawing|illustration|sketch|number line|grid|map|net)s?"
_DATA = r"(?:table|chart|graph|histogram|pictogram|pictograph|plot|timetable)s?"
_KIND = r"(?:(?:bar|pie|line|circle|box|dot|scatter|frequency|venn|tree|tally|data|following|given) )?"
_PLACED = (
    r"(?:below|above|opposite|shown|provided|attached|(?:on|to|at) the (?:left|right))"
    r"(?! (?:the|a|an|his|her|by|\d)\b)"
)


def _citation(thing: str) -> str:
    """Wordings that point at a thing on the page, unlike "a round table" or "the graph of y = 2x"."""
    return (
        rf"\b(?:the|this) {_KIND}{thing} (?:{_PLACED}|(?:shows?|gives|lists|represents|displays)\b)"
        rf"|\b(?:following|accompanying|adjoining|attached|above|below) {_KIND}{thing}\b"
        rf"|\b(?:see|refer to|according to|(?:shown|given|listed|recorded|marked|data|information) (?:in|on)"
        rf"|study|read) (?:the|this) {_KIND}{thing}\b(?! of)"
        rf"|(?:^|[.?] )(?:use|using|from|in|look at) (?:the|this) {_KIND}{thing}(?:,|\.| to (?:find|answer|work|est))"
    )


_CITES_PICTURE = re.compile(
    _citation(_PICTURE) + r"|\b(?:in|see|from) (?:fig\.|figure|diagram) ?\d|\(see (?:figure|diagram|picture)\)"
    r"|<img\b|!\[[^\]\[]*+\]\(|\[(?:image|figure|diagram|picture)\]|\\includegraphics"
    r"|(?<![比例假])如[下右左上]?图(?![书片画])|(?<![以一剩余])[下右左]图(?![书片画])|(?:^|[，。：（(])(?:上图|图中|看图)(?![书片画])"
    r"|见图(?![书片画])|图所示"
)
_CITES_DATA = re.compile(
    _citation(_DATA) + r"|\b(?:in|see|from) table \d++[,.)]"
    r"|(?:如[下右左上]?|(?<![以一剩余])[下右])表(?![示演面达扬])|(?:^|[，。：])(?:上表|表中)|表所示|(?:根据|观察)(?:统计[图表]|表格)"
)
_CITES_SOMETHING = re.compile(r"\b(?:(?:shown|pictured|drawn|illustrated) (?:below|above|here)\b|as shown(?:[.,:)]|$))")
_DRAWN = re.compile(
    r"\[asy\]|\\begin\{(?:tikzpicture|picture|asy)\}|<svg\b|[-+|/\\_─│]{4}[^\n]{0,40}\n[ \t]{0,40}[+|/\\│]"
)
_TABULATED = re.compile(
    r"\\begin\{(?:tabular|array|[pb]?matrix|align)|<table\b|\|[^|\n]*+\|[^|\n]*+\n ?\||\t[^\t\n]*+\n"
)
_NUMBER = re.compile(r"\d++(?:\.\d++)?")
_FEWEST_DATA = 4

_CITES_PROBLEM = re.compile(
    r"\b(?:in|from|to|of|as|see|using) the (?:previous|preceding|last|earlier) (?:problem|question|exercise|part)"
    r"(?:[,.?]| to\b| and\b)|\b(?:answers?|results?|data|values?) (?:to|from|of|in) (?:problem|question|exercise) \d"
    r"|(?:^|[，。]|根据|利用|接|同|在|由)(?:上一?|前一)[题问](?!目)"
)
_CITES_PART = re.compile(
    r"\b(?:in|from|to|of|using) part \(?([a-h]|i{1,3})\b(?! [a-z]++ (?:is|are)\b)\)?|[在由据用]第?[(（](\d)[)）]"
)


def triage(problem: Problem) -> Triage:
    if not problem.constraint and not _OTHER_ARITHMETIC.search(f"{problem.subject} {problem.level}"):
        solved = solve_trivial(problem.text)
        if solved is not None:
            return Triage("trivial", answer=solved.answer, solution=solved.solution)
    text = " ".join(problem.text.lower().split())
    several = asks_several(text)
    hard = several or asks(without_drawings(text), "reason")
    return Triage("hard" if hard else "standard", _missing(problem.text, text), several=several)


def _missing(original: str, text: str) -> str | None:
    if _CITES_PROBLEM.search(text):
        return "an earlier problem"
    if cited := _CITES_PART.search(text):
        label = cited[1] or cited[2]
        if not re.search(rf"(?<![a-z\d]){label}[)）.:]", text[: cited.start()]):
            return f"part ({label})"
    if _DRAWN.search(original) or _TABULATED.search(original):
        return None
    if _CITES_PICTURE.search(text):
        return "a figure"
    for citation, name in ((_CITES_DATA, "a table or chart"), (_CITES_SOMETHING, "a figure")):
        if (cited := citation.search(text)) and not _written_out(text, cited):
            return name
    return None


def _written_out(text: str, cited: re.Match[str]) -> bool:
    """Whether the cited data stand in the text itself, as a run of numbers or as displayed maths."""
    there = text if "above" in text[cited.start() : cited.end() + 6] or "上" in cited[0] else text[cited.end() :]
    return len(_NUMBER.findall(there)) >= _FEWEST_DATA or "\\[" in there or "$$" in there
