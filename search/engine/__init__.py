"""The public face: boards and settings in, moves and their figures out."""
