"""Celery as a carrier of messages. A message names a task and a unit, and holds no user's text."""

import logging
import threading
from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from celery import Celery
from kombu.exceptions import KombuError
from redis.exceptions import RedisError

log = logging.getLogger(__name__)

REDUCE_QUEUE = "secondmark.reduce"
JAIL_QUEUE = "secondmark.jail"
REDUCE_TASK = "secondmark.reduce"
CHUNK_TASK = "secondmark.chunk"
LANE_PRIORITIES = {"single": 0, "bulk": 9}
SOCKET_SECONDS = 5.0


def model_queue(source: str) -> str:
    """Each endpoint has its own queue, so that a batch never runs against another."""
    return f"secondmark.model.{source}"


def make_app(redis_url: str) -> Celery:
    parts = urlsplit(redis_url)
    query = dict(parse_qsl(parts.query))
    tls: dict[str, Any] | None = None
    if parts.scheme == "unix":
        login = parts.netloc if parts.netloc.endswith("@") else ""
        url = f"redis+socket://{login}{parts.path}?virtual_host={query.get('db', 0)}"
    else:
        url = f"redis://{parts.netloc}{parts.path.rstrip('/') or '/' + query.get('db', '0')}"
    if parts.scheme == "rediss":
        # Given a bare rediss:// URL, kombu would skip the certificate checks.
        tls = {"ssl_cert_reqs": "required", "ssl_check_hostname": True}
        tls |= {name: query[name] for name in ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile") if name in query}

    app = Celery("secondmark", set_as_current=False, fixups=[])
    app.conf.update(
        # Not broker_url, which a CELERY_BROKER_URL meant for the user's own Celery would override.
        broker_read_url=url,
        broker_write_url=url,
        broker_use_ssl=tls,
        broker_transport_options={
            # The ledger sends again what is lost, in seconds. kombu's own record would cost two round trips a task.
            "ack_emulation": False,
            "priority_steps": sorted(LANE_PRIORITIES.values()),
            "sep": ":",
            "socket_timeout": SOCKET_SECONDS,
            "socket_connect_timeout": SOCKET_SECONDS,
        },
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        broker_channel_error_retry=True,
        task_publish_retry=False,
        task_serializer="json",
        accept_content=["json"],
        task_ignore_result=True,
        # A worker takes a message only when it has a free thread, so none waits behind a slow task.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        worker_enable_prefetch_count_reduction=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_enable_remote_control=False,
        worker_disable_rate_limits=True,
        worker_redirect_stdouts=False,
    )
    return app


class Publisher:
    """Sends tasks by name on a connection of its own, since kombu's pools are shared by the whole process."""

    def __init__(self, app: Celery) -> None:
        self.app = app
        self._lock = threading.Lock()
        self._producer: Any = None

    def send(self, messages: Iterable[tuple[bytes, bytes, int, bytes]]) -> None:
        """Each is a task, a queue, a priority and a unit. What cannot be sent is left to the reconciler."""
        with self._lock:
            try:
                if self._producer is None:
                    self._producer = self.app.amqp.Producer(self.app.connection_for_write(), auto_declare=False)
                for task, queue, priority, unit in messages:
                    self.app.send_task(
                        task.decode(),
                        (unit.decode(),),
                        queue=queue.decode(),
                        priority=priority,
                        producer=self._producer,
                        declare=(),
                        ignore_result=True,
                    )
            except (KombuError, RedisError, OSError) as error:
                log.warning("Could not publish, so the reconciler will: %s", error)

    def close(self) -> None:
        with self._lock:
            if self._producer is not None:
                self._producer.connection.release()
                self._producer = None
