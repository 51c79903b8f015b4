"""`secondmark verify` on honest and on edited results."""

import json

import pytest
from click.testing import CliRunner

from secondmark.cli import main
from secondmark.records.published import SolveResult
from secondmark.records.receipt import sha256_of
from secondmark.sandbox import Limits, Sandbox

PROBLEM = "What is 6 times 7?"
PROGRAM = "print('COMPUTED:', 6 * 7)"


@pytest.fixture
def verify(tmp_path):
    def run(results, *options):
        path = tmp_path / "results.jsonl"
        path.write_text("".join(json.dumps(result) + "\n" for result in results))
        return CliRunner().invoke(main, ["verify", str(path), *options], catch_exceptions=False)

    return run


@pytest.fixture
def result(sandbox):
    def make(*programs, sandbox=sandbox, id="q1"):
        receipts = [sandbox.run(program, PROBLEM) for program in programs]
        return SolveResult(id=id, problem=PROBLEM, receipts=receipts).model_dump(mode="json")

    return make


def test_honest_receipts_of_every_status_verify(verify, result):
    programs = ["import random; print(random.random())", "1 / 0", "(", "import os; os.fork()", "bytearray(1 << 40)"]
    with Sandbox(limits=Limits(cpu_seconds=0.1, output_kb=1)) as tight:
        limited = result("print(1)\nwhile True: pass", "while True: print(1)", sandbox=tight)
    outcome = verify([result(*programs), result(), limited, result(PROGRAM)])
    assert (outcome.exit_code, outcome.stdout) == (0, "8 of 8 receipts verified.\n")


@pytest.mark.parametrize(
    ("edit", "report"),
    [
        ({"computed": "43"}, "computed was '43' and is now '42'"),
        ({"stdout": "COMPUTED: 43\n"}, "stdout was"),
        ({"stdout": "COMPUTED: 43\n", "computed": "43"}, "stdout was"),
        ({"stdout": "\x1b[2J", "runtime": {"python": "3.0"}}, r"'\x1b[2J'"),
        ({"stderr": "note"}, "stderr was"),
        ({"status": "error"}, "status was 'error' and is now 'ok'"),
        ({"status": "timeout", "exit_code": None, "computed": None}, "status was 'timeout'"),
        ({"exit_code": 1}, "exit_code was 1"),
        ({"truncated": True}, "truncated was True"),
        ({"program": PROGRAM + " "}, "does not match its digest"),
        ({"program": "print(43)", "program_sha256": sha256_of("print(43)")}, "is now '43'"),
        ({"task_sha256": sha256_of("Another problem")}, "another problem"),
        ({"status": "fine"}, "not a receipt: status"),
        ({"limits": {}}, "limits"),
        ({"limits": {"cpu_seconds": -1, "wall_seconds": 1, "memory_mb": 64, "output_kb": 1}}, "limits"),
    ],
)
def test_an_edited_receipt_is_reported_and_the_rest_are_still_checked(verify, result, edit, report):
    edited = result(PROGRAM, PROGRAM, id="edited")
    edited["receipts"][1].update(edit)
    outcome = verify([edited, result(PROGRAM)])
    mismatch, summary = outcome.stdout.splitlines()
    assert (outcome.exit_code, summary) == (1, "2 of 3 receipts verified.")
    assert mismatch.startswith("MISMATCH id 'edited', receipt 2: ")
    assert report in mismatch


@pytest.mark.parametrize(
    ("edit", "report"),
    [
        ({"problem": "What is 6 times 8?"}, "another problem"),
        ({"problem": None}, "no problem"),
        ({"receipts": "trust me"}, "not a receipt"),
        ({"receipts": [7]}, "not a receipt"),
        ({"receipts": [], "evidence": "executed"}, "missing"),
    ],
)
def test_an_edited_result_is_reported(verify, result, edit, report):
    outcome = verify([result(PROGRAM) | edit])
    assert outcome.exit_code == 1
    assert report in outcome.stdout


def test_a_results_file_cannot_raise_the_limits(verify, result):
    with Sandbox(limits=Limits(output_kb=10_000)) as generous:
        results = [result("print('x' * 300_000)", sandbox=generous)]
    refused = verify(results)
    assert refused.exit_code == 1
    assert "is now 'output_limit'" in refused.stdout
    assert "--limit-factor" in refused.stdout
    assert verify(results, "--limit-factor", "5").exit_code == 0


def test_results_without_receipts_are_not_called_verified(verify, result):
    outcome = verify([result()])
    assert outcome.exit_code == 0
    assert "nothing was checked" in outcome.stdout


def test_a_missing_jail_is_a_fault_and_not_a_mismatch(verify, result, monkeypatch, tmp_path):
    results = [result(PROGRAM)]
    monkeypatch.setenv("SECONDMARK_NSJAIL", str(tmp_path / "absent"))
    outcome = verify(results)
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert "nsjail is missing" in outcome.stderr
