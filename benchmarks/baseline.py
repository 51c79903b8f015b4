"""What a team would write in an afternoon: a Celery chord on prefork, a cold nsjail for each program, Math-Verify.

It makes the same three calls a problem with the same prompts. It keeps no ledger, so it has less to do.
"""

import gc
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import math_verify
import openai
from celery import Celery, chord

from benchmarks.jail import bare
from benchmarks.meter import Meter
from secondmark.judging.replies.program import read_program
from secondmark.llm import prompts
from secondmark.records.question import Problem
from tests.harness.services import Redis, until

app = Celery("baseline", broker=os.environ.get("BASELINE_REDIS"), backend=os.environ.get("BASELINE_REDIS"))
app.conf.update(task_acks_late=True, worker_prefetch_multiplier=1)


@cache
def _client() -> openai.OpenAI:
    return openai.OpenAI(base_url=os.environ["BASELINE_ENDPOINT"], api_key="none")


def _ask(model: str, messages: list) -> str:
    return _client().chat.completions.create(model=model, messages=messages).choices[0].message.content


@app.task(name="solve")
def solve(problem: str) -> str:
    return _ask("solver", prompts.solver(Problem(text=problem), "direct"))


@app.task(name="verify")
def verify(problem: str) -> str:
    return bare(read_program(_ask("verifier", prompts.verifier(Problem(text=problem), 0))))


@app.task(name="reduce")
def reduce(replies: list[str], problem: str) -> bool:
    solution, output = replies
    answers = solution.rpartition("ANSWER:")[2], output.rpartition("COMPUTED:")[2]
    agree = math_verify.verify(*map(math_verify.parse, answers))
    return agree and "AGREE" in _ask("auditor", prompts.auditor(Problem(text=problem), solution.splitlines(), None, 0))


@contextmanager
def _workers(endpoint: str, processes: int):
    with tempfile.TemporaryDirectory() as folder, Redis(Path(folder), appendfsync="everysec") as redis:
        command = [sys.executable, "-m", "celery", "-q", "-A", __spec__.name, "worker", "-c", str(processes)]
        environment = os.environ | {"BASELINE_REDIS": redis.url, "BASELINE_ENDPOINT": endpoint}
        with subprocess.Popen([*command, "--without-mingle"], env=environment, stderr=subprocess.DEVNULL) as worker:
            try:
                with Celery(broker=redis.url, backend=redis.url) as sender:
                    yield sender
            finally:
                worker.terminate()


def run(endpoint: str, problems: list[str], processes: int) -> Meter:
    """Start-up is left out, and so is a first round that warms every process."""
    with _workers(endpoint, processes) as sender:

        def finish(some: list[str]) -> None:
            task = sender.signature
            sent = [chord([task("solve", (p,)), task("verify", (p,))], app=sender)(task("reduce", (p,))) for p in some]
            until(sent[-1].ready, 900)
            assert all(result.get(timeout=900) for result in sent)

        finish(problems[:processes])
        with Meter() as meter:
            finish(problems)
        gc.collect()  # A result unsubscribes as it is collected, so its Redis must still be there.
    return meter
