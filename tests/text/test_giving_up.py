import pytest

from secondmark.text.vocabulary import gives_up

NO_ANSWERS = [
    *(
        "",
        "?",
        "???",
        "？？？",
        "-",
        "...",
        "idk",
        "IDK lol",
        "dont know",
        "I don’t know :(",
        "no idea sir",
        "not sure",
    ),
    *("we didnt learn this yet", "I don't get it", "sorry miss, i ran out of time", "idk how to do this", "skip"),
    *("不会", "不知道", "老师我不会做", "这题没学过", r"\placeholder{}", "\\ ", r"\text{idk}", "<math></math>"),
]
ANSWERS = [
    *("none", "no", "0", "<", "×", "undefined", "impossible", "idk maybe 7", "no solution", "{}", "x", "i", "one"),
    *("can't tell", "cannot be determined", "not possible", "不能", "不是", "无解", "never", "not similar", "+", "="),
]


@pytest.mark.parametrize("text", NO_ANSWERS)
def test_giving_up_is_recognised(text):
    assert gives_up(text)


@pytest.mark.parametrize("text", ANSWERS)
def test_what_may_be_an_answer_is_not_giving_up(text):
    assert not gives_up(text)
