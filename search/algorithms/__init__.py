"""The search algorithms, one to a file. None of them names a game."""
