"""A batch on three workers, calm or with everything going wrong. The benchmark runs it large, and the tests small."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field

from secondmark import Client
from secondmark.records.digests import digest
from tests.harness.endpoint import MODELS, Endpoint, Reply
from tests.harness.services import Redis, Worker, until
from tests.harness.sums import number_in, right_reply, rows

FAILURES = [
    Reply("Slow down", status=429),
    Reply("Oops", status=500),
    Reply(delay=3600),
    Reply(drip=True),
    Reply(raw=b"\xff<html>garbage"),
]
EMPTY_THE_BROKER = """
local lost = 0
for _, list in ipairs(redis.call('KEYS', 'secondmark.*')) do
  lost = lost + redis.call('LLEN', list)
  redis.call('DEL', list)
end
return lost
"""


@dataclass
class Outcome:
    results: list = field(default_factory=list)
    seconds: float = 0
    answered: Counter = field(default_factory=Counter)
    """How often each distinct call reached the model."""
    injected: int = 0
    in_flight_at_kills: int = 0
    messages_lost: int = 0
    messages_duplicated: int = 0
    peak: int = 0
    faults_after_the_end: int = 0

    @property
    def repeated(self):
        return sum(self.answered.values()) - len(self.answered)

    @property
    def answers(self):
        return [(r.id, r.answer, r.verdict, r.error, r.usage.calls) for r in self.results]


def fault_run(folder, problems, *, kills=0, redis_kills=0, lease=15, concurrency=48, latency=0.2, seed=0):
    """With no kills, nothing at all goes wrong."""
    outcome, dice, plan = Outcome(), random.Random(seed), random.Random(seed)

    def script(request):
        if kills and dice.random() < 0.1:
            outcome.injected += 1
            return dice.choice(FAILURES)
        call = digest(request.body)
        outcome.answered[call] += 1
        # One solution in five is wrong, the same ones in every run, so that problems take several waves.
        wrong = request.model == "solver" and number_in(request) and int(call, 16) % 5 == 0
        return Reply(f"ANSWER: {int(call, 16) % 3}" if wrong else right_reply(request), delay=latency)

    with ExitStack() as stack:
        redis = stack.enter_context(Redis(folder))
        endpoint = stack.enter_context(Endpoint(script, keep_requests=False))
        settings = {"redis_url": redis.url, "base_url": endpoint.url, "lease_seconds": lease}
        workers = [
            stack.enter_context(Worker(folder / f"worker-{n}.log", call_timeout=2 + latency, **settings))
            for n in range(3)
        ]
        until(lambda: redis.client.hlen("sm:workers") >= 9)
        client = stack.enter_context(Client(redis_url=redis.url, concurrency=concurrency, seed=0, **MODELS))
        started = time.monotonic()
        batch = client.submit("solve", rows(problems))
        reading = stack.enter_context(ThreadPoolExecutor(1)).submit(lambda: list(batch.results()))
        stack.callback(batch.cancel)

        faults = ["worker"] * kills + ["redis"] * redis_kills
        plan.shuffle(faults)
        # Idle workers take a message at once, so only the opening rush is sure to leave some in the broker.
        faults = ["broker"] * bool(kills) + faults
        for number, fault in enumerate(faults):
            share = 0.7 * problems * number / len(faults)
            until(lambda share=share: batch.status().done >= share or reading.done(), 600)
            outcome.faults_after_the_end += reading.done()
            outcome.messages_duplicated += _duplicate_messages(redis, client.fleet.ledger.publisher)
            if fault == "worker":
                victim = plan.choice(workers)
                outcome.in_flight_at_kills += endpoint.in_flight
                victim.kill()
                victim.start()
            elif fault == "redis":
                redis.kill()
                time.sleep(plan.uniform(0.1, 2))
                redis.start()
            else:
                outcome.messages_lost = until(lambda: redis.client.eval(EMPTY_THE_BROKER, 0))
        outcome.results = reading.result(timeout=900)
        outcome.seconds, outcome.peak = time.monotonic() - started, endpoint.peak
    return outcome


def _duplicate_messages(redis, publisher):
    """Send a second message for each unit that is waiting in the broker or running."""
    keys = [b"sm:leases", *redis.client.keys("sm:sent:*")]
    units = [unit for key in keys for unit in redis.client.zrange(key, 0, -1)]
    messages = [(*redis.client.hmget(b"sm:u:" + unit, "task", "queue"), 9, unit) for unit in units]
    publisher.send(messages := [message for message in messages if message[0]])
    return len(messages)
