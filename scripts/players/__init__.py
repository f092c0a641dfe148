"""Simulated players for the games that the general ones in `simulation` cannot play."""
