"""`secondmark report`."""

from contextlib import closing
from pathlib import Path

import click

from secondmark.errors import InputError
from secondmark.files.atomic import Output, is_stream, writing
from secondmark.files.results import load_results
from secondmark.reports.page import render_report


@click.command()
@click.argument("results", type=click.Path(path_type=Path, allow_dash=True))
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, allow_dash=True),
    envvar="SECONDMARK_OUTPUT",
    help="The page to write; - for standard output.  [default: RESULTS, ending in .html]",
)
@click.option("--title", help="The page's heading.  [default: the name of RESULTS]")
def command(results: Path, output: Path | None, title: str | None) -> None:
    """Turn RESULTS, a JSON Lines or JSON file from `solve` or `grade`, into one self-contained HTML page."""
    if output is None and not is_stream(results):
        output = results.parent / f"{results.stem}.html"
    if output and not is_stream(output) and output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A report is an HTML page. End the name {output} in .html.")
    with closing(Output(output, [results])) as page:
        html = render_report(load_results(results), title or ("Results" if is_stream(results) else results.name))
        with writing(output):
            page.file.write(html.encode())
            page.commit()
    if not is_stream(output):
        click.echo(f"Wrote {output}", err=True)
