"""Where things go on a plot of accuracy against cost. The cost is on a log scale."""

import math
from collections.abc import Iterator

from secondmark.reports.accuracy import Point, Share


class Plot:
    width, height = 500, 290
    left, right, top, bottom = 48, 484, 12, 244

    def __init__(self, costs: list[float], curve: list[Point], run: Share) -> None:
        shares = [run, *(share for point in curve for share in (point.pass_at_k, point.majority_at_k))]
        low, high = min(share.low for share in shares) * 100, max(share.high for share in shares) * 100
        step = next(step for step in (1, 2, 5, 10, 20) if high - low <= 5 * step)
        self.percents = range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)
        self._costs = sorted(filter(None, costs))

    def x(self, cost: float) -> float:
        first, last = math.log2(self._costs[0]) - 0.3, math.log2(self._costs[-1]) + 0.3
        return round(self.left + (math.log2(cost) - first) / (last - first) * (self.right - self.left), 1)

    def y(self, share: float) -> float:
        low, high = self.percents[0], self.percents[-1]
        return round(self.bottom - (share * 100 - low) / (high - low) * (self.bottom - self.top), 1)

    def ticks(self) -> Iterator[tuple[float, str]]:
        """The costs whose labels do not overlap."""
        free_from = 0.0
        for cost in self._costs:
            label = f"{cost:,.0f}" if cost >= 10 else f"{cost:.2g}"
            if self.x(cost) - 4 * len(label) >= free_from:
                yield self.x(cost), label
                free_from = self.x(cost) + 4 * len(label) + 4
