"""A long list on the page: its first items as HTML, and the rest packed, for the script to unpack on demand."""

import base64
import zlib
from collections.abc import Callable

import orjson

from secondmark.reports.page.markup import Html, join, tag

MAX_ITEMS = 50_000
_MAX_PACKED = 25_000_000
_FIRST = 25
_BLOCK = 200


class Paged:
    def __init__(self, noun: str) -> None:
        self.count = 0
        self._noun = noun
        self._kept = self._packed = 0
        self._first: list[Html] = []
        self._pending: list[Html] = []
        self._blocks: list[Html] = []

    def add(self, render: Callable[..., Html], *arguments: object) -> None:
        """Past the limits an item is counted, and never rendered."""
        self.count += 1
        if self._kept >= MAX_ITEMS or self._packed >= _MAX_PACKED:
            return
        self._kept += 1
        (self._first if self._kept <= _FIRST else self._pending).append(render(*arguments))
        if len(self._pending) >= _BLOCK:
            self._pack()

    def _pack(self) -> None:
        block = base64.b64encode(zlib.compress(orjson.dumps(self._pending), 4)).decode()
        self._blocks.append(tag("script", Html(block), type="application/octet-stream"))
        self._packed += len(block)
        self._pending = []

    def html(self) -> Html:
        if self._pending:
            self._pack()
        label = f"Search {self._kept:,} {self._noun}"
        left_out = f"This page holds {self._kept:,} of the {self.count:,} {self._noun}. The results file holds all."
        return tag(
            "div.paged",
            self._kept > 10 and Html(f'<input type="search" placeholder="{label}" aria-label="{label}">'),
            tag("div.items", self._first),
            tag("p.more", tag("button", "Show more", type="button", hidden=""), tag("span", role="status")),
            self.count > self._kept and tag("p.note", left_out),
            join(self._blocks),
            data_total=self._kept,
        )
