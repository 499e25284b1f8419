"""Games in play: who plays, the live state of each game, and the socket events."""
