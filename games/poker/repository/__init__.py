"""Poker's stored things as plain values. The formats are described in docs/storage.md."""
