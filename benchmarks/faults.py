"""The fleet under faults and under a backlog. The partition needs root, iproute2 and nftables.

python -m benchmarks.faults DATA_DIR [storm] [recovery] [partition] [backlog]
"""

import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from secrets import token_hex
from statistics import median

from benchmarks.meter import table
from secondmark import Client
from tests.harness.endpoint import MODELS, Endpoint
from tests.harness.faults import fault_run
from tests.harness.services import Redis, Worker, until
from tests.harness.sums import problem, rows, taking

CUT_SECONDS = 30


def storm(folder: Path) -> None:
    calm = fault_run(folder / "calm", 5000, latency=0)
    rough = fault_run(folder / "rough", 5000, kills=20, redis_kills=3, concurrency=128)
    assert rough.faults_after_the_end == 0
    table(
        ["5,000 problems on three workers, 20 worker kills, 3 Redis kills", ""],
        ["Results, each id once and in order", sum(r.id == f"r{n}" for n, r in enumerate(rough.results, 1))],
        [
            "Results that differ from a calm run's",
            sum(a != b for a, b in zip(rough.answers, calm.answers, strict=True)),
        ],
        ["Calls answered with 429, 500, a hang or garbage", rough.injected],
        ["Messages deleted from the broker; sent twice", f"{rough.messages_lost}; {rough.messages_duplicated}"],
        ["Calls repeated; calls in flight at the kills", f"{rough.repeated}; {rough.in_flight_at_kills}"],
        ["Most calls in flight; the limit", f"{rough.peak}; 128"],
    )


@contextmanager
def _fleet(folder: Path, latency: float, workers: int = 1):
    with ExitStack() as stack:
        redis = stack.enter_context(Redis(folder))
        model = stack.enter_context(Endpoint(taking(latency), keep_requests=False))
        crew = [
            stack.enter_context(Worker(folder / f"{n}.log", redis_url=redis.url, base_url=model.url))
            for n in range(workers)
        ]
        until(lambda: redis.client.hlen("sm:workers") >= 4 * workers)
        yield stack.enter_context(Client(redis_url=redis.url, **MODELS)), redis, model, crew


def recovery(folder: Path) -> None:
    with _fleet(folder, 1, workers=2) as (client, _, model, crew):
        batch = client.submit("solve", rows(8))
        until(lambda: model.in_flight == 16)
        crew[0].kill()
        killed = time.monotonic()
        assert len(list(batch.results())) == 8
        print(f"A dead worker's problems were all finished {time.monotonic() - killed:.1f} s after the kill.\n")


def _run(*words: str) -> None:
    subprocess.run(words, check=True)


@contextmanager
def _hosts(count: int):
    """Network namespaces of our own, each joined by a veth pair to a bridge at 10.77.0.1."""
    prefix = f"sm{token_hex(3)}"
    with ExitStack() as stack:
        _run("ip", "link", "add", prefix, "up", "type", "bridge")
        stack.callback(_run, "ip", "link", "del", prefix)
        _run("ip", "addr", "add", "10.77.0.1/24", "dev", prefix)
        names = [f"{prefix}-{n}" for n in range(count)]
        for number, name in enumerate(names, 2):
            _run("ip", "netns", "add", name)
            stack.callback(_run, "ip", "netns", "del", name)
            _run("ip", "link", "add", "name", name, "type", "veth", "peer", "name", "uplink", "netns", name)
            _run("ip", "link", "set", name, "master", prefix, "up")
            _run("ip", "-n", name, "addr", "add", f"10.77.0.{number}/24", "dev", "uplink")
            _run("ip", "-n", name, "link", "set", "uplink", "up")
        yield [("ip", "netns", "exec", name) for name in names]


def partition(folder: Path) -> None:
    """Redis, the endpoint and the bridge get a namespace too, so that nothing here can reach or be reached."""
    code = f"import sys, pathlib, {__spec__.name} as faults; faults.partition_inside(pathlib.Path(sys.argv[1]))"
    _run("unshare", "--net", sys.executable, "-c", code, str(folder))


def partition_inside(folder: Path) -> None:
    _run("ip", "link", "set", "lo", "up")
    problems, lines = 600, []
    for cut in (3, 1):
        with ExitStack() as stack:
            hosts = stack.enter_context(_hosts(3))
            redis = stack.enter_context(Redis(folder / str(cut), host="10.77.0.1", protected_mode="no"))
            model = stack.enter_context(Endpoint(taking(0.5), host="10.77.0.1", keep_requests=False))
            for n, host in enumerate(hosts):
                stack.enter_context(Worker(folder / f"{n}.log", prefix=host, redis_url=redis.url, base_url=model.url))
            until(lambda redis=redis: redis.client.hlen("sm:workers") >= 12)
            client = stack.enter_context(Client(redis_url=redis.url, concurrency=24, **MODELS))
            batch = client.submit("solve", rows(problems))
            until(lambda batch=batch: batch.status().done >= 50)
            drop = "add table inet cut; add chain inet cut out { type filter hook output priority 0; };"
            for host in hosts[:cut]:
                _run(*host, "nft", f"{drop} add rule inet cut out tcp dport {redis.port} drop")
            time.sleep(CUT_SECONDS)
            for host in hosts[:cut]:
                _run(*host, "nft", "delete table inet cut")
            right = sum(result.answer == str(n + 7) for n, result in enumerate(batch.results(), 1))
            lines.append([f"{cut} of 3", f"{right} of {problems}", model.count - 3 * problems])
    table([f"Workers cut from Redis for {CUT_SECONDS} s", "Right results", "Calls repeated"], *lines)


def backlog(folder: Path) -> None:
    with _fleet(folder, 0.5) as (client, redis, _, _):
        longest = 0

        def singles(first: int) -> list[float]:
            nonlocal longest
            seconds = []
            for n in range(first, first + 15):
                started = time.perf_counter()
                assert client.solve(problem(n)).answer == str(n + 7)
                seconds.append(time.perf_counter() - started)
                longest = max(longest, sum(map(redis.client.llen, redis.client.keys("secondmark.*"))))
            return seconds

        singles(900_000)
        lines = [["Idle", singles(1_000_000), 0]]
        for concurrency in (64, 256):
            client.using(concurrency=concurrency, budget_calls=10**6).submit("solve", rows(100_000))
            time.sleep(5)
            lines.append([f"100,000 waiting, `--concurrency {concurrency}`", singles(concurrency * 10**6), longest])
    table(
        ["A single request, 0.5 s replies", "Median", "Slowest of 15", "Most messages in the broker"],
        *([label, f"{median(seconds):.2f} s", f"{max(seconds):.2f} s", queued] for label, seconds, queued in lines),
    )


PARTS = {"storm": storm, "recovery": recovery, "partition": partition, "backlog": backlog}


def main(_: Path, *parts: str) -> None:
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[part](Path(folder))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
