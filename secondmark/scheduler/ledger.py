"""The connection to the ledger. A batch changes only by the Lua script, whose first file lists the keys."""

import time
import zlib
from collections.abc import Callable
from importlib.resources import files
from typing import Any, TypeVar
from urllib.parse import urlsplit

import orjson
import redis
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, RedisError, ResponseError
from redis.retry import Retry

from secondmark.errors import FleetError
from secondmark.scheduler import broker

T = TypeVar("T")

LEDGER_FORMAT = 2
"""Format 1 is read as it stands. It is stamped anew so that the first release, which knows no rules, keeps out."""

_MOST_DEATHS = 5
_RULES = {
    # By the letter of an item's kind; 0 goes first. Written work waits for the answers, since a row needs both.
    "item_priorities": {"w": 1},
    "lane_priorities": broker.LANE_PRIORITIES,
    "reduce_queue": broker.REDUCE_QUEUE,
    "reduce_task": broker.REDUCE_TASK,
    "chunk_task": broker.CHUNK_TASK,
    "most_deaths": _MOST_DEATHS,
    "set_aside": f"A worker died {_MOST_DEATHS} times while it worked on this row, so the row was set aside.",
}
# A full Redis must still take results. The ledger keeps its own margin instead: see `memory_share`.
_SCRIPT = f"#!lua flags=allow-oom\nlocal RULES = cjson.decode([[{orjson.dumps(_RULES).decode()}]])\n" + "".join(
    part.read_text() for part in sorted((files(__package__) / "lua").iterdir(), key=lambda part: part.name)
)
_PASSING_REPLIES = ("MISCONF", "BUSY", "READONLY", "MASTERDOWN")


def pack(value: object) -> bytes:
    return zlib.compress(orjson.dumps(value), 1)


def unpack(data: bytes) -> Any:
    return orjson.loads(zlib.decompress(data))


def batch_key(batch: str, part: str = "") -> str:
    return f"sm:b:{batch}:{part}" if part else f"sm:b:{batch}"


class Ledger:
    def __init__(self, url: str, patience: float, connections: int = 16) -> None:
        """`patience` is how many seconds an operation waits for a Redis that has gone away."""
        self.patience = patience
        try:
            parts = urlsplit(url)
            pool = redis.BlockingConnectionPool.from_url(
                url,
                max_connections=connections,
                timeout=None,
                protocol=2,
                socket_timeout=broker.SOCKET_SECONDS,
                socket_connect_timeout=broker.SOCKET_SECONDS,
                retry=Retry(NoBackoff(), 0),
            )
        except ValueError:
            shape = "redis://:password@host:6379/0, with the password's signs percent-encoded"
            raise FleetError(f"--redis-url cannot be read. It looks like {shape}.") from None
        self.name = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
        self.redis: Any = redis.Redis.from_pool(pool)
        self.publisher = broker.Publisher(broker.make_app(url))
        self._script = self.redis.register_script(_SCRIPT)

    def close(self) -> None:
        self.publisher.close()
        self.redis.close()

    def check(self, patience: float = 0) -> None:
        """Make sure that this Redis answers and that this version can read what it holds."""
        version = str(self.patiently(lambda: self.redis.info("server"), patience)["redis_version"])
        if int(version.partition(".")[0]) < 7:
            raise FleetError(f"{self.name} is Redis {version}. Secondmark needs Redis 7 or later, or Valkey.")
        stamp = self.patiently(lambda: self.redis.get("sm:format"), patience)
        if stamp is None or int(stamp) < LEDGER_FORMAT:
            self.patiently(lambda: self.redis.set("sm:format", LEDGER_FORMAT), patience)
        elif int(stamp) > LEDGER_FORMAT:
            raise FleetError(f"The ledger at {self.name} has format {int(stamp)}. Upgrade Secondmark to open it.")

    def risks(self) -> list[str]:
        """The ways in which this Redis is set up to lose work."""
        info = self.patiently(self.redis.info)
        found = []
        if not info.get("aof_enabled"):
            found.append(f"{self.name} keeps no append-only file, so a crash loses results. Set `appendonly yes`.")
        if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
            found.append(f"{self.name} may evict work when full ({policy}). Set `maxmemory-policy noeviction`.")
        return found

    def memory_share(self, adding: int = 0) -> float:
        """How much of its `maxmemory` Redis would be using; 0 if it has none."""
        info = self.patiently(lambda: self.redis.info("memory"))
        return float((info["used_memory"] + adding) / info["maxmemory"]) if info.get("maxmemory") else 0.0

    def compact(self) -> None:
        """Rewrite the append-only file, so that what was deleted leaves the disk too."""

        def wait() -> None:
            while (info := self.redis.info("persistence"))["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]:
                time.sleep(0.02)

        for step in (wait, self.redis.bgrewriteaof, wait):
            self.patiently(step)

    def patiently(self, action: Callable[[], T], patience: float | None = None) -> T:
        """Do something that may safely be done twice, until Redis answers."""
        deadline, pause = time.monotonic() + (self.patience if patience is None else patience), 0.01
        while True:
            try:
                return action()
            except RedisError as error:
                if isinstance(error, redis.OutOfMemoryError):
                    raise FleetError(f"{self.name} is full. Delete finished batches, or raise its maxmemory.") from None
                lasting = isinstance(error, AuthenticationError) or (
                    type(error) is ResponseError and not str(error).startswith(_PASSING_REPLIES)
                )
                loading = isinstance(error, redis.BusyLoadingError)
                if lasting or (time.monotonic() >= deadline and not loading):
                    raise FleetError(f"Cannot use Redis at {self.name}: {error} Check --redis-url.") from None
            time.sleep(pause)
            pause = min(2 * pause, 0.5)

    def do(self, operation: str, *args: Any) -> Any:
        """Run an operation, and publish the messages that it calls for."""
        value, outbox = self.patiently(lambda: self._script(args=(operation, *args)))
        if outbox:
            self.publisher.send(outbox)
        return value

    def fetch(self, batch: str, part: str, names: list[str]) -> list[bytes | None]:
        found: list[bytes | None] = self.patiently(lambda: self.redis.hmget(batch_key(batch, part), names))
        return found
