"""Trained charts before the flop, and a solve of each street after it."""
