"""Spellings, tokens, numerals, units, instructions and answer markers. Each vocabulary exists once."""
