"""Real jails: in this process, and in workers that run as other users."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from secondmark.records.receipt import Receipt
from secondmark.sandbox import Sandbox

USERS = ["root", "root_without_admin", "another_user"] if os.geteuid() == 0 else ["this_user", "rootless"]


class Worker:
    def __init__(self, *conditions):
        self.process = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("worker.py"), *conditions],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"OPENAI_API_KEY": "sk-not-for-programs"},
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.__exit__(*error)

    def send(self, program, **limits):
        print(json.dumps(program and {"program": program, "limits": limits}), file=self.process.stdin, flush=True)

    def reply(self):
        return json.loads(self.process.stdout.readline())

    def run(self, program, **limits):
        self.send(program, **limits)
        reply = self.reply()
        assert isinstance(reply, dict), reply
        return Receipt(**reply)

    def check(self):
        self.send(None)
        return self.reply()

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)


@pytest.fixture(scope="module", params=USERS)
def user(request):
    return request.param


@pytest.fixture(scope="module")
def worker(user):
    with Worker(user) as worker:
        yield worker


@pytest.fixture
def start_worker():
    return Worker


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox(size=2) as sandbox:
        yield sandbox


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.005)

    return wait
