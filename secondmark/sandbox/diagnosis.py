"""Try the jail, and say why it does not work and what to do."""

import re
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from secondmark.errors import JailError
from secondmark.sandbox.confinement import PACKAGES, is_administrator, process_status
from secondmark.sandbox.jail import BrokenJailError, Jail
from secondmark.sandbox.limits import Limits
from secondmark.sandbox.runtime import LIBRARIES, find_nsjail

# Importing the libraries would take ten times as long as the rest, so it only shows that they can be read.
_TRIAL = f"for name in {LIBRARIES}: open(f'{PACKAGES}/{{name}}/__init__.py').close()\nprint(6 * 7)"
_REFUSED = re.compile(
    r"(clone|unshare|mount|pivot_root|id_map|setgroups|personality|sethostname).*"
    r"(Operation not permitted|Permission denied|No space left on device|Function not implemented)"
)
_UNREADABLE = re.compile(r"Permission denied|No module named|No such file|cannot import name")
_CONTAINER_PROFILE = re.compile(r"docker-default|cri-containerd|containers-default|crio-default|container_t")
_LOG_PREFIX = re.compile(r"^(\[[^]]*\])+ *(\S+\(\):\d+ )?", re.MULTILINE)

# A sysctl, the value with which it blocks user namespaces, and a value that allows them.
_SWITCHES = (
    ("user.max_user_namespaces", "0", "15000"),
    ("kernel.unprivileged_userns_clone", "0", "1"),
    ("kernel.apparmor_restrict_unprivileged_userns", "1", "0"),
)


class Host(NamedTuple):
    """What may keep this process from making a jail."""

    sysctls: dict[str, str]
    """Empty for a process that needs no user namespace."""
    confined: bool
    """Whether it is under a seccomp filter, or a container's AppArmor or SELinux profile."""


def check(nsjail: Path | str | None = None) -> str:
    """Run one small program in a fresh jail. Return a line about the binary, or raise `JailError` with the fix."""
    binary = find_nsjail(nsjail)
    try:
        with closing(Jail(binary.path, Limits())) as jail:
            execution = jail.run(_TRIAL)
        if execution.stdout != "42\n":
            raise BrokenJailError(f"a sound program ended with the status {execution.status}\n{execution.stderr}")
    except (BrokenJailError, OSError) as failure:
        raise explain(binary.path, str(failure)) from None
    return f"{binary.path} ({binary.origin})"


def explain(nsjail: Path, account: str) -> JailError:
    """The error for a jail that failed with this account of itself."""
    what, *log = _LOG_PREFIX.sub("", account).splitlines()
    details = "".join(f"\n  {line[:300]}" for line in log[-6:])
    return JailError(f"The jail failed: {what}. {remedy(account, _this_host())}\nnsjail is {nsjail}.{details}")


def remedy(account: str, host: Host) -> str:
    if _REFUSED.search(account) and (obstacles := _obstacles(host)):
        return " ".join(obstacles)
    if _REFUSED.search(account):
        return (
            "The kernel refused nsjail a namespace or a mount. Check that this user may create user namespaces "
            "(`unshare -Urm true`) and can read the Python installation."
        )
    if _UNREADABLE.search(account):
        return (
            "It could not read Python or a library. The jail runs as `nobody`, so they must be real files, not links "
            "to elsewhere, that anyone can read: install them again with `umask 022`."
        )
    return "Check that the host has memory, processes and open files to spare, and that nsjail is 3.4 or later."


def _obstacles(host: Host) -> list[str]:
    found = []
    for name, blocking, allowing in _SWITCHES:
        if host.sysctls.get(name) == blocking:
            by = "AppArmor, as on Ubuntu 24.04" if "apparmor" in name else "a kernel setting"
            found.append(
                f"User namespaces are blocked by {by}. Allow them on the host with `sudo sysctl -w {name}={allowing}`, "
                "and keep that setting in /etc/sysctl.d."
            )
    if host.confined:
        found.append(
            "A security profile, such as a container's default one, forbids namespaces and mounts. Start the container "
            "with `--security-opt seccomp=unconfined --security-opt apparmor=unconfined`; in Kubernetes, set "
            "seccompProfile and appArmorProfile to Unconfined."
        )
    return found


def _this_host() -> Host:
    names = [] if is_administrator() else [name for name, _, _ in _SWITCHES]
    profiled = _CONTAINER_PROFILE.search(_read("/proc/self/attr/current"))
    return Host(
        sysctls={name: _read("/proc/sys/" + name.replace(".", "/")) for name in names},
        confined=bool(profiled) or process_status("Seccomp") == "2",
    )


def _read(path: str) -> str:
    with suppress(OSError):
        return Path(path).read_text().strip()
    return ""
