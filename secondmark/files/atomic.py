"""An output file that appears whole or not at all, and never in place of an input."""

import os
import secrets
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from secondmark.errors import InputError


@contextmanager
def writing(path: Path | None) -> Iterator[None]:
    """Names the file in a failure to write it. A closed pipe is left to the command line, which ends quietly."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot write {path or 'the output'}: {error.strerror or error}.") from None


def is_stream(path: Path | None) -> bool:
    """Standard output, a device or a pipe: written to as it is, never replaced."""
    if path is None or str(path) == "-" or _is_descriptor(path):
        return True
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def _is_descriptor(path: Path) -> bool:
    return os.path.abspath(path).startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/"))


class Output:
    """Bytes go to a file with no name, which the kernel frees if we are killed; `commit` gives it its name."""

    def __init__(self, path: Path | None, inputs: Sequence[Path] = ()) -> None:
        self.path = None if str(path) == "-" else path
        self._target: Path | None = None
        self.file: IO[bytes]
        if self.path is None:
            self.file = sys.stdout.buffer
            return
        with writing(self.path):
            if self.path.is_file():
                _refuse_inputs(self.path, inputs)
            if is_stream(self.path):
                self.file = self.path.open("ab")  # /dev/stdout may be a file that the shell is appending to.
                return
            self._target = Path(os.path.realpath(self.path))
            with suppress(FileNotFoundError):
                self._target.open("r+b").close()  # Fails now for a folder, a read-only file or too long a name.
            self.file = _nameless(self._target.parent)

    def commit(self, instead: Path | None = None) -> None:
        target = instead or self._target
        self.file.flush()
        if target is None:
            return
        os.fsync(self.file.fileno())
        beside = target.with_name(f".secondmark-{secrets.token_hex(6)}")
        try:
            self._name(beside)
            with suppress(FileNotFoundError):
                beside.chmod(stat.S_IMODE(target.stat().st_mode))
            beside.replace(target)
        finally:
            beside.unlink(missing_ok=True)

    def _name(self, path: Path) -> None:
        try:
            # Only with a src_dir_fd, unused for an absolute path, does Python ask the kernel to follow the link.
            os.link(f"/proc/self/fd/{self.file.fileno()}", path, src_dir_fd=self.file.fileno())
        except OSError:
            self.file.seek(0)
            with path.open("xb") as copy:
                shutil.copyfileobj(self.file, copy)
                copy.flush()
                os.fsync(copy.fileno())

    def close(self) -> None:
        if self.path is not None:
            with suppress(OSError):  # What was committed is flushed already, and the rest is being thrown away.
                self.file.close()


def _refuse_inputs(path: Path, inputs: Sequence[Path]) -> None:
    for source in inputs:
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(0) if str(source) == "-" else os.stat(source)):
                raise InputError(f"{path} is an input of this run, and would be overwritten. Choose another name.")


def _nameless(folder: Path) -> IO[bytes]:
    try:
        return open(os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o666), "w+b", buffering=1 << 20)
    except (AttributeError, OSError):  # Not Linux, or a file system without it.
        return tempfile.TemporaryFile(dir=folder)
