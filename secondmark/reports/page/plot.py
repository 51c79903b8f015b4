"""For researchers: accuracy against calls and against tokens."""

import math
from collections.abc import Callable

from secondmark.reports.page.markup import Html, join, table, tag
from secondmark.reports.scores import Point, Scores, Share
from secondmark.reports.summary import counted

_WIDTH, _HEIGHT = 500, 290
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 484, 12, 244


def scores_html(scores: Scores) -> Html:
    curve, accuracy = scores.curve(), scores.accuracy
    calls, tokens = scores.calls / scores.rows, scores.tokens / scores.rows
    lead = (
        f" on {counted(scores.rows, 'row')} with a key, at {calls:,.2f} calls and {tokens:,.0f} tokens a row. "
        "Intervals are 95%."
    )
    parts = [tag("p", tag("strong", f"Accuracy {accuracy}"), lead)]
    if curve:
        plots = [_plot("Calls a row", curve, lambda point: point.k, calls, accuracy)]
        if curve[0].tokens and tokens:
            plots.append(_plot("Tokens a row", curve, lambda point: point.tokens, tokens, accuracy))
        series = (("passes", "pass@k"), ("majority", "majority@k"), ("run", "This run, with all its calls"))
        rows = [(f"{p.k:,}", f"{p.tokens:,.0f}", p.pass_at_k, p.majority_at_k) for p in curve]
        parts += [
            tag("p.legend", [tag("span", tag(f"i.{kind}"), label) for kind, label in series]),
            tag("div.plots", plots),
            table(("k", "Tokens", "pass@k", "majority@k"), rows),
            tag("p.note", scores.replies_line()),
        ]
    return join(parts, [tag("p.note", caveat) for caveat in scores.caveats()])


def _plot(title: str, curve: list[Point], cost: Callable[[Point], float], run_cost: float, run: Share) -> Html:
    shares = [run, *(share for point in curve for share in (point.pass_at_k, point.majority_at_k))]
    low, high = min(share.low for share in shares) * 100, max(share.high for share in shares) * 100
    step = next(step for step in (1, 2, 5, 10, 20) if high - low <= 5 * step)
    low, high = math.floor(low / step) * step, math.ceil(high / step) * step
    costs = [math.log2(value) for value in (*map(cost, curve), run_cost) if value > 0]
    first, last = min(costs) - 0.3, max(costs) + 0.3

    def x(value: float) -> float:
        return round(_LEFT + (math.log2(value) - first) / (last - first) * (_RIGHT - _LEFT), 1)

    def y(share: float) -> float:
        return round(_BOTTOM - (share * 100 - low) / (high - low) * (_BOTTOM - _TOP), 1)

    def mark(kind: str, at: float, share: Share, name: str) -> Html:
        whisker = tag("line", x1=x(at), x2=x(at), y1=y(share.low), y2=y(share.high))
        dot = tag("circle", cx=x(at), cy=y(share.value), r=6 if kind == "run" else 3.5)
        return tag(f"g.{kind}", tag("title", f"{name}: {share}"), whisker, dot)

    parts = []
    for percent in range(low, high + 1, step):
        parts.append(tag("line.grid", x1=_LEFT, x2=_RIGHT, y1=y(percent / 100), y2=y(percent / 100)))
        parts.append(tag("text", f"{percent}%", x=_LEFT - 8, y=y(percent / 100) + 4, text_anchor="end"))
    free_from = 0.0
    for value in sorted(filter(None, (*map(cost, curve), run_cost))):
        label = f"{value:,.0f}" if value >= 10 else f"{value:.2g}"
        if x(value) - 4 * len(label) >= free_from:
            parts.append(tag("text", label, x=x(value), y=_BOTTOM + 18, text_anchor="middle"))
            free_from = x(value) + 4 * len(label) + 4
    parts.append(tag("text", f"{title} (log scale)", x=(_LEFT + _RIGHT) / 2, y=_HEIGHT - 6, text_anchor="middle"))
    for kind, name, field in (("passes", "pass", "pass_at_k"), ("majority", "majority", "majority_at_k")):
        line = " ".join(f"{x(cost(point))},{y(getattr(point, field).value)}" for point in curve)
        parts.append(tag(f"polyline.{kind}", points=line))
        parts += [mark(kind, cost(point), getattr(point, field), f"{name}@{point.k}") for point in curve]
    if run_cost:
        parts.append(mark("run", run_cost, run, "This run"))
    return tag("svg", parts, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=f"Accuracy against {title}")
