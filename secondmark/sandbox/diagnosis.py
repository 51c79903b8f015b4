"""Try the jail, and say why it does not work and what to do."""

import os
from contextlib import closing, suppress
from pathlib import Path

from secondmark.errors import JailError
from secondmark.sandbox.jail import BrokenJailError, Jail
from secondmark.sandbox.limits import Limits
from secondmark.sandbox.runtime import find_nsjail


def check(nsjail: Path | str | None = None) -> str:
    """Run one small program in a fresh jail. Return a line about the binary, or raise `JailError` with the fix."""
    binary = find_nsjail(nsjail)
    try:
        with closing(Jail(binary.path, Limits())) as jail:
            outcome = jail.run("print(6 * 7)")
        if outcome.stdout != "42\n":
            raise BrokenJailError(f"a sound program ended with the status {outcome.status}\n{outcome.stderr}")
    except (BrokenJailError, OSError) as failure:
        raise explain(binary.path, str(failure)) from None
    return f"{binary.path} ({binary.origin})"


def explain(nsjail: Path, account: str) -> JailError:
    return JailError(f"The jail ({nsjail}) failed: {account}")
