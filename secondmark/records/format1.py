"""Format 1 kept two facts only in the wording of a text. Here they are read back, for what was stored then."""

import re

_WORK_NAME = re.compile(r"\(work [0-9a-f]{6}\)$")


def names_work(answer_group: str) -> bool:
    """Whether a review is about one piece of work, and not about an answer."""
    return _WORK_NAME.search(answer_group) is not None


def doubts_key(doubt: str) -> bool:
    return doubt.startswith("The key")
