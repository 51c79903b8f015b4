"""`secondmark worker`."""

import logging
import os
import signal
from typing import Any

import click

from secondmark.cli.options import ENDPOINT, JAIL, LIMITS, TIMING, given, settings_options
from secondmark.errors import InputError, JailError
from secondmark.settings import Settings

log = logging.getLogger(__name__)

_REDIS_WAIT_SECONDS = 10


@click.command()
@click.option(
    "--queues",
    envvar="SECONDMARK_QUEUES",
    help="Any of model,reduce,jail. By default, all that this machine is set up for.",
)
@settings_options("redis_url", *ENDPOINT, *LIMITS, *TIMING, *JAIL)
def command(queues: str | None, **options: Any) -> None:
    """Work for the fleet at --redis-url. SIGTERM lets running calls end; a second one does not wait.

    The endpoint and its key come from this command's own settings. The models are defaults for batches that name none.
    """
    settings = Settings.load(**given(options))
    if settings.redis_url is None:
        raise InputError("A worker needs --redis-url.")
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]  # They are meant for another Celery app, and would override ours.
    from secondmark.sandbox import check
    from secondmark.scheduler.ledger import Ledger
    from secondmark.scheduler.spec import QUEUES
    from secondmark.workers.processes import add_workers
    from secondmark.workers.supervisor import Supervisor, set_up_logging

    named = {name.strip() for name in queues.split(",")} if queues else None
    if named and not named <= set(QUEUES):
        raise InputError(f"--queues: choose from {', '.join(QUEUES)}.")
    set_up_logging(logging.INFO)
    chosen = [queue for queue in QUEUES if named is None or queue in named]
    if "model" in chosen and settings.source is None:
        if named:
            raise InputError("The model queue needs an endpoint. Give --base-url, or set OPENAI_API_KEY.")
        log.warning("Leaving out the model queue: there is no --base-url or OPENAI_API_KEY.")
        chosen.remove("model")
    if "jail" in chosen:
        try:
            check(settings.nsjail)
        except JailError as error:
            if named:
                raise
            log.warning("Leaving out the jail queue: %s", error)
            chosen.remove("jail")

    ledger = Ledger(settings.redis_url, _REDIS_WAIT_SECONDS)
    ledger.check(_REDIS_WAIT_SECONDS)
    for risk in ledger.risks():
        log.warning("%s", risk)
    ledger.close()
    supervisor = Supervisor()
    add_workers(supervisor, chosen, settings, settings.redis_url, warm=chosen)
    log.info("Serving %s at %s.", ", ".join(chosen), ledger.name)
    supervisor.run()
    log.info("Finishing the tasks in hand.")
    supervisor.stop(signal.SIGTERM)
