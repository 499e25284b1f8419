"""Checks a student's `minimax` and `alphabeta` by watching what they play and evaluate."""
