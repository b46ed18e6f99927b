"""Before the flop: the charts, and where the shark leaves them."""
