"""Rookery's OpenBench configuration, and a rehearsal of what a worker does with it."""
