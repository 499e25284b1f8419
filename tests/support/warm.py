"""What servers are forked from: a process that has imported Plyglass and loaded its kernels."""

import gc

import webapp.cli
import webapp.server  # noqa: F401
from search.warmup import warm_up, warm_up_the_rest

warm_up()
warm_up_the_rest()
gc.freeze()
