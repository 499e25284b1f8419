"""Puzzles, and a visitor's progress."""
