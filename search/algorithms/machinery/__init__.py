"""What the algorithms keep while they run: tables, trees, move lists and lines."""
