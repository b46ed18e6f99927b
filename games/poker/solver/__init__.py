"""Heads-up Hold'em after the flop, solved hand by hand. The public names are in docs/python.md."""

from games.poker.solver.solution import Decision, Solution, solve

__all__ = ["Decision", "Solution", "solve"]
