"""Which cards beat which, and deals that go straight to a showdown."""
