"""The Celery app, its worker processes, and the private stack that a command starts when it is given no Redis."""
