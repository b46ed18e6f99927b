"""The equity calculator's pages."""
