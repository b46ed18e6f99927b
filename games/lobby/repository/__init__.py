"""The only code that queries. It maps rows to and from plain values."""
