import pickle

import pytest

from secondmark.errors import InputError, Message, Option, blaming


def test_a_message_reads_as_the_command_line_and_keeps_its_options_and_field():
    message = Message("Give ", Message(Option("decimal_mark"), " or ", field="answer"), Option("key", is_file=True))
    assert (message, message.field) == ("Give --decimal-mark or --key FILE", "answer")
    assert [part.name for part in message.parts if isinstance(part, Option)] == ["decimal_mark", "key"]


def test_an_error_reaches_another_process_whole():
    with pytest.raises(InputError) as raised, blaming("key"):
        raise InputError("Check ", Option("encoding"), ".")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (str(copy), copy.message.field, copy.message.parts[1]) == ("Check --encoding.", "key", Option("encoding"))
