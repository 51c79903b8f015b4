"""Deterministic ids."""

from hashlib import sha256

import orjson


def digest(*parts: object) -> str:
    """96 bits that stand for these JSON values. Stored ledgers and replays rely on it never changing."""
    return sha256(orjson.dumps(parts, option=orjson.OPT_SORT_KEYS)).hexdigest()[:24]
