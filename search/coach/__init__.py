"""Help for a person who plays: the verdict, reasons, hints, threats, reviews and puzzles.

A reason is found as data, and worded in `sentences.py`. A score is worded in `scores.py`.
"""
