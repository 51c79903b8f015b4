"""The warm jail beside a cold nsjail: time per program, agreement, throughput and growth over many runs.

python -m benchmarks.jail DATA_DIR [speed] [agreement] [soak]
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median

import psutil

from benchmarks.meter import table
from secondmark.judging.receipts import objection
from secondmark.sandbox import Limits, Sandbox, confinement
from secondmark.sandbox.jail import Execution, Jail
from secondmark.sandbox.preload import NUMPY, PLAIN, SYMPY, modules_for
from secondmark.sandbox.runtime import find_nsjail, find_runtime

KINDS = {"plain": PLAIN, "NumPy": NUMPY, "SymPy": SYMPY}
SAMPLE = 100
SOAK_RUNS = 50_000
# Ample wall time, so that only CPU time stops a program and the load on the machine changes no status.
LIMITS = Limits(wall_seconds=120)


def cold(program: str) -> Execution:
    """The same policy, in a new nsjail that has loaded nothing ahead."""
    with closing(Jail(find_nsjail(None).path, LIMITS)) as jail:
        return jail.run(program)


def bare(program: str) -> str:
    """The least that any cold nsjail can cost: the same mounts and `python -S`, with no seccomp and no receipt."""
    runtime = find_runtime()
    with tempfile.NamedTemporaryFile("w") as file:
        print(confinement.configuration(runtime), file=file, flush=True)
        command = [find_nsjail(None).path, "-C", file.name, "-t", "5", "--", runtime.python, "-SPB", "-"]
        return subprocess.run(command, input=program, capture_output=True, text=True, errors="replace").stdout


def cpu_seconds() -> float:
    """Of this process, and of the jails that have ended."""
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def milliseconds(run, *arguments) -> float:
    started = time.perf_counter()
    run(*arguments)
    return (time.perf_counter() - started) * 1000


def speed(programs: dict[str, str]) -> None:
    rows = []
    for kind, modules in KINDS.items():
        chosen = [program for program in programs.values() if modules_for(program) == modules]
        chosen = chosen[:: max(len(chosen) // SAMPLE, 1)][:SAMPLE]
        with Sandbox(size=1) as sandbox:
            start = milliseconds(sandbox.run, f"# {kind.lower()}")
            held = sum(process.memory_info().rss for process in psutil.Process().children(recursive=True))
            # In turn, so that a change in the machine's load falls on all three alike.
            times = [[milliseconds(run, program) for run in (sandbox.run, cold, bare)] for program in chosen]
        warm, same, least = map(median, zip(*times, strict=True))
        beside = [f"{other:.1f} ms ({other / warm:.0f}×)" for other in (same, least)]
        rows.append([kind, f"{warm:.1f} ms", *beside, f"{start:.0f} ms", f"{held / 1e6:.0f} MB"])
    table(["Programs", "Warm", "Cold, same policy", "Cold, no seccomp", "Start of a jail", "Resident"], *rows)


def agreement(programs: dict[str, str]) -> None:
    receipts, rows = {}, []
    for kind, modules in KINDS.items():
        chosen = {name: program for name, program in programs.items() if modules_for(program) == modules}
        cpu, started = cpu_seconds(), time.perf_counter()
        with Sandbox(limits=LIMITS) as sandbox, ThreadPoolExecutor(sandbox.size) as threads:
            receipts |= zip(chosen, threads.map(sandbox.run, chosen.values()), strict=True)
        stopped = sum(receipts[name].status in ("cpu_limit", "timeout") for name in chosen)
        rows.append([kind, len(chosen), stopped, time.perf_counter() - started, cpu_seconds() - cpu])
    rows.append(["all", *map(sum, list(zip(*rows, strict=True))[1:])])
    table(
        ["Programs", "Number", "Ran out of time", "A second", "CPU each"],
        *([kind, n, stopped, f"{n / wall:.0f}", f"{cpu / n * 1000:.1f} ms"] for kind, n, stopped, wall, cpu in rows),
    )

    cpu = time.process_time()
    constants = sum("constant" in (objection(receipt, "") or "") for receipt in receipts.values())
    each = (time.process_time() - cpu) / len(receipts) * 1000
    print(f"{constants} programs only print a constant. Judging a receipt takes {each:.2f} ms of CPU.\n", flush=True)

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as threads:
        outcomes = dict(zip(programs, threads.map(cold, programs.values()), strict=True))
    counts = [Counter(run.status for run in runs.values()) for runs in (receipts, outcomes)]
    table(
        ["Status", "Warm", "Cold"], *([s, counts[0][s], counts[1][s]] for s, _ in (counts[0] | counts[1]).most_common())
    )
    differing = [
        [name, *(f"{run.status}: `{run.stdout[-70:]!r}`" for run in (receipts[name], outcome))]
        for name, outcome in outcomes.items()
        if (outcome.status, outcome.stdout) != (receipts[name].status, receipts[name].stdout)
    ]
    print(f"{len(programs) - len(differing):,} of {len(programs):,} have the same status and output warm as cold.\n")
    if differing:
        table(["Program", "Warm", "Cold"], *differing)


def soak(_: dict[str, str]) -> None:
    mix = ["print('COMPUTED:', 6 * 7)"] * 94 + ["1 / 0", "(", "import os; os.fork()", "print('x' * 99_999)"]
    mix += ["import numpy; print(numpy.ones(9).sum())", "import sympy; print(sympy.sqrt(8))"]
    me, rows, done = psutil.Process(), [], 0
    with Sandbox(size=1) as sandbox:
        for total in (1000, SOAK_RUNS // 2, SOAK_RUNS):
            for number in range(done, total):
                sandbox.run(mix[number % len(mix)])
            done, jails = total, me.children(recursive=True)
            memory = [f"{sum(each.memory_info().rss for each in group) / 1e6:.1f} MB" for group in ([me], jails)]
            rows.append([f"{total:,}", *memory, sum(each.num_fds() for each in (me, *jails)), len(jails)])
    table(["Runs", "Worker", "Its three jails", "Descriptors", "Processes"], *rows)


PARTS = {"speed": speed, "agreement": agreement, "soak": soak}


def main(data: Path, *parts: str) -> None:
    with (data / "programs.jsonl").open(encoding="utf-8") as lines:
        programs = {row["id"]: row["program"] for row in map(json.loads, lines)}
    for part in parts or PARTS:
        PARTS[part](programs)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
