"""Races against the other ways to do each job. Run `python -m benchmarks`."""
