"""A street between two players, solved together with the streets that follow it."""
