"""Puzzles: what they are, how a try is judged, and which one comes next."""
