"""Weight sets and networks: checking them, and reading and writing their files."""
