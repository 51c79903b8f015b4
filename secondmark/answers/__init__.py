"""Read an answer, compare two, group many."""
