"""The public `Sandbox`: a pool of warm jails that turns programs into receipts."""

import os
import threading
import weakref
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Self, TypeVar

from secondmark.errors import InputError, JailError
from secondmark.records.receipt import Receipt, printed_result, sha256_of, well_formed
from secondmark.sandbox.diagnosis import explain
from secondmark.sandbox.jail import BrokenJailError, Jail
from secondmark.sandbox.limits import Limits
from secondmark.sandbox.preload import PLAIN, modules_for
from secondmark.sandbox.runtime import find_nsjail, find_runtime

_ATTEMPTS = 3
_T = TypeVar("_T")


class Sandbox:
    """Runs untrusted Python programs, up to `size` at once, each in a fresh process inside a warm jail.

        with Sandbox() as jail:
            jail.run("print('COMPUTED:', 6 * 7)", task="What is 6 times 7?").computed  # "42"

    Any thread may use it. Jails start when first needed, and end with `close` or with this process.
    `nsjail` defaults to SECONDMARK_NSJAIL, then PATH, then the binary that is installed with Secondmark; `size` to
    the number of cores.
    """

    def __init__(self, *, nsjail: Path | str | None = None, limits: Limits = Limits(), size: int | None = None) -> None:  # noqa: B008  # Frozen.
        if size is not None and size < 1:
            raise InputError(f"A sandbox's size is {size}. Give 1 or more.")
        self.limits = limits
        self.size = size or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1)
        self._nsjail = nsjail
        self._stated_limits = asdict(limits)
        self._closed = False
        self._jails: set[Jail] = set()
        self._forget_jails()
        weakref.finalize(self, _close_all, self._jails)
        _sandboxes.add(self)

    def run(self, program: str, task: str = "") -> Receipt:
        """Run `program`, and bind its receipt to `task`.

        Whatever the program does is a status in the receipt. `JailError` means that the jail itself does not work.
        """
        program = well_formed(program)
        execution = self._with_jail(modules_for(program), lambda jail: jail.run(program))
        return Receipt(
            **execution._replace(seconds=round(execution.seconds, 4))._asdict(),
            task_sha256=sha256_of(task),
            program_sha256=sha256_of(program),
            program=program,
            computed=printed_result(execution.stdout) if execution.status == "ok" else None,
            limits=self._stated_limits,
            runtime=find_runtime().versions,
        )

    def start(self) -> None:
        """Warm one jail now, or raise `JailError`. SymPy and NumPy are loaded when a program first names them."""
        self._with_jail(PLAIN, Jail.wait_until_ready)

    def close(self) -> None:
        """End every jail. A run in progress, and any later one, raises `JailError`."""
        with self._lock:
            self._closed = True
            idle = {jail for jails in self._idle.values() for jail in jails}
            self._idle.clear()
            self._jails -= idle
            busy = list(self._jails)
        _close_all(idle)
        for jail in busy:
            jail.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _with_jail(self, modules: tuple[str, ...], use: Callable[[Jail], _T]) -> _T:
        with self._slots:
            for attempt in range(_ATTEMPTS):
                jail, sound = None, False
                try:
                    # Whatever killed one idle jail may have killed them all, so only the first attempt takes one.
                    jail = self._take(modules, fresh=attempt > 0)
                    result = use(jail)
                    sound = True
                    return result
                except (BrokenJailError, OSError) as failure:
                    account = str(failure)
                finally:
                    if jail:
                        self._put_back(modules, jail, sound)
        raise explain(find_nsjail(self._nsjail).path, account)

    def _take(self, modules: tuple[str, ...], fresh: bool) -> Jail:
        with self._lock:
            if self._closed:
                raise JailError("This sandbox is closed. Make a new Sandbox to run more programs.")
            jail = self._idle[modules].pop() if self._idle[modules] else None
        if jail and not fresh:
            return jail
        if jail:
            self._put_back(modules, jail, sound=False)
        jail = Jail(find_nsjail(self._nsjail).path, self.limits, modules)
        with self._lock:
            self._jails.add(jail)
            if self._closed:
                jail.stop()
        return jail

    def _put_back(self, modules: tuple[str, ...], jail: Jail, sound: bool) -> None:
        with self._lock:
            if sound and not self._closed:
                self._idle[modules].append(jail)
                return
            self._jails.discard(jail)
        jail.close()

    def _forget_jails(self) -> None:
        """Start with none. A forked copy of the worker must neither share its jails nor keep them alive."""
        while self._jails:
            self._jails.pop().release()
        self._idle: defaultdict[tuple[str, ...], list[Jail]] = defaultdict(list)
        self._lock = threading.Lock()
        self._slots = threading.Semaphore(self.size)


def _close_all(jails: set[Jail]) -> None:
    while jails:
        jails.pop().close()


def _after_fork() -> None:
    for sandbox in _sandboxes:
        sandbox._forget_jails()


_sandboxes: weakref.WeakSet[Sandbox] = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
