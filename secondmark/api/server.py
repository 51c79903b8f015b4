"""Runs the API in this process, from binding its port to a clean stop."""

import gc
import resource
import socket
import sys
import time
from collections.abc import Callable
from contextlib import closing

import uvicorn

from secondmark.answers import warm_up
from secondmark.api.app import make_app
from secondmark.api.bearer_tokens import Tokens
from secondmark.api.monitoring import needed_queues
from secondmark.api.service import Service
from secondmark.client import Client
from secondmark.errors import FleetError, InputError
from secondmark.scheduler.spec import workers_by_queue

_GRACE_SECONDS = 10
_WORKER_SECONDS = 120.0


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"Cannot listen on {host}:{port}: {error.strerror}. Give another --host or --port.") from None
    # Connections inherit this. Without it a reply's body waits 40 ms for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _warm(client: Client) -> None:
    """Start a private stack's workers and wait for them, so that unfinished batches go on and no request is cold."""
    fleet, needed = client.fleet, needed_queues(client.settings)
    if fleet.private:
        fleet.hire("reduce")
        fleet.provider(client.settings, needed=True)
        if "jail" in needed:
            fleet.jail(needed=True)
    warm_up()
    deadline = time.monotonic() + _WORKER_SECONDS
    while fleet.private and not all(map(workers_by_queue(fleet.ledger).get, needed)):
        if time.monotonic() > deadline:
            raise FleetError(f"The workers did not start. See {client.settings.state_dir / 'stack.log'}.")
        time.sleep(0.05)


def serve(
    client: Client,
    tokens: Tokens,
    listener: socket.socket,
    ready: Callable[[], None],
    *,
    upload_bytes: int,
    wait_seconds: float,
    access_log: bool,
) -> None:
    """Until SIGTERM or SIGINT, which is raised again once the last request is answered."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    _warm(client)

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            gc.freeze()
            ready()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            service.watcher.stop()  # Or it would wait for streams that never end.
            await super().shutdown(sockets)

    # A request changes threads several times, and while an upload is being read each change waits this long.
    sys.setswitchinterval(0.0005)
    with closing(Service(client, upload_bytes=upload_bytes, wait_seconds=wait_seconds)) as service:
        config = uvicorn.Config(
            make_app(service, tokens),
            ws="none",
            log_config=None,
            access_log=access_log,
            server_header=False,
            # Longer than a load balancer's usual minute, so that it is never the server that closes first.
            timeout_keep_alive=75,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        Server(config).run([listener])
