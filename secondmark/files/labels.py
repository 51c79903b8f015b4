"""What a question is called, such as `Q2(b)`, as opposed to what it says."""

import re
import unicodedata
from functools import lru_cache

_ROMAN = "(?:i{1,3}|iv|vi{0,3})"
# With nothing before it, 2x is algebra and 2i a number.
_PART = rf"(?:[ .]?(?:[a-f]\)?|\([a-z]\))(?: ?(?:{_ROMAN}|\({_ROMAN}\)))?| ?\({_ROMAN}\))"
_LABEL = re.compile(
    rf"(?:q[nu]?\.?|question|question id|problem|response|item|no\.?|#|第)? ?(\d{{1,9}})({_PART})?[题.)]?", re.I
)
_NARROW = str.maketrans("（）Ｑ．\xa0", "()Q. ")
_NUMBERED = re.compile(r"(?:q|question ?)?(\d{1,9}[a-f]?)(?:[.):] +|、)(?=\S)(.+)", re.IGNORECASE | re.DOTALL)


def _label_in(text: str) -> re.Match[str] | None:
    return _LABEL.fullmatch(text if text.isascii() else text.translate(_NARROW))


def is_label(text: str) -> bool:
    """Whether this names a question, as "Q3" does, and does not state it."""
    return len(text) < 20 and _label_in(text) is not None


def numbered(header: str) -> tuple[str, str]:
    """The id, if it has one, and the text of a header such as "3. Solve 2x = 8"."""
    found = _NUMBERED.fullmatch(header)
    return (found[1], found[2]) if found else ("", header)


@lru_cache(maxsize=4096)
def lookup_form(text: str) -> str:
    """Signs are kept, and so are powers: "3 + 4" is not "3 - 4", nor "2³" "23"."""
    if label := _label_in(text):
        return unicodedata.normalize("NFKC", label[1]) + re.sub(r"\W", "", label[2] or "").lower()
    return " ".join(unicodedata.normalize("NFC", text).lower().split())
