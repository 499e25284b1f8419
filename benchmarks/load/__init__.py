"""A whole class on one server: how fast it answers, and whether it loses anything."""
