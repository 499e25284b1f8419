"""Endgame tables: the exact result and length of every position with few pieces."""
