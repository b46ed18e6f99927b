"""A game that people play. It is shuffled from the secure source, and its hands stay hidden."""
