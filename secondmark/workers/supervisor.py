"""Child processes that are replaced when they die, and that never outlive this one."""

import ctypes
import logging
import os
import select
import signal
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

log = logging.getLogger(__name__)

_PR_SET_PDEATHSIG = 1
_RESTART_SECONDS = 1.0


def set_up_logging(level: int) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(process)d %(levelname)s %(message)s")
    logging.getLogger("secondmark").setLevel(level)
    # Celery's fear of root is about pickled messages, and ours are JSON.
    warnings.filterwarnings("ignore", message=".*superuser privileges.*")


@dataclass
class _Child:
    name: str
    main: Callable[[], None]
    orphan_signal: int
    pid: int | None = None
    started: float = 0


class Supervisor:
    def __init__(self) -> None:
        self._children: list[_Child] = []
        self._stops = 0
        self._wake, wake_writer = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        signal.set_wakeup_fd(wake_writer)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, self._on_stop)

    def _on_stop(self, *_: object) -> None:
        self._stops += 1

    def add(self, name: str, main: Callable[[], None], orphan_signal: int = signal.SIGKILL) -> None:
        """Fork now, so that the child shares all that has been imported. `orphan_signal` is sent if we die."""
        self._children.append(child := _Child(name, main, orphan_signal))
        self._fork(child)

    def _fork(self, child: _Child) -> None:
        parent, child.started = os.getpid(), time.monotonic()
        child.pid = os.fork()
        if child.pid:
            return
        status = 1
        try:
            signal.set_wakeup_fd(-1)
            for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGINT):
                signal.signal(number, signal.SIG_DFL)
            os.setpgid(0, 0)  # A terminal's Ctrl-C is for the supervisor, which passes it on once.
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(child.orphan_signal))
            if os.getppid() == parent:
                child.main()
            status = 0
        except SystemExit:
            status = 0
        except BaseException:
            log.exception("The %s process failed.", child.name)
        finally:
            os._exit(status)

    def _reap(self) -> None:
        for child in self._children:
            if child.pid is not None and (ended := os.waitpid(child.pid, os.WNOHANG))[0]:
                child.pid = None
                if not self._stops:
                    log.warning("The %s process ended (%d).", child.name, os.waitstatus_to_exitcode(ended[1]))

    def _sleep(self, *also: int) -> list[int]:
        readable, _, _ = select.select([self._wake, *also], [], [], _RESTART_SECONDS)
        with suppress(BlockingIOError):
            os.read(self._wake, 4096)
        self._reap()
        return readable

    def run(self, *watched: int) -> bool:
        """Until a watched descriptor can be read (true), or SIGTERM or SIGINT comes (false)."""
        while not self._stops:
            if set(watched) & set(self._sleep(*watched)):
                return True
            for child in self._children:
                if child.pid is None and not self._stops and time.monotonic() - child.started >= _RESTART_SECONDS:
                    self._fork(child)
        return False

    def stop(self, how: int, names: tuple[str, ...] = ()) -> None:
        """Signal the children, or those named, and wait for them. One more SIGTERM or SIGINT kills them."""
        chosen = [child for child in self._children if not names or child.name in names]
        self._stops += 1
        asked, sent = self._stops, None
        while pids := [child.pid for child in chosen if child.pid is not None]:
            if sent != (wanted := signal.SIGKILL if self._stops > asked else how):
                for pid in pids:
                    os.kill(pid, wanted)
                sent = wanted
            self._sleep()
