"""The HTTP API, which `secondmark serve` runs."""
