"""What several sites' readers share. Each writes a `Transcript`, and `playing.play` makes a hand of it."""
