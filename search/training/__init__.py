"""Making an evaluation better: tuning weights, and training networks by self-play."""
