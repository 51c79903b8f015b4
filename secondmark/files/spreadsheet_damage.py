"""Cells that a spreadsheet changed as they were typed or saved, so that what the person wrote is lost."""

import re

_MONTH = r"(?:jan|feb|fév|mar|mär|mrz|apr|avr|abr|may|mai|jun|jui|jul|aug|aoû|ago|sep|oct|okt|nov|dec|dez|déc|dic|ene)"
_DAMAGED = re.compile(
    rf"""(?P<date>
        (?: \d\d?(?:-|\.\s?){_MONTH}[a-z]{{0,2}}\.?(?:-\d\d(?:\d\d)?)? | {_MONTH}-\d\d? | \d\d?月\d\d?日
          | (?:19|20)\d\d([-/])\d\d?\2\d\d? | \d\d?([/.])\d\d?\3(?:19|20)\d\d )
        (?:[ T]\d\d?:\d\d(?::\d\d)?)? )
      | (?P<time> \d+:\d\d:00 (?:\s[AP]M)? )
      | (?P<rounded> -?\d[.,]\d{{5}}(?-i:E)\+(?:1[1-9]|[2-9]\d) | -?\d{{14}}[1-9]0+ )
      | (?P<error> \#(?:NAME\?|VALUE!|DIV/0!|REF!|NUM!|NULL!|N/A|SPILL!|ERROR!|FORMULA!) | \#{{3,}} )""",
    re.VERBOSE | re.IGNORECASE,
)
_ASKS_FOR = {
    "date": re.compile(r"\b(?:what|which|the) (?:date|day)\b|\bdate\?|几月|几号|哪一?天|日期", re.IGNORECASE),
    "time": re.compile(
        r"\b(?:what|the) time\b|\bclock\b|\d:\d\d\b.*\b(?:when|how long)\b|几点|几时|时刻", re.IGNORECASE
    ),
}
_CAUSES = {
    "date": "is a date: a spreadsheet turns a typed fraction such as 1/2 into one",
    "time": "is a time of day: a spreadsheet turns a typed ratio such as 3:4 into one",
    "rounded": "may have lost digits: a spreadsheet rounds long numbers",
    "error": "is a spreadsheet's error value, in place of what was typed",
}


def damage_to(text: str, problem: str = "") -> str | None:
    """How a spreadsheet seems to have changed this cell, as the rest of a sentence about it."""
    found = _DAMAGED.fullmatch(text) if len(text) > 3 else None
    if found is None:
        return None
    kind = found.lastgroup or ""
    return None if kind in _ASKS_FOR and _ASKS_FOR[kind].search(problem) else _CAUSES[kind]
