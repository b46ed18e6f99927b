"""Visitors, their cookies and tokens, and optional accounts. An account is a way into one visitor."""
