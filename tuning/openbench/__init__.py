"""Rookery's OpenBench configuration, and checks of it against OpenBench's own code."""
