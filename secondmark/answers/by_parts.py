"""Marking an answer part by part, against a key that has several."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from secondmark.answers.outcomes import Comparison, different, equal, undecided
from secondmark.answers.scheme import Compare
from secondmark.text.answer_parts import Split, by_place, splits
from secondmark.text.parts import find_labels, labelled_parts, labelled_requests, nested_parts
from secondmark.text.spelling import MAX_LENGTH
from secondmark.text.vocabulary import gives_up

BLANK = different("no answer was given")
_UNPLACED = undecided("it is not clear which part this answers")
_UNSPLIT = undecided("the answer cannot be told apart into its parts")


class Part(NamedTuple):
    label: str
    key: str
    asked: str
    """Its own words in the problem, where they were found."""
    problem: str
    """Those, after the words that all parts share."""


def parts_of(key: str, problem: str, listed: tuple[str, ...] = (), count: int = 1) -> list[Part]:
    """Empty for a key that is one whole. `listed` is the key as a list, and `count` the number of marks listed."""
    if len(key) > MAX_LENGTH:
        return []
    before, nested = nested_parts(key)
    if not before and {"ai", "bi", "ci", "di"} & nested.keys() and all(nested.values()):
        stem, words = nested_parts(problem)
        asked = {name: words.get(name, "") for name in nested}
        return [Part(name, text, asked[name], f"{stem} {asked[name]}".strip()) for name, text in nested.items()]
    labelled = labelled_parts(key)
    stem, requests = labelled_requests(problem, len(labelled) or (count if count > 1 else None))
    keys = [text.strip(" \n,;，；、。") for _, text in labelled]
    if not keys and (count := count if count > 1 else len(requests)) > 1:
        found = (split.texts for split in splits(key, [""] * count) if split.sure and all(split.texts))
        keys = list(listed) if len(listed) == count else next(found, [])
    if not all(keys):
        return []
    if len(requests) != len(keys):
        stem, requests = problem, [("abcdefgh"[at] if at < 8 else str(at + 1), "") for at in range(len(keys))]
    return [
        Part(label, text, own, f"{stem} {own}".strip())
        for (label, _), text, (_, own) in zip(labelled or requests, keys, requests, strict=True)
    ]


class ByParts:
    def __init__(
        self, parts: list[Part], accepted: tuple[str, ...], judge_of: Callable[[Part, tuple[str, ...]], Compare]
    ) -> None:
        """`judge_of` takes a part and what else it accepts. An accepted answer gives every part, or names its own."""
        self._parts = parts
        self.unplaced: list[str] = []
        """The accepted answers that do neither."""
        by_part: list[tuple[str, ...]] = [()] * len(parts)
        whole: list[list[Compare]] = []
        for text in accepted:
            split = next(iter(self._splits(text)), None)
            if split and split.sure and all(split.texts):  # Its parts are right together, as in a follow-through.
                whole.append([judge_of(p._replace(key=t), (t,)) for p, t in zip(parts, split.texts, strict=True)])
            elif split and (any(find_labels(text)) or nested_parts(text)[1]):
                by_part = [(*known, t) if t else known for known, t in zip(by_part, split.texts, strict=True)]
            else:
                self.unplaced.append(text)
        self._keys = [list(map(judge_of, parts, by_part)), *whole]

    def compare(self, answer: str) -> list[Comparison]:
        """For each part. Of several ways to share the answer out, the pupil gets the best."""
        found: list[list[Comparison]] = []
        for split in self._splits(answer):
            for judges in self._keys:
                outcomes = _outcomes(split, judges)
                if all(outcome.relation == "equal" for outcome in outcomes):
                    return outcomes
                found.append([_UNPLACED if o.relation == "equal" and not split.sure else o for o in outcomes])
        outcomes = max(found, key=_merit, default=[_UNSPLIT] * len(self._parts))
        # A text that was not understood may hold the parts that seem to be missing.
        if BLANK in outcomes and not any(o.relation != "undecided" or o is _UNPLACED for o in outcomes if o != BLANK):
            return [_UNSPLIT if outcome == BLANK else outcome for outcome in outcomes]
        return outcomes

    def _splits(self, answer: str) -> Iterable[Split]:
        if len(answer) > MAX_LENGTH:
            return ()
        names, asked = [part.label for part in self._parts], [part.asked for part in self._parts]
        if not any(name[0] != "i" and name[1:2] == "i" for name in names):
            return splits(answer, asked)
        before, given = nested_parts(answer)
        if not given:
            return by_place(answer, asked)
        if before:
            return ()
        for letter in given.keys() - set(names):  # a) 1, 2
            inner = [name for name in names if name[0] == letter]
            found = next(by_place(given[letter], [""] * len(inner)), None) if inner[1:] else None
            if found is None or not found.sure:
                return ()
            given |= zip(inner, found.texts, strict=True)
        return [Split([given.get(name, "") for name in names])]

    def overall(self, outcomes: list[Comparison]) -> Comparison:
        faults = [(part, each) for part, each in zip(self._parts, outcomes, strict=True) if each.relation != "equal"]
        if not faults:
            return equal("every part is right")
        reason = "; ".join(f"part ({part.label}): {outcome.reason}" for part, outcome in faults)
        return (different if any(outcome.relation == "different" for _, outcome in faults) else undecided)(reason)


def _outcomes(split: Split, judges: list[Compare]) -> list[Comparison]:
    outcomes = [judge(text) if text else BLANK for judge, text in zip(judges, split.texts, strict=True)]
    return [
        BLANK if outcome.relation != "equal" and gives_up(text) else outcome
        for outcome, text in zip(outcomes, split.texts, strict=True)
    ]


def _merit(outcomes: list[Comparison]) -> tuple[int, int, int]:
    right = sum(outcome.relation == "equal" for outcome in outcomes)
    return right + outcomes.count(_UNPLACED), right, sum(outcome.relation == "different" for outcome in outcomes)
