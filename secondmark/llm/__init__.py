"""The endpoint client, the prompts, and reading replies."""
