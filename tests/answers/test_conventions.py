"""The table of conventions in the manual is true."""

import re
from pathlib import Path

import pytest

from secondmark.answers import compare

PAGE = (Path(__file__).parents[2] / "docs" / "answers.md").read_text(encoding="utf-8")


def table(heading):
    return [line for line in PAGE.split(f"## {heading}")[1].split("\n## ")[0].splitlines() if line.startswith("|")][2:]


TABLE = [*table("Conventions"), *table("What pupils type")]


@pytest.mark.parametrize("row", TABLE)
def test_a_convention_holds(row):
    reference, answer, problem, relation = re.fullmatch(r"\|.*?\| `(.+)` \| `(.+)` \|(.*)\| (\w+) \|", row).groups()
    assert compare(reference, answer, problem.strip() or None).relation == relation
