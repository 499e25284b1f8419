"""Weight sets: checking them, reading and writing their files, and explaining their scores."""
