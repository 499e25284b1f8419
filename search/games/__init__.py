"""The games: one protocol, one folder for each game, and a registry of them."""
