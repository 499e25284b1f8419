"""Runners stand between Python and the kernels: they set one up, and read it out as an `Info`."""
