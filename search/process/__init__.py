"""Child processes: their limits, the pool that keeps them, and Dask."""
