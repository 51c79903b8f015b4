"""One tally of a class's results, and every view of it: the summary, gradebook, review list and page."""
