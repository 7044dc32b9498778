"""Tunes the search on one machine, by simultaneous perturbation stochastic approximation."""
