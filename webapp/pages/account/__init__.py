"""A visitor's private link, and what they share."""
