"""Words for people. No rule depends on anything here."""
