import csv
from itertools import chain
from pathlib import Path

import openpyxl
import pytest

from secondmark.files.tables import read_table
from secondmark.judging.items import KINDS
from secondmark.judging.policy import Policy
from secondmark.records.results import Result
from secondmark.scheduler.plan import make_plan
from secondmark.scheduler.results import ResultReader
from secondmark.tasks.reduce import decide_alone, items_of, packed


@pytest.fixture
def saved(tmp_path):
    """Writes text, bytes, or rows of cells as a workbook."""

    def save(content, name="in.csv", encoding="utf-8"):
        path = tmp_path / name
        if isinstance(content, list):
            book = openpyxl.Workbook()
            for row in content:
                book.active.append(row)
            book.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture
def read(saved):
    def rows(content, name="in.csv", job="grade", **options):
        return list(read_table(saved(content, name), job, **options).rows)

    return rows


@pytest.fixture
def cells():
    """An output's rows, as another program reads them."""

    def rows(path):
        if path.suffix == ".xlsx":
            return [list(row) for sheet in openpyxl.load_workbook(path) for row in sheet.values]
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file, delimiter="\t" if path.suffix == ".tsv" else ","))

    return rows


@pytest.fixture
def graded():
    def result(number=1, grade="correct", **fields):
        usual = {
            "format": 1,
            "id": number,
            "problem": "What is half of 1?",
            "problem_id": "half",
            "key": "0.5",
            "reference": "0.5",
            "answer": "1/2",
            "answer_group": fields.get("answer", "1/2"),
            "grade": grade,
            "verdict": "agree",
            "evidence": "key",
            "process": "not_provided",
            "needs_review": grade in ("needs_review", "error"),
            "reason": "Because.",
            "error": "It failed." if grade == "error" else None,
        }
        return Result.from_json(usual | fields)

    return result


@pytest.fixture
def solved():
    def result(answers, number=1, key="A", **fields):
        """One letter for each solution's answer, in the order drawn; "?" is a reply that was cut short."""
        samples = [
            {
                "role": "solver",
                "index": at,
                "about": "",
                "model": "m",
                "text": f"So it is {letter}.",
                "finish_reason": "length" if letter == "?" else "stop",
                "prompt_tokens": 10,
                "completion_tokens": 90,
                "answer": None if letter == "?" else letter,
                "correct": letter == key,
            }
            for at, letter in enumerate(answers)
        ]
        groups = [
            {"answer": letter, "solutions": [at for at, other in enumerate(answers) if other == letter]}
            | {"receipts": [], "votes": answers.count(letter), "weight": answers.count(letter)}
            for letter in sorted(set(answers) - {"?"}, key=lambda letter: (-answers.count(letter), letter))
        ]
        answer = groups[0]["answer"] if groups else None
        usage = {"calls": len(answers), "prompt_tokens": 10 * len(answers), "completion_tokens": 90 * len(answers)}
        usual = {
            "format": 1,
            "id": number,
            "problem": f"Problem number {number}.",
            "key": key,
            "answer": answer,
            "correct": answer == key,
            "verdict": "agree",
            "evidence": "model",
            "needs_review": False,
            "error": None,
            "samples": samples,
            "groups": groups,
            "usage": usage,
        }
        return Result.from_json(usual | fields)

    return result


@pytest.fixture
def marked(saved):
    """The results of a file or of its rows, from the real reader and marking, with no model."""

    def results(source, keys=None):
        if not isinstance(source, list):
            path = source if isinstance(source, Path) else saved(source)
            key_file = saved(keys, "key.csv") if isinstance(keys, str) else keys
            source = read_table(path, "grade", key_file=key_file).rows
        plan = make_plan("grade", source)
        policy, out = Policy(can_solve=False, audit=False), {}
        for name, raw in chain.from_iterable(items_of(*stored) for stored in plan.jobs.items()):
            out[name] = packed(decide_alone(KINDS[name[0]].item.model_validate(raw), policy))
        parts = {"rows": plan.chunks, "out": out}
        reader = ResultReader("grade", plan.rows, lambda part, names: [parts[part][name] for name in names])
        return list(chain.from_iterable(reader.read()))

    return results
