"""Grouping: what joins, what stays apart, and who stands first."""

import random

import pytest

from secondmark.answers import group, grouping

CASES = [
    [["$18", "18 eggs", "18", "18.0", "18.000000000000004"], ["19"]],
    [["1/3", "0.3333333333333333", "0.333"], ["0.33"]],
    [["0.6666666666666666", "0.667"]],
    [["0.3", "0.30000000000000004"]],
    [["5 kg"], ["5 g"], ["5", "5.0"]],
    [["5 kg", "5000 g", "5"], ["6 kg"]],
    [["1 ft", "12 in"], ["1 kg"]],
    [["0.9999992"], ["1.0000004"], ["1.0000016"]],
    [["1000000"], ["1000001"]],
    [["50%", "1/2", "0.5"]],
    [["sqrt(2)", "1.4142135623730951", "1.414"]],
    [["x=2 or x=3", "[2, 3]", "3 and 2"], ["2"]],
    [["(1, 2)"], ["(2, 1)"]],
    [["x=2, y=3", "{x: 2, y: 3}"], ["x=3, y=2"]],
    [["(x+1)^2", "x**2 + 2*x + 1"], ["x^2+1"]],
    [["x>3", "(3, oo)"], ["x≥3"]],
    [["yes", "True"], ["no"]],
    [["B", "(b)"], ["C"]],
    [["2:3", "4:6"], ["3:2"]],
    [["15:30", "3:30 pm"]],
    [["1250", "1,250"]],
    [["20% increase"], ["20% decrease"]],
    [["7"], ["7 or 8"], ["not 7"], ["None"], ["nan"]],
]
CROWD = [str(number) for number in range(7001, 7041)]


def grouped(answers, problem=None, **options):
    return [[answers[position] for position in members] for members in group(answers, problem, **options)]


@pytest.mark.parametrize("crowd", [[], CROWD], ids=["few", "many"])
@pytest.mark.parametrize("expected", CASES, ids=lambda groups: groups[0][0])
def test_equivalent_answers_join_behind_the_best_in_any_order(expected, crowd):
    answers = [answer for members in expected for answer in members] + crowd
    wanted = {members[0]: set(members) for members in expected} | {answer: {answer} for answer in crowd}
    first = grouped(answers)
    assert {members[0]: set(members) for members in first} == wanted
    for seed in range(3):
        random.Random(seed).shuffle(answers)
        assert grouped(answers) == first


def test_every_position_is_given_once_and_the_largest_group_is_first():
    assert group(["7", "1/2", "0.5", "1/2", "7"]) == [[1, 3, 2], [0, 4]]
    assert group([]) == []


def test_a_value_rounded_as_asked_stands_for_its_group():
    assert grouped(["12.566370614359172", "12.6", "4*pi"], "Give it to the nearest tenth.")[0][0] == "12.6"
    assert len(group(["12.566370614359172", "12.6", "4*pi"], "Give it to the nearest tenth.")) == 1


def test_the_decimal_mark_is_followed():
    assert grouped(["1,250", "1.25", "1250"], decimal_mark=",") == [["1,250", "1.25"], ["1250"]]


@pytest.mark.parametrize("pattern", ["{}", "0.{:05}1", "{}/7919", "{} cm", "{}x+1", "({}, 1)", "x>{}"])
def test_the_comparisons_grow_no_faster_than_the_answers(pattern, monkeypatch):
    calls = []
    match = grouping.match
    monkeypatch.setattr(grouping, "match", lambda *arguments: calls.append(1) or match(*arguments))
    assert len(group([pattern.format(number) for number in range(1, 601)])) == 600
    assert len(calls) < 600 * 4
