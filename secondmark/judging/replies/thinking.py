"""Take a reasoning model's thinking out of its reply."""

import re

_TAG = re.compile(r"(?:<|\[(?=/?THINK\])|◁)(/?)(?i:think|thinking|thought|reasoning)[>\]▷]")


def visible(text: str) -> str:
    """The reply without its thinking.

    A chat template may supply the opening tag, so all before an unopened closing tag is thinking. All after an
    unclosed opening tag is thinking that was cut short.
    """
    kept: list[str] = []
    start, thinking = 0, False
    for tag in _TAG.finditer(text):
        closes = bool(tag[1])
        if not thinking:
            if closes:
                kept.clear()
            else:
                kept.append(text[start : tag.start()])
        start, thinking = tag.end(), not closes
    if not thinking:
        kept.append(text[start:])
    return "".join(kept).strip()
