"""Word problems by the thousand, and a model that always gets them right."""

import re

from tests.harness.endpoint import GOOD_AUDIT, Reply

SOUND_WORK = "PROCESS: VALID"


def problem(n):
    return f"A shelf holds {n} red books and 7 blue books. How many books are on the shelf?"


def rows(count, start=1):
    return [{"id": f"r{n}", "problem": problem(n)} for n in range(start, start + count)]


def number_in(request):
    """Which problem a request is about; None for a probe."""
    found = re.search(r"holds (\d+) red", request.prompt)
    return found and int(found[1])


def right_reply(request):
    n = number_in(request)
    if n is None:
        return "OK"
    if request.model == "solver":
        return f"Add the red and the blue books: {n} + 7 = {n + 7}.\nANSWER: {n + 7}"
    if request.model == "verifier":
        return f'```python\nred, blue = {n}, 7\nprint("COMPUTED:", red + blue)\n```'
    return SOUND_WORK if "MISCONCEPTION" in request.prompt else GOOD_AUDIT


def taking(seconds):
    return lambda request: Reply(right_reply(request), delay=seconds)
