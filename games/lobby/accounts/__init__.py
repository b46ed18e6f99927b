"""Optional accounts, on Django's own authentication. An account is a way into one visitor."""
