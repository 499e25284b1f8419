"""The editor of weights."""
