"""The solver: answers in a request, long solves, presets, and spots from played hands."""
