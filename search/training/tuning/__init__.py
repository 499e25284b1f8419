"""Optimizers that find better weights, one to a file, and the self-play that feeds them."""
