"""The files that quiz systems write, each read as its system means it."""
