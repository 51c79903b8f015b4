"""One server on the shared fleet. Each test calls it as a tenant of its own."""

from secrets import token_hex

import pytest

from tests.api.serving import Server
from tests.harness.endpoint import MODELS


@pytest.fixture(scope="session")
def tokens():
    return [token_hex(16) for _ in range(300)]


@pytest.fixture(scope="session")
def server(fleet, tokens, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    (folder / "tokens").write_text("".join(f"{token_hex(6)}:{token}\n" for token in tokens))
    (folder / "temporary").mkdir()
    settings = {"tokens_file": folder / "tokens", "max_upload_mb": 2, "budget_calls": 5000, **MODELS}
    env = {"TMPDIR": str(folder / "temporary")}
    with Server(folder / "log", token=None, env=env, redis_url=fleet[0].url, **settings) as server:
        yield server


@pytest.fixture
def api(server, tokens, endpoint):
    with server.caller(tokens.pop()) as api:
        yield api
        for singles in (False, True):
            for batch in api.get("/v1/batches", params={"singles": singles, "limit": 1000}).json()["batches"]:
                api.delete(f"/v1/batches/{batch['id']}")


@pytest.fixture
def stranger(server, tokens):
    return server.caller(tokens.pop())
