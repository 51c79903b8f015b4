"""`secondmark compare`: say whether two answers are equal."""

import json

import click

from secondmark.answers import compare
from secondmark.answers.context import TOLERANCE


class _Command(click.Command):
    def get_help_option_names(self, ctx: click.Context) -> list[str]:
        # With -h as an option, an answer such as -2h or -h+1 would be taken for it.
        return ["--help"]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, ["--help"] if args == ["-h"] else args)


# Unknown options are let through because an answer may start with a minus sign.
@click.command("compare", cls=_Command, context_settings={"ignore_unknown_options": True})
@click.argument("reference")
@click.argument("answer")
@click.option("--problem", help="The problem's text, for the rounding, units and options that it gives.")
@click.option("--tolerance", type=float, default=TOLERANCE, show_default=True, help="The relative tolerance.")
@click.option("--margin", type=float, help="How far the answer may be from the reference, in the reference's unit.")
@click.option("--require-unit", is_flag=True, help="A bare number does not match a quantity.")
@click.option("--form", help="A form to require, such as lowest-terms, factored, expanded, 2dp or 3sf.")
@click.option("--decimal-mark", type=click.Choice([".", ","]), help="How to read 3,5 and 1,250, if it is known.")
@click.option("--json", "as_json", is_flag=True, help="Print the relation and the reason as JSON.")
def command(
    reference: str,
    answer: str,
    problem: str | None,
    tolerance: float,
    margin: float | None,
    require_unit: bool,
    form: str | None,
    decimal_mark: str | None,
    as_json: bool,
) -> None:
    """Say whether ANSWER is equal to REFERENCE, different or undecided, and why."""
    outcome = compare(
        reference,
        answer,
        problem,
        tolerance=tolerance,
        margin=margin,
        require_unit=require_unit,
        form=form,
        decimal_mark=decimal_mark,
    )
    click.echo(
        json.dumps(outcome._asdict(), ensure_ascii=False) if as_json else f"{outcome.relation}: {outcome.reason}"
    )
