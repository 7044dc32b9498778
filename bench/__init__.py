"""Matches, speed measurements and checks that treat the engine as a black box."""
