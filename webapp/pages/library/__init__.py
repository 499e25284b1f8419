"""The library of games, and the review of one."""
