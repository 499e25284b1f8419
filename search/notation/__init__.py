"""Boards as text and as pictures, for the games to build their notation on."""
