"""Help for a person who plays: hints, threats, draw offers and the review of a game."""
