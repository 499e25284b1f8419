"""The feature `value_network`: its layers, the games that it learns from, and its training."""
