"""Tables in; results, gradebooks, review lists and reports out."""
