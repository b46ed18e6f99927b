"""The site itself: settings, addresses and the `cardsite` command. No game logic."""
