"""The solver's hot loops. Their plain twin is `solver.plain`."""
