"""One real fleet for the tests that leave it unharmed. Each test is a tenant of its own, with its own replies."""

import os
from secrets import token_hex

import pytest

from secondmark import Client
from tests.harness.endpoint import MODELS, Endpoint
from tests.harness.services import Redis, Worker, until
from tests.harness.sums import right_reply

FLEET_KEY = "sk-test-0123456789-never-stored"


@pytest.fixture(autouse=True, scope="session")
def _no_outside_settings(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("SECONDMARK_", "OPENAI_"))]:
            patch.delenv(name)
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def fleet(tmp_path_factory):
    """Its Redis, its endpoint and its worker."""
    folder = tmp_path_factory.mktemp("fleet")
    with Redis(folder) as redis, Endpoint(right_reply) as endpoint:
        settings = {"redis_url": redis.url, "base_url": endpoint.url, "jail_cpu_seconds": 1, "outage_seconds": 60}
        with Worker(folder / "worker.log", env={"OPENAI_API_KEY": FLEET_KEY}, **settings) as worker:
            yield redis, endpoint, worker


@pytest.fixture
def endpoint(fleet):
    """The fleet's endpoint. It answers the problems of `harness.sums` until it is given another script."""
    fleet[1].reset(right_reply)
    return fleet[1]


@pytest.fixture
def fleet_settings(fleet, endpoint):
    return {"redis_url": fleet[0].url, "tenant": token_hex(6), **MODELS}


@pytest.fixture
def client(fleet_settings):
    with Client(**fleet_settings) as client:
        yield client
        for status in client.batches() + client.batches(singles=True):
            batch = client.batch(status.id)
            batch.cancel()
            until(lambda batch=batch: batch.status().in_flight == 0)  # Or the next test would count its calls.
