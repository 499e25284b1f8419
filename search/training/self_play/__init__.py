"""Training a network from nothing but its own games. Only `fitting.py` needs JAX."""
