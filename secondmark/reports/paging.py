"""A long list on the page: its first items as HTML, and the rest packed, for the script to unpack on demand."""

import base64
import zlib
from collections.abc import Callable, Iterable

import orjson

MAX_ITEMS = 50_000
_MAX_PACKED = 25_000_000
_FIRST = 25
_BLOCK = 200


class Paged:
    def __init__(self, macro: Callable[[object], str], items: Iterable[object] = ()) -> None:
        self.count = self.kept = self._packed = 0
        self.first: list[str] = []
        self._macro = macro
        self._pending: list[str] = []
        self._blocks: list[str] = []
        for item in items:
            self.add(item)

    def add(self, item: object) -> None:
        """Past the limits an item is counted, and never rendered."""
        self.count += 1
        if self.kept >= MAX_ITEMS or self._packed >= _MAX_PACKED:
            return
        self.kept += 1
        (self.first if self.kept <= _FIRST else self._pending).append(self._macro(item))
        if len(self._pending) >= _BLOCK:
            self.pack()

    def pack(self) -> list[str]:
        """All the blocks so far."""
        if self._pending:
            self._blocks.append(base64.b64encode(zlib.compress(orjson.dumps(self._pending), 4)).decode())
            self._packed += len(self._blocks[-1])
            self._pending = []
        return self._blocks
