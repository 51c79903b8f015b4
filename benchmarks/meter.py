"""Time, CPU and peak memory of all that a benchmark starts. Run on a machine that is doing nothing else."""

import threading
import time
from contextlib import suppress

import psutil


def _busy_seconds() -> float:
    """Of the whole machine, less this process, which holds the scripted endpoint."""
    times = psutil.cpu_times()
    return times.user + times.nice + times.system + times.irq + times.softirq - time.process_time()


class Meter:
    """Memory is the proportional set size of every descendant, so that shared pages count once."""

    def __init__(self, period: float = 1.0) -> None:
        self.megabytes = self.workers_megabytes = 0.0
        self._period, self._done = period, threading.Event()
        self._thread = threading.Thread(target=self._sample)

    def __enter__(self) -> "Meter":
        self._started, self._busy = time.perf_counter(), _busy_seconds()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.seconds, self.cpu = time.perf_counter() - self._started, _busy_seconds() - self._busy
        self._done.set()
        self._thread.join()

    def _sample(self) -> None:
        while not self._done.wait(self._period):
            total = workers = 0
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    size, words = process.memory_full_info().pss, " ".join(process.cmdline())
                    total += size
                    workers += size * any(
                        mark in words for mark in ("workers.private_stack", "secondmark worker", "jail")
                    )
            self.megabytes = max(self.megabytes, total / 1e6)
            self.workers_megabytes = max(self.workers_megabytes, workers / 1e6)


def table(*rows: list) -> None:
    """The first row is the header."""
    for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)
