"""The endpoint client against servers with each vendor's habits."""

import json

import pytest

from secondmark.llm.endpoint import CallError
from secondmark.llm.endpoint import Endpoint as Caller
from secondmark.settings import Settings
from tests.harness.endpoint import Endpoint, Reply
from tests.harness.services import free_port

BODY = {"model": "m", "messages": [{"role": "user", "content": "Hi"}], "temperature": 0.7, "max_tokens": 99}


@pytest.fixture
def server():
    with Endpoint() as server:
        yield server


@pytest.fixture
def caller(server):
    caller = Caller(Settings(base_url=server.url, call_timeout=1))
    yield caller
    caller.close()


def test_the_cap_goes_as_max_tokens_and_no_n_is_sent(server, caller):
    server.script = lambda _: "Hello"
    assert caller.complete(BODY)["text"] == "Hello"
    assert server.requests[0].body == BODY


def test_a_reasoning_models_refusals_are_learnt_once(server, caller):
    def reasoning_model(request):
        if "max_tokens" in request.body:
            return Reply("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", status=400)
        return Reply("'temperature' does not support 0.7", status=400) if "temperature" in request.body else "Hello"

    server.script = reasoning_model
    assert [caller.complete(BODY)["text"] for _ in range(2)] == ["Hello"] * 2
    assert (server.count, server.requests[-1].body["max_completion_tokens"]) == (4, 99)


def test_a_cap_beyond_a_small_context_is_dropped(server, caller):
    refusal = Reply("maximum context length is 64 tokens. You requested 101 (99 in the completion)", status=400)
    server.script = lambda request: refusal if "max_tokens" in request.body else "Hello"
    assert caller.complete(BODY)["text"] == "Hello"


@pytest.mark.parametrize(
    ("message", "text", "reasoning"),
    [
        ({"content": None, "reasoning_content": "hm"}, "", "hm"),
        ({"content": "4", "reasoning": "hm"}, "4", "hm"),
        ({"content": [{"type": "thinking", "text": "hm"}, {"type": "text", "text": "4"}]}, "4", None),
        ({"content": None, "refusal": "No."}, "No.", None),
    ],
)
def test_each_shape_of_message_is_read_even_without_usage(server, caller, message, text, reasoning):
    server.script = lambda _: Reply(raw=b"\n\n" + json.dumps({"choices": [{"message": message}]}).encode())
    reply = caller.complete(BODY)
    assert (reply["text"], reply["reasoning"], reply["completion_tokens"]) == (text, reasoning, 0)


@pytest.mark.parametrize(
    ("reply", "kind", "retry_after"),
    [
        (Reply("Busy", status=429, headers={"Retry-After": "300"}), "busy", 300),
        (Reply("Busy", status=429, headers={"retry-after-ms": "250", "Retry-After": "1"}), "busy", 0.25),
        (Reply("Busy", status=503, headers={"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}), "broken", None),
        (Reply("Busy", status=429, headers={"Retry-After": "soon"}), "busy", None),
        (Reply("Limit", status=429, message={"code": "project_spend_limit_exceeded"}), "setup", None),
        (Reply("Long", status=400, message={"type": "exceed_context_size_error"}), "request", None),
        (Reply(raw=b"404 page not found", status=404), "setup", None),
        (Reply(drip=True), "broken", None),
        (Reply(delay=60), "broken", None),
        (Reply("", finish_reason="insufficient_system_resource"), "broken", None),
    ],
)
def test_each_failure_has_its_kind_and_is_sent_once(server, caller, reply, kind, retry_after):
    server.script = lambda _: reply
    with pytest.raises(CallError) as failure:
        caller.complete(BODY)
    assert (failure.value.kind, failure.value.retry_after, server.count) == (kind, retry_after, 1)


def test_a_password_in_the_url_is_never_shown():
    caller = Caller(Settings(base_url=f"http://me:hunter2@127.0.0.1:{free_port()}/v1"))
    failure = caller.probe(BODY)
    caller.close()
    assert failure.kind == "unreachable"
    assert "hunter2" not in failure.cause


def test_a_key_that_cannot_be_sent_is_a_fault_of_the_set_up(server):
    caller = Caller(Settings(base_url=server.url, api_key="“sk-pasted”"))
    failure = caller.probe(BODY)
    caller.close()
    assert (failure.kind, "sk-pasted" in failure.cause, server.count) == ("setup", False, 0)
