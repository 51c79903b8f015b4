"""Bearer tokens, and the tenant that each stands for."""

import hashlib
import hmac
import logging
import os
import re
import secrets
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from secondmark.errors import InputError

log = logging.getLogger(__name__)

_TOKEN = re.compile(r"[!-~]+")
_TENANT = re.compile(r"[\w.-]{1,64}", re.ASCII)
_STRONG_LENGTH = 20
_REREAD_SECONDS = 1.0


class Tokens:
    def __init__(self, token: str | None, tenant: str | None, file: Path | None) -> None:
        """`token` stands for `tenant`, or else for one of its own. The file is read again as it changes."""
        self._fixed = {}
        if token is not None:
            self._fixed[_hashed(token.strip(), "The token")] = tenant or _own_tenant(token.strip())
        self._file, self._text, self._read_at = file, "", 0.0
        self._tenants = self._fixed
        self._read()
        if not self._tenants:
            raise InputError(f"{file} holds no token. Write one on each line, as tenant:token.")

    def tenant_of(self, token: bytes) -> str | None:
        if time.monotonic() - self._read_at > _REREAD_SECONDS:
            try:
                self._read()
            except InputError as error:
                log.error("%s The tokens stay as they were.", error)
        # Digests are all as long, and every one is compared, so the time says nothing about any token.
        offered = hashlib.sha256(token).digest()
        found = [tenant for known, tenant in self._tenants.items() if hmac.compare_digest(known, offered)]
        return found[0] if found else None

    def _read(self) -> None:
        self._read_at = time.monotonic()
        if self._file is None or (text := _text_of(self._file)) == self._text:
            return
        self._text, tenants = text, dict(self._fixed)
        for number, line in enumerate(map(str.strip, text.splitlines()), 1):
            if not line or line.startswith("#"):
                continue
            where = f"{self._file}, line {number}"
            tenant, colon, token = map(str.strip, line.partition(":"))
            if not colon or not _TENANT.fullmatch(tenant):
                raise InputError(f"{where}: write tenant:token. A tenant's name has up to 64 of A-Z a-z 0-9 . _ -")
            if tenants.setdefault(_hashed(token, f"{where}: the token"), tenant) != tenant:
                raise InputError(f"{where}: another tenant has the same token. Give each its own.")
        self._tenants = tenants


def _text_of(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig", "replace")
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from None


def _hashed(token: str, name: str) -> bytes:
    if not _TOKEN.fullmatch(token):
        raise InputError(f"{name} must be printable ASCII with no spaces. `openssl rand -hex 24` makes one.")
    if len(token) < _STRONG_LENGTH:
        log.warning("%s is short enough to guess. `openssl rand -hex 24` makes a good one.", name)
    return hashlib.sha256(token.encode()).digest()


def _own_tenant(token: str) -> str:
    # The name is stored in Redis, so it must be slow to guess the token from.
    return "token-" + hashlib.pbkdf2_hmac("sha256", token.encode(), b"secondmark", 100_000, 12).hex()


def kept_token(file: Path) -> str:
    """The token in this file, which is made if there is none. Only its owner can read it."""
    try:
        if not file.exists():
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft, suppress(FileExistsError):
                print(secrets.token_hex(24), file=draft, flush=True)
                os.fsync(draft.fileno())
                os.link(draft.name, file)  # Whole or not at all, and never over that of a server started beside us.
        if file.stat().st_uid != os.geteuid() or file.stat().st_mode & 0o077:
            raise InputError(f"Other users can reach the token in {file}. Delete it, and a new one is made.")
    except OSError as error:
        raise InputError(
            f"Cannot keep a token in {file.parent}: {error.strerror}. Set SECONDMARK_TOKEN, or give --state-dir."
        ) from None
    return _text_of(file)
