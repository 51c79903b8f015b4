from tests.files.conftest import cells, graded, read, saved, solved  # noqa: F401
