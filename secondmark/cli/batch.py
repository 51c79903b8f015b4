"""`secondmark batch`."""

import os
import time
from pathlib import Path
from typing import Any

import click

from secondmark.cli.options import JAIL, LEDGER, TIMING, output_option, printable, say, settings_options
from secondmark.cli.running import connect, follow
from secondmark.errors import InputError
from secondmark.files.results import ResultsWriter
from secondmark.reports.tally import Tally
from secondmark.scheduler.batch import BUDGETS

_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")


@click.group()
def command() -> None:
    """List, inspect, cancel, retry or delete batches."""


@command.command("list")
@click.option("--singles", is_flag=True, help="List single requests instead.")
@click.option("--limit", type=click.IntRange(1), default=100, show_default=True)
@_json_option
@settings_options(*LEDGER)
def list_(singles: bool, limit: int, as_json: bool, **options: Any) -> None:
    """List batches, the newest first."""
    with connect(options, join=True) as client:
        batches = client.batches(singles=singles, limit=limit)
    if not as_json:
        click.echo(f"{'ID':16}  JOB    {'STATE':9}  {'ROWS':>9}  {'DONE':>5}  {'CALLS':>9}  CREATED (UTC)")
    for b in batches:
        done = f"{100 * b.done // b.items if b.items else 100}%"
        line = f"{b.id}  {b.job}  {b.state:9}  {b.rows:9,}  {done:>5}  {b.calls:9,}  {b.created:%Y-%m-%d %H:%M}"
        click.echo(b.model_dump_json() if as_json else line)


@command.command()
@click.argument("batch_id", metavar="ID")
@_json_option
@settings_options(*LEDGER)
def status(batch_id: str, as_json: bool, **options: Any) -> None:
    """Show how far a batch is, and why it has stalled or stopped."""
    with connect(options, join=True) as client:
        found = client.batch(batch_id).status()
    lines = (f"{name:18} {value}" for name, value in found if value is not None)
    click.echo(found.model_dump_json() if as_json else printable("\n".join(lines)))


@command.command()
@click.argument("batch_id", metavar="ID")
@output_option
@settings_options(*LEDGER)
def results(batch_id: str, output: Path | None, **options: Any) -> None:
    """Write the results that are ready, in input order."""
    with connect(options, join=True) as client:
        batch = client.batch(batch_id)
        tally = Tally(batch.spec.job)
        with ResultsWriter(output, batch.spec.job) as writer:
            for some in batch.finished():
                tally.write(some)
                writer.write(some)
    say(f"{tally.rows:,} of {batch.rows:,} rows are ready; {tally.errors:,} ended in an error.")
    raise SystemExit(int(tally.errors > 0))


@command.command()
@click.argument("batch_id", metavar="ID")
@settings_options(*LEDGER)
def cancel(batch_id: str, **options: Any) -> None:
    """Make no more calls for a batch. What it has finished is kept."""
    with connect(options, join=True) as client:
        batch = client.batch(batch_id)
        batch.cancel()
        say(f"Batch {batch.id} is {batch.status().state}.")


@command.command()
@click.argument("batch_id", metavar="ID")
@settings_options(*LEDGER, *BUDGETS, "base_url", *JAIL, *TIMING)
def retry(batch_id: str, **options: Any) -> None:
    """Resume a paused or cancelled batch, and try its failed rows again.

    A fleet takes it from there. With no Redis URL, this command does the work, and so needs the batch's endpoint.
    """
    started, failed = time.monotonic(), 0
    with connect(options, join=True) as client:
        batch, fleet = client.batch(batch_id), client.fleet
        if fleet.private:
            spec = batch.spec
            if spec.source and not spec.replay:
                if spec.source != client.settings.source:
                    raise InputError("This batch was begun on another endpoint. Give the same --base-url as then.")
                fleet.hire("model")
            if spec.jail:
                fleet.jail(needed=False)
            fleet.hire("reduce")
        batch.retry(**{name: getattr(client.settings, name) for name in BUDGETS})
        if fleet.private:
            failed = follow(batch, Tally(batch.spec.job), [], started)
        say(f"Batch {batch.id} is {batch.status().state}. `secondmark batch results {batch.id}` gives its results.")
    raise SystemExit(failed)


@command.command()
@click.argument("batch_id", metavar="ID")
@settings_options(*LEDGER)
def delete(batch_id: str, **options: Any) -> None:
    """Remove a batch: its rows, its results, and the audits of its pupils' work."""
    with connect(options, join=True) as client:
        client.batch(batch_id).delete()
        if options["redis_url"] is None and "SECONDMARK_REDIS_URL" not in os.environ:
            client.fleet.ledger.compact()
    say(f"Batch {batch_id} is deleted.")
