"""`python -m secondmark`."""

from secondmark.cli import main

main(prog_name="secondmark")
