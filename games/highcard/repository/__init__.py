"""What High Card stores. The lobby makes the queries."""
