"""A table of substitutions that are made in turn."""

import re
from collections.abc import Callable


class Substitutions:
    def __init__(self, *rules: tuple[str, str | Callable[[re.Match[str]], str]], flags: int = 0) -> None:
        self._rules = [(re.compile(pattern, flags), replacement) for pattern, replacement in rules]

    def apply(self, text: str) -> str:
        for pattern, replacement in self._rules:
            text = pattern.sub(replacement, text)
        return text
