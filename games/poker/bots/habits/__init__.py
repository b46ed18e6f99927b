"""How a player tends to act, and learning that by watching them."""
