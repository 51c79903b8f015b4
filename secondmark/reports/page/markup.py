"""HTML in which a plain string is always text. Only what `tag` built is markup."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from secondmark.files.conversion import mended

CLIPPED = 160
"""How much of a text a list shows."""

LABELS = {
    "correct": "Correct",
    "incorrect": "Incorrect",
    "process_error": "Right answer, wrong work",
    "blank": "Blank",
    "needs_review": "Needs review",
    "error": "Error",
    "agree": "Agree",
    "disagree": "Disagree",
    "unverifiable": "Unverifiable",
    "out_of_scope": "Out of scope",
    "exact": "Computed exactly",
    "executed": "Computed by a program",
    "key": "The teacher’s key",
    "model": "A model’s opinion",
    "none": "No evidence",
}


class Html(str):
    __slots__ = ()


def join(*parts: Any) -> Html:
    """Lists are flattened. None, False and "" are left out, so that `condition and tag(...)` reads well."""
    return Html("".join(map(_markup, parts)))


def _markup(part: Any) -> str:
    if type(part) is Html:
        return part
    if type(part) is list:
        return "".join(map(_markup, part))
    return "" if part is None or part is False else escape(mended(str(part)), quote=False)


def tag(name: str, *parts: Any, **attributes: Any) -> Html:
    """`name` is an element and its classes, such as "p.note"."""
    element, _, classes = name.partition(".")
    opening = f'{element} class="{classes.replace(".", " ")}"' if classes else element
    for attribute, value in attributes.items():
        opening += f' {attribute.replace("_", "-")}="{escape(mended(str(value)))}"'
    return Html(f"<{opening}>{''.join(map(_markup, parts))}</{element}>")


def tone(name: Any) -> str:
    """A value from a results file becomes a class only if it is one of ours."""
    return name if name in LABELS else "none"


def badge(name: Any, label: str | None = None) -> Html:
    return tag(f"span.badge.{tone(name)}", label or LABELS.get(name, name))


def bar(counts: Mapping[str, int], order: Iterable[str], kind: str = "bar") -> Html:
    present = [name for name in order if counts.get(name)]
    words = ", ".join(f"{counts[name]:,} {LABELS[name].lower()}" for name in present)
    parts = [tag(f"i.{name}", style=f"flex:{counts[name]}") for name in present]
    return tag(f"span.{kind}", parts, role="img", aria_label=words, title=words)


def table(header: Iterable[str], rows: Iterable[Iterable[Any]], kind: str = "") -> Html:
    body = [tag("tr", [tag("td", cell) for cell in row]) for row in rows]
    head = tag("thead", tag("tr", [tag("th", name) for name in header]))
    return tag("div.scroll", tag(f"table.{kind}", head, tag("tbody", body)))


def clipped(value: Any, most: int = CLIPPED) -> str:
    text = "" if value is None else str(value)
    return text if len(text) <= most else text[: most - 1] + "…"
