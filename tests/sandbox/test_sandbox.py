"""The public `Sandbox`: its receipts, its threads, and how it outlasts broken jails."""

import hashlib
import json
import multiprocessing
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondmark import Sandbox
from secondmark.errors import InputError, JailError
from secondmark.records.receipt import Receipt
from secondmark.sandbox import Limits, jail

ANSWER = "print('COMPUTED:', 6 * 7)"


@pytest.fixture
def processes():
    """Those started since the test began: nsjail, then the parent, then the program."""
    before = set(psutil.Process().children(recursive=True))
    return lambda: [process for process in psutil.Process().children(recursive=True) if process not in before]


def test_a_receipt_binds_the_program_to_its_task(sandbox):
    receipt = sandbox.run(ANSWER, task="6 乘 7")
    assert (receipt.ok, receipt.status, receipt.exit_code, receipt.computed) == (True, "ok", 0, "42")
    assert (receipt.program, receipt.stdout, receipt.stderr) == (ANSWER, "COMPUTED: 42\n", "")
    assert receipt.task_sha256 == hashlib.sha256("6 乘 7".encode()).hexdigest()
    assert receipt.program_sha256 == hashlib.sha256(ANSWER.encode()).hexdigest()
    assert receipt.limits == {"cpu_seconds": 5, "wall_seconds": 10, "memory_mb": 512, "output_kb": 64}
    assert set(receipt.runtime) == {"python", "sympy", "mpmath", "numpy"}


@pytest.mark.parametrize(
    ("program", "status", "computed", "complaint"),
    [
        ("", "ok", None, ""),
        ("print(' 7 ')", "ok", "7", ""),
        ("print(1); print(2)", "ok", None, ""),
        ("print('COMPUTED: 1'); print('COMPUTED: 2 米'); print('done')", "ok", "2 米", ""),
        ("print('COMPUTED: 1'); print('COMPUTED:')", "ok", None, ""),
        ("print(7, end='')", "ok", "7", ""),
        ("print(7); exit()", "ok", "7", ""),
        ("import sys; print(7); sys.stdout.close()", "ok", "7", ""),
        ("import atexit; atexit.register(print, 7)", "ok", "7", ""),
        ("if __name__ == '__main__': print(7)", "ok", "7", ""),
        ("\ufeffprint(7)\r\n", "ok", "7", ""),
        ("print(len(str(10**5000)))", "ok", "5001", ""),
        ("import pickle\nclass A: n = 7\nprint(pickle.loads(pickle.dumps(A())).n)", "ok", "7", ""),
        ("import time; time.sleep(0.001); print(time.strftime('%Z'))", "ok", "UTC", ""),
        ("print(__import__('num' + 'py').ones((99, 99)).dot([1] * 99)[0])", "ok", "99.0", ""),
        ("print('COMPUTED: 1'); 1 / 0", "error", None, "ZeroDivisionError"),
        ("print('COMPUTED: 1'); exit('no solution')", "error", None, "no solution"),
        ("input()", "error", None, "EOFError"),
        ("def f(): f()\nf()", "error", None, "RecursionError"),
        ("eval('1 +')", "error", None, "SyntaxError"),
        ("print(1)\nx = (", "syntax_error", None, "line 2"),
        ("if 1:\nprint(1)", "syntax_error", None, "IndentationError"),
        ("return 1", "syntax_error", None, "outside function"),
        ("print(1)\0", "syntax_error", None, "null bytes"),
        pytest.param("-" * 100_000 + "1", "syntax_error", None, "Error", id="deep"),
        pytest.param("#" * 3_000_000 + "\nprint(7)", "ok", "7", "", id="long"),
        ("import ctypes; ctypes.string_at(0)", "crashed", None, ""),
        ("import os; os.abort()", "crashed", None, ""),
    ],
)
def test_a_program_ends_as_it_would_under_python(sandbox, program, status, computed, complaint):
    receipt = sandbox.run(program)
    assert (receipt.status, receipt.computed) == (status, computed)
    assert complaint in receipt.stderr
    assert "parent.py" not in receipt.stderr


def test_the_standard_library_imports_under_the_allow_list(sandbox):
    program = """
import sys
public = {name for name in sys.stdlib_module_names if name[0] != "_"}
for name in sorted(public - {"antigravity", "this", "idlelib", "turtledemo"}):
    try:
        __import__(name)
    except ImportError:
        pass
print("COMPUTED:", {"statistics", "calendar", "zoneinfo", "heapq", "dataclasses", "hashlib"} <= set(sys.modules))
"""
    assert sandbox.run(program).computed == "True"


