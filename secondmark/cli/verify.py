"""`secondmark verify`: check a results file's receipts, and run their programs again."""

from dataclasses import asdict

import click

from secondmark.files.results import read_results
from secondmark.sandbox import Limits
from secondmark.sandbox.recheck import recheck


@click.command("verify")
@click.argument("results", type=click.Path(allow_dash=True))
@click.option(
    "--limit-factor",
    type=click.IntRange(1, 1000),
    default=4,
    show_default=True,
    envvar="SECONDMARK_LIMIT_FACTOR",
    help="A program runs under its receipt's limits, but at most this many times the default ones.",
)
def command(results: str, limit_factor: int) -> None:
    """Check the receipts in RESULTS, and run their programs again.

    Each receipt must match its digests, belong to its result's problem, and come out the same in the jail. Prints each
    mismatch, and exits with 1 if there is any. Needs no model and no Redis.
    """
    ceiling = Limits(**{name: value * limit_factor for name, value in asdict(Limits()).items()})
    total = failed = 0
    for checked in recheck(read_results(results), ceiling):
        total += 1
        if checked.mismatches:
            failed += 1
            click.echo(f"MISMATCH id {checked.id!r}, receipt {checked.position}: {'; '.join(checked.mismatches)}")
    if not total:
        click.echo("These results hold no receipts, so nothing was checked.")
        return
    click.echo(f"{total - failed:,} of {total:,} {'receipt' if total == 1 else 'receipts'} verified.")
    if failed:
        raise click.exceptions.Exit(1)
