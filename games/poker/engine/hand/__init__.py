"""One hand: its cards and betting together, the events that tell it, and replaying them."""
