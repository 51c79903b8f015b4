"""One small input for each kind of fault that users have reported in other graders."""

import pytest

from secondmark.answers import compare

FAULTS = {
    "tiny values fall inside an absolute tolerance": (r"\frac{1}{3^{70}}", r"\frac{1}{3^{71}}", "different"),
    "after a failed parse a number is taken from inside the formula": (
        r"3 + \frac{2}{\mathrm{e}}",
        r"3 - \frac{5}{\mathrm{e}}",
        "different",
    ),
    "root typed with round brackets is dropped": ("7", r"7\sqrt(3)", "different"),
    "inequality against interval depends on argument order": (r"(-\infty, 4]", r"t \le 4", "equal"),
    "power tower outlives the timeout": ("12", "7^{7^{7^{7}}}-2", "undecided"),
    "unbounded symbolic simplification": ("(y+2)^{900}", "(y+3)^{900}", "different"),
    "decimals mixed with exact fractions": (r"\frac{3u^2+u-7}{5u}", r"\frac{0.2(3.0u^2+1.0u-7.0)}{u}", "equal"),
    "wrong answer with a very large factorial or power": ("n^2", "(10^{8})!", "different"),
    "unit ignored": (r"14\text{ m}", r"14\text{ kg}", "different"),
    "negative base to a variable power": ("(-4)^{k}", "(-1)^{k} 4^{k}", "equal"),
    "list with an ellipsis reduced to one of its numbers": (r"2, 4, \ldots, 2k", r"2, 5, 8, \ldots, 3k-1", "undecided"),
    "mixed number typed without LaTeX": ("11/3", "3 2/3", "equal"),
    "multiple-choice letter not extracted": ("D", r"\boxed{\text{(D)}}", "equal"),
    "radicand rearranged": (r"\sqrt{\frac{3t}{12}+2}", r"\frac{\sqrt{t+8}}{2}", "equal"),
    "unsimplified zero term": (r"\frac{z}{9}", r"\frac{z+0}{9}", "equal"),
    "relative tolerance hides a small term": ("480000x+310000y", "480000x+310001y", "different"),
}


@pytest.mark.parametrize(("reference", "answer", "relation"), FAULTS.values(), ids=list(FAULTS))
def test_a_reported_fault_is_absent_in_both_directions(reference, answer, relation):
    assert compare(reference, answer).relation == relation
    assert compare(answer, reference).relation == relation
