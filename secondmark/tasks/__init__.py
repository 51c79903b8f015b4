"""Thin Celery tasks. Each claims a unit, calls one plain function, and stores what came of it."""
