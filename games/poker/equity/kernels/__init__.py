"""Compiled loops for equity. Their plain twin is `equity.plain`."""
