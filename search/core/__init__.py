"""What games and algorithms share. Neither knows the other; both know this."""
