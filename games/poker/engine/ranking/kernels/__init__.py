"""Compiled hot loops. Each names its plain twin, and tests hold the two equal."""
