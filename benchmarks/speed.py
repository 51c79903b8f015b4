"""Solving: throughput, memory and growth through the command line, beside the baseline.

python -m benchmarks.speed DATA_DIR [saturation] [versus] [growth]
"""

import sys
import tempfile
from pathlib import Path

from benchmarks import baseline
from benchmarks.meter import Meter, table
from secondmark import Client
from tests.harness.endpoint import MODELS, Endpoint
from tests.harness.services import secondmark, write_rows
from tests.harness.sums import problem, rows, taking

CALLS = 3


def solve(problems: int, latency: float, concurrency: int) -> tuple[Meter, int, float]:
    """The whole command, start-up included. Also the most calls in flight, and Redis's bytes a problem."""
    with tempfile.TemporaryDirectory() as name, Endpoint(taking(latency), keep_requests=False) as model:
        folder = Path(name)
        source = write_rows(folder / "in.jsonl", rows(problems))
        settings = {"state_dir": folder / "state", "concurrency": concurrency, "budget_calls": 4 * problems, **MODELS}
        with Meter(period=2) as meter:
            done = secondmark("solve", source, "-o", folder / "out.jsonl", base_url=model.url, timeout=7200, **settings)
        assert (done.returncode, model.count) == (0, CALLS * problems), done.stderr
        with Client(state_dir=folder / "state") as client:
            stored = client.fleet.ledger.redis.info("memory")["used_memory"]
        return meter, model.peak, stored / problems


def saturation() -> None:
    lines = []
    for problems, latency, concurrency in ((1500, 2, 256), (1500, 10, 1000)):
        meter, peak, _ = solve(problems, latency, concurrency)
        least = CALLS * problems * latency / concurrency
        timing = [f"{least:.1f} s", f"{meter.seconds:.1f} s ({meter.seconds / least:.2f}×)"]
        lines.append([f"{problems:,}", f"{latency} s", f"{peak:,}", *timing, f"{meter.megabytes:.0f} MB"])
    table(["Problems", "Reply takes", "In flight", "The endpoint's limit", "Took", "Peak memory"], *lines)


def versus() -> None:
    ours, _, _ = solve(3000, 0.5, 256)
    runs = [("Secondmark, `--concurrency 256`", 3000, ours)]
    for processes in (8, 16, 32):
        problems = [problem(n) for n in range(8 * processes)]
        with Endpoint(taking(0.5), keep_requests=False) as model:
            runs.append(
                (f"Baseline, {processes} processes", len(problems), baseline.run(model.url, problems, processes))
            )
    table(
        ["With 0.5 s replies", "Problems a second", "CPU a problem", "Peak memory"],
        *([name, f"{n / m.seconds:.1f}", f"{1000 * m.cpu / n:.1f} ms", f"{m.megabytes:.0f} MB"] for name, n, m in runs),
    )


def growth() -> None:
    lines = []
    for problems in (10_000, 100_000):
        meter, _, stored = solve(problems, 0, 64)
        cost = [f"{meter.seconds:.0f} s", f"{1000 * meter.cpu / problems:.1f} ms"]
        lines.append([f"{problems:,}", *cost, f"{meter.workers_megabytes:.0f} MB", f"{stored:,.0f}"])
    table(["Problems, instant replies", "Took", "CPU a problem", "Workers' memory", "Redis bytes a problem"], *lines)


PARTS = {"saturation": saturation, "versus": versus, "growth": growth}


def main(_: Path, *parts: str) -> None:
    for part in parts or PARTS:
        PARTS[part]()


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
