"""Each example in the two tables of docs/steps.md is accused, or left alone, as its table says."""

import re
from pathlib import Path

import pytest

from secondmark.steps import check_steps

PAGE = (Path(__file__).parents[2] / "docs" / "steps.md").read_text(encoding="utf-8")


def examples(heading):
    """A problem is in quotes and each line in backticks. A semicolon ends one piece of work."""
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = [line.split(" | ") for line in section.splitlines() if line.startswith("| ")][1:]
    assert len(rows) >= 10
    return [pytest.param(example, id=kind[2:]) for kind, cell in rows for example in cell.split("; ")]


def verdicts(example):
    problem = re.match(r'"([^"]+)"', example)
    checks = check_steps(re.findall("`([^`]+)`", example), problem and problem[1])
    assert checks
    assert not any("failed" in check.reason for check in checks)
    return [check.valid for check in checks]


@pytest.mark.parametrize("example", examples("What is checked"))
def test_the_last_line_is_the_one_accused(example):
    *earlier, last = verdicts(example)
    assert last is False
    assert False not in earlier


@pytest.mark.parametrize("example", examples("What is never accused"))
def test_no_line_is_accused(example):
    assert False not in verdicts(example)
