from tests.files.conftest import cells, graded, marked, read, saved, solved  # noqa: F401
