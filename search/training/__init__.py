"""Making an evaluation better. Nothing here names a game, and `import search` loads none of it.

- `tuning` has the optimizers of weights, and the self-play that feeds them.
- `self_play` trains the network of `puct`.
- `generations.py` is the loop of a game's own trainers, which learn one feature's table.
"""
