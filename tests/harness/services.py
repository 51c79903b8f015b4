"""A real Redis, real workers and the real command, each as a process of its own."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import redis

from secondmark.errors import Option
from secondmark.workers.private_stack import redis_server

COMMAND = [sys.executable, "-m", "secondmark"]


def clean_environment(**more):
    """Without the developer's own endpoint, key or fleet."""
    return {k: v for k, v in os.environ.items() if not k.startswith(("SECONDMARK_", "OPENAI_"))} | more


def flags(**settings):
    words = []
    for name, value in settings.items():
        words += [str(Option(name))] if value is True else [str(Option(name)), str(value)]
    return words


def secondmark(*words, env=None, timeout=120, **settings):
    return subprocess.run(
        [*COMMAND, *map(str, words), *flags(**settings)],
        capture_output=True,
        text=True,
        timeout=timeout,
        env=clean_environment(**env or {}),
    )


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def read_rows(text):
    return [json.loads(line) for line in text.split("\n") if line]


def until(condition, seconds=60):
    """Wait for a condition, and return its value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still false after {seconds} s")
        time.sleep(0.02)
    return value


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def descendants(pid):
    found = []
    with suppress(OSError):
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in map(int, children.read_text().split()):
                found += [child, *descendants(child)]
    return found


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class Redis:
    """Durable by default, as a fleet's should be."""

    def __init__(self, folder, *, host="127.0.0.1", **options):
        Path(folder).mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://{host}:{self.port}/0"
        options = {"port": self.port, "bind": host, "dir": folder, "save": "", "appendonly": "yes"} | options
        options.setdefault("appendfsync", "always")
        self._command = [redis_server()]
        for name, value in options.items():
            self._command += [f"--{name.replace('_', '-')}", str(value)]
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        until(self._answers)

    def _answers(self):
        assert self.process.poll() is None, "redis-server exited"
        with suppress(redis.ConnectionError):
            return self.client.ping()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def everything(self):
        """Every key and value, as bytes, to search for what must not be there."""
        read = {
            b"string": self.client.get,
            b"hash": self.client.hgetall,
            b"set": self.client.smembers,
            b"zset": lambda key: self.client.zrange(key, 0, -1),
            b"list": lambda key: self.client.lrange(key, 0, -1),
            b"stream": self.client.xrange,
            b"none": lambda _: None,
        }
        return {key: read[self.client.type(key)](key) for key in self.client.scan_iter(count=1000)}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()
        self.kill()


class Worker:
    """One `secondmark worker`. `prefix` is a command to run it under."""

    def __init__(self, log, *, env=None, prefix=(), **settings):
        self.log, self._command = Path(log), [*prefix, *COMMAND, "worker", *flags(**settings)]
        self._environment = clean_environment(**env or {})
        self.start()

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self._command, stdout=log, stderr=log, env=self._environment)

    def kill(self):
        """SIGKILL, as when its machine dies. Its children go with it."""
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
