"""One warm jail, seen from the worker: start nsjail, hand it a program, and learn how the run ended."""

import os
import platform
import select
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from secondmark.sandbox import confinement, parent
from secondmark.sandbox.limits import Limits
from secondmark.sandbox.preload import compile_ahead
from secondmark.sandbox.runtime import find_runtime
from secondmark.sandbox.seccomp import assemble

if TYPE_CHECKING:
    from secondmark.records.receipt import Status

START_SECONDS = 120
GRACE_SECONDS = 5
"""How long past a program's wall time its jail may stay silent before it counts as stuck."""


class BrokenJailError(Exception):
    """The jail failed, whatever the program did. The message is nsjail's or the parent's own account."""


class Execution(NamedTuple):
    status: "Status"
    exit_code: int | None
    stdout: str
    stderr: str
    truncated: bool
    seconds: float


class Jail:
    """Runs one program at a time. After any exception it is fit only to be closed."""

    def __init__(self, nsjail: Path, limits: Limits, modules: tuple[str, ...] = ()) -> None:
        runtime = find_runtime()
        compile_ahead(runtime, modules)
        self._limits = limits
        self._ready = False
        bpf = assemble(confinement.SYSTEM_CALLS, platform.machine())
        settings = [str(limits.cpu_seconds), str(limits.wall_seconds), str(int(limits.memory_mb * 2**20)), bpf.hex()]
        script = [str(runtime.python), "-SPB", confinement.PARENT, *settings, *modules]
        # The jail's life hangs on this socket, which the kernel closes when the worker dies. A parent-death signal
        # would not do: it is sent when the thread that started the jail ends.
        self._socket, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        try:
            with theirs, tempfile.TemporaryFile(buffering=0) as file:
                file.write(os.fsencode(confinement.configuration(runtime)))
                self._process = subprocess.Popen(
                    [str(nsjail), "--config", f"/proc/self/fd/{file.fileno()}", "--", *script],
                    stdin=theirs.fileno(),
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    bufsize=0,
                    pass_fds=[file.fileno()],
                    env={},
                    cwd="/",
                    # Ctrl-C at the terminal is for the worker to handle.
                    start_new_session=True,
                )
        except BaseException:
            self._socket.close()
            raise

    def wait_until_ready(self) -> None:
        if not self._ready:
            self._socket.settimeout(START_SECONDS)
            with suppress(OSError):
                self._ready = self._socket.recv(64) == parent.READY
            if not self._ready:
                raise self._broken("it did not start")
            self._socket.settimeout(None)

    def run(self, program: str) -> Execution:
        self.wait_until_ready()
        started = time.monotonic()
        encoded = program.encode()
        ours: list[int] = []
        theirs: list[int] = []
        try:
            try:
                for position in range(4):
                    reading, writing = os.pipe()
                    ours.append(reading if position else writing)
                    theirs.append(writing if position else reading)
                    os.set_blocking(ours[-1], False)
                # Most programs fit the pipe, so their wall time does not depend on how busy this process is.
                unsent = memoryview(parent.LENGTH.pack(len(encoded)) + encoded)
                unsent = _feed(ours, unsent)
                socket.send_fds(self._socket, [parent.RUN], theirs, socket.MSG_NOSIGNAL)
            finally:
                for pipe in theirs:
                    os.close(pipe)
            return self._attend(unsent, ours, started)
        except ConnectionError:
            raise self._broken("it died") from None
        finally:
            for pipe in ours:
                os.close(pipe)

    def _attend(self, unsent: memoryview, pipes: list[int], started: float) -> Execution:
        """Feed in the rest of the program and gather its output, until the parent says that the child has ended."""
        stdout, stderr, report = pipes[-3:]
        stdin = pipes[0] if unsent else None
        most = int(self._limits.output_kb * 1024)
        output = {stdout: bytearray(), stderr: bytearray()}
        poll = select.poll()
        if stdin is not None:
            poll.register(stdin, select.POLLOUT)
        for source in (stdout, stderr, self._socket):
            poll.register(source, select.POLLIN)
        ending = None
        deadline = started + self._limits.wall_seconds + GRACE_SECONDS
        while ending is None:
            if not (events := poll.poll(max(deadline - time.monotonic(), 0) * 1000)):
                raise self._broken("it stopped answering")
            for pipe, _ in events:
                if pipe in output:
                    if not _drain(pipe, output[pipe], most):
                        poll.unregister(pipe)
                    if len(output[pipe]) > most:
                        self._socket.send(parent.STOP, socket.MSG_NOSIGNAL)
                elif pipe == stdin:
                    if not (unsent := _feed(pipes, unsent)):
                        poll.unregister(pipe)
                else:
                    ending = self._socket.recv(64)
        if not ending:
            raise self._broken("it died")
        for pipe, gathered in output.items():
            _drain(pipe, gathered, most)
        reported = bytearray()
        _drain(report, reported, 64)
        truncated = any(len(gathered) > most for gathered in output.values())
        stopped, wait_status = parent.ENDING.unpack(ending)
        code = os.waitstatus_to_exitcode(wait_status)
        status = self._status(stopped, code, bytes(reported), truncated)
        out, err = (gathered[:most].decode(errors="replace") for gathered in output.values())
        exit_code = None if code < 0 or stopped or truncated else code
        return Execution(status, exit_code, out, err, truncated, time.monotonic() - started)

    def _status(self, stopped: int, code: int, report: bytes, truncated: bool) -> "Status":
        if not report.startswith(parent.LOCKED):
            raise self._broken("a program's process could not lock itself down")
        if report.startswith(parent.LOCKED + parent.NOT_COMPILED):
            return "syntax_error"
        if truncated:
            return "output_limit"
        if stopped:
            return "cpu_limit" if stopped == parent.OUT_OF_CPU else "timeout"
        if code == -signal.SIGKILL:
            # A program has no way to send this signal, even to itself.
            raise self._broken("a program was killed from outside, perhaps because the host is out of memory")
        if code < 0:
            return "forbidden" if code == -signal.SIGSYS else "crashed"
        if code == 0:
            return "ok"
        return "memory_limit" if report == parent.LOCKED + parent.COMPILED + parent.OUT_OF_MEMORY else "error"

    def _broken(self, what: str) -> BrokenJailError:
        self.stop()
        log = bytearray()
        if self._process.stdout:
            os.set_blocking(self._process.stdout.fileno(), False)
            _drain(self._process.stdout.fileno(), log, 65536)
        return BrokenJailError(f"{what}\n{log.decode(errors='replace')}".strip())

    def stop(self) -> None:
        """End the jail's processes. Any thread may call this; a run in progress then fails."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        # On SIGTERM nsjail kills and reaps the parent; after SIGKILL that is left to the kernel and to init.
        self._process.terminate()
        try:
            self._process.wait(1)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def close(self) -> None:
        self.stop()
        self.release()

    def release(self) -> None:
        """Give up this process's hold on the jail, and leave the jail itself alone."""
        self._socket.close()
        if self._process.stdout:
            self._process.stdout.close()
        # In a forked copy of the worker this finds no such child, and so marks it as no longer ours.
        self._process.poll()


def _feed(pipes: list[int], unsent: memoryview) -> memoryview:
    """Write what fits to the first pipe, and return the rest. After the last byte close it, so that `input` fails."""
    try:
        unsent = unsent[os.write(pipes[0], unsent) :]
    except BrokenPipeError:
        unsent = unsent[:0]
    if not unsent:
        os.close(pipes.pop(0))
    return unsent


def _drain(pipe: int, gathered: bytearray, most: int) -> bool:
    """Read what is waiting, to just past `most` bytes. Return whether to read again later."""
    try:
        while len(gathered) <= most and (part := os.read(pipe, 65536)):
            gathered += part
    except BlockingIOError:
        return True
    return False
