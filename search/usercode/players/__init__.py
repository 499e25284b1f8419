"""Users' functions as players: an evaluation, a `choose`, or a student's own search."""
