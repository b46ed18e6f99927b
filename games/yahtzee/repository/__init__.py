"""What Yahtzee stores. The lobby makes the queries."""
