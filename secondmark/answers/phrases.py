"""Comparing answers in words. Two texts differ only where each is known to exclude the other."""

import re

from secondmark.answers.context import Context
from secondmark.answers.kinds import Amount, Choice, Formula, Reading, Words
from secondmark.answers.outcomes import Comparison, different, equal, undecided
from secondmark.text.vocabulary import DOUBTS, MEANINGS


def unreadable(reference: Reading, answer: Reading) -> Comparison | None:
    for role, reading in (("answer", answer), ("reference", reference)):
        if isinstance(reading, Words) and reading.fault:
            return undecided(f"the {role} cannot be read: {reading.fault}")
    return None


def compare_words(reference: Words, answer: Words, problem: Context) -> Comparison:
    ours, theirs = MEANINGS.get(reference.text, {}), MEANINGS.get(answer.text, {})
    agree = {ours[family] == theirs[family] for family in ours.keys() & theirs.keys()}
    if True in agree or (reference.text and reference.text == answer.text):
        if reference.rest != answer.rest and any(map(str.isdigit, reference.rest)):
            return undecided("the yes or no agrees, but the reference says more")
        return equal("the two say the same")
    if fault := unreadable(reference, answer):
        return fault
    if agree:
        return different(f"“{answer.text}” is not “{reference.text}”")
    if _only_names(reference.text, answer.text, problem) or _only_names(answer.text, reference.text, problem):
        return equal("the two name the same one of those in the problem")
    overlap = reference.text in answer.text or answer.text in reference.text
    if not overlap and _is_name(reference.text, problem) and _is_name(answer.text, problem):
        return different("it names another of those in the problem")
    return undecided("the words differ, and may or may not mean the same")


def _only_names(name: str, sentence: str, problem: Context) -> bool:
    """Whether the sentence is the name and then the problem's own words, as `Ann is taller` is for `Who is taller?`."""
    if not (sentence.startswith(name) and _is_name(name, problem)):
        return False
    rest = sentence.removeprefix(name)
    words = rest.split()
    is_whole_word = rest.startswith(" ") or not name.isascii()
    return (
        is_whole_word
        and not DOUBTS.search(rest)
        and all(w in problem.lower and not _is_name(w, problem) for w in words)
    )


def _is_name(text: str, problem: Context) -> bool:
    """Whether the problem has it as a name: capitalised inside a sentence, or 小明."""
    if not text.isascii():
        return bool(re.fullmatch("小.|[甲乙丙丁].?", text)) and text in problem.text
    return bool(text.isalpha() and re.search(rf"[a-z,] {text.title()}\b", problem.text))


def words_against_maths(reference: Reading, answer: Reading, problem: Context) -> Comparison:
    words, other = (reference, answer) if isinstance(reference, Words) else (answer, reference)
    letter = other.letters if isinstance(other, Choice) else other.tree.text if isinstance(other, Formula) else ""
    if isinstance(words, Words) and words.text in MEANINGS:
        if len(letter) == 1 and MEANINGS.get(letter.lower(), {}).keys() & MEANINGS[words.text].keys():
            return compare_words(words, Words(letter.lower()), problem)  # Y for yes, F for false
        if MEANINGS[words.text] == MEANINGS["∅"] and isinstance(other, Amount) and other.value:
            return different("one gives a value, and the other says that there is none")
    return undecided("one is in words, and the other is not")
