"""Reading what models really write. Every reader is pure, and takes time in proportion to the text."""
