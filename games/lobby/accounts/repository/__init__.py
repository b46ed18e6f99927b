"""The queries about visitors and their credentials."""
