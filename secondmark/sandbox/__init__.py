"""Run untrusted Python in warm nsjail jails, and give a receipt for each run."""

from secondmark.sandbox.diagnosis import check
from secondmark.sandbox.limits import Limits
from secondmark.sandbox.pool import Sandbox

__all__ = ["Limits", "Sandbox", "check"]