def test_what_was_printed_before_a_limit_is_kept_but_is_no_result():
    with Sandbox(limits=Limits(cpu_seconds=0.1)) as sandbox:
        receipt = sandbox.run("print('COMPUTED: 1')\nwhile True: pass")
    assert (receipt.ok, receipt.stdout, receipt.computed, receipt.exit_code) == (False, "COMPUTED: 1\n", None, None)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(text=st.text(st.characters() | st.characters(categories=["Cs"])), output=st.binary())
def test_any_text_and_any_output_make_a_receipt_that_json_carries(sandbox, text, output):
    receipt = sandbox.run(f"import os; os.write(1, {output}); os.write(2, {output})\n#{text}", task=text)
    assert Receipt(**json.loads(receipt.model_dump_json().encode())) == receipt


@pytest.mark.parametrize("limits", [{"cpu_seconds": 0}, {"wall_seconds": float("nan")}, {"memory_mb": "512"}])
def test_impossible_limits_are_refused(limits):
    with pytest.raises(InputError, match=next(iter(limits))):
        Limits(**limits)


def test_jails_start_on_demand_and_end_on_close(processes):
    with Sandbox(size=4) as sandbox:
        assert not processes()
        sandbox.start()
        started = processes()
        sandbox.run(ANSWER)
        assert len(started) == 2
        assert processes() == started
    assert not any(process.is_running() for process in started)
    with pytest.raises(JailError, match="closed"):
        sandbox.run(ANSWER)


def test_a_sandbox_that_is_dropped_ends_its_jails(processes):
    assert Sandbox().run(ANSWER).ok
    assert not processes()


def test_threads_get_their_own_receipts_from_at_most_size_jails(processes):
    with Sandbox(size=3) as sandbox, ThreadPoolExecutor(16) as threads:
        receipts = threads.map(sandbox.run, [f"import time; time.sleep(0.002); print({n})" for n in range(100)])
        assert [receipt.computed for receipt in receipts] == [str(n) for n in range(100)]
        assert len(processes()) == 2 * 3


def test_a_jail_outlives_the_thread_that_started_it(processes):
    with Sandbox() as sandbox:
        thread = threading.Thread(target=sandbox.start)
        thread.start()
        thread.join()
        started = processes()
        assert sandbox.run(ANSWER).ok
        assert processes() == started


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_a_forked_worker_starts_its_own_jails(processes):
    with Sandbox() as sandbox:
        sandbox.start()
        started = processes()

        def use():
            with sandbox:
                assert sandbox.run(ANSWER).ok
                assert len(psutil.Process().children()) == 1

        child = multiprocessing.get_context("fork").Process(target=use)
        child.start()
        child.join()
        assert child.exitcode == 0
        assert sandbox.run(ANSWER).ok
        assert processes() == started


@pytest.mark.parametrize(("victim", "sent"), [(0, signal.SIGKILL), (1, signal.SIGKILL), (1, signal.SIGSTOP)])
def test_a_dead_or_stuck_jail_is_replaced_unnoticed(processes, monkeypatch, victim, sent):
    monkeypatch.setattr(jail, "GRACE_SECONDS", 0.2)
    with Sandbox(limits=Limits(wall_seconds=0.5)) as sandbox:
        sandbox.start()
        processes()[victim].send_signal(sent)
        assert [sandbox.run(ANSWER).computed for _ in range(2)] == ["42", "42"]
        assert len(processes()) == 2


@pytest.mark.parametrize("victim", [0, 1, 2])
def test_a_kill_in_mid_run_is_not_blamed_on_the_program(processes, wait_until, victim):
    with Sandbox() as sandbox, ThreadPoolExecutor(1) as thread:
        sandbox.start()
        run = thread.submit(sandbox.run, "import time; time.sleep(0.5)\n" + ANSWER)
        wait_until(lambda: len(processes()) == 3)
        processes()[victim].kill()
        assert run.result().computed == "42"


def test_closing_ends_a_run_in_progress_without_a_receipt(processes, wait_until):
    with ThreadPoolExecutor(1) as thread:
        with Sandbox(limits=Limits(wall_seconds=600)) as sandbox:
            run = thread.submit(sandbox.run, "import time; time.sleep(600)")
            wait_until(lambda: len(processes()) == 3)
        with pytest.raises(JailError, match="closed"):
            run.result()
    assert not processes()


def test_runs_leave_no_descriptor_or_process_behind(processes):
    programs = [ANSWER, "1 / 0", "(", "import os; os.fork()", "print('x' * 99_999)"]
    with Sandbox(size=1) as sandbox:
        sandbox.start()
        before = psutil.Process().num_fds(), processes()
        # More runs than the parent may have descriptors.
        for program in programs * 20:
            sandbox.run(program)
        assert (psutil.Process().num_fds(), processes()) == before
