"""An output file that appears whole or not at all, and never in place of an input."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from secondmark.errors import InputError

_BLOCK = 1 << 20
_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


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
    if path is None or str(path) == "-" or os.path.abspath(path).startswith(_DESCRIPTORS):
        return True
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


class Output:
    """Bytes go to a file with no name, which the kernel frees if we are killed; `commit` puts them in place."""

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
            self.file = tempfile.TemporaryFile(dir=self._target.parent, buffering=_BLOCK)  # noqa: SIM115

    def commit(self, instead: Path | None = None) -> None:
        target = instead or self._target
        self.file.flush()
        if target is None:
            return
        # A folder, since a temporary file would be private whatever the user's umask.
        with tempfile.TemporaryDirectory(prefix=".secondmark-", dir=target.parent) as folder:
            with Path(folder, "draft").open("wb") as draft:
                _move(self.file, draft)
                draft.flush()
                os.fsync(draft.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft.name)
            os.replace(draft.name, target)

    def close(self) -> None:
        if self.path is not None:
            with suppress(OSError):  # What was committed is flushed already, and the rest is being thrown away.
                self.file.close()


def _move(source: IO[bytes], target: IO[bytes]) -> None:
    """From the end backwards, freeing the source as it goes, so that a large output never needs its room twice."""
    for start in reversed(range(0, source.seek(0, os.SEEK_END), _BLOCK)):
        source.seek(start)
        target.seek(start)
        shutil.copyfileobj(source, target)
        source.truncate(start)


def _refuse_inputs(path: Path, inputs: Sequence[Path]) -> None:
    for source in inputs:
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(0) if str(source) == "-" else os.stat(source)):
                raise InputError(f"{path} is an input of this run, and would be overwritten. Choose another name.")
