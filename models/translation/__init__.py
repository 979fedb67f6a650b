"""The parts of the statistical translation engines: `ibm2`, `phrase` and `translator`.

Inner loops are compiled by numba on first use, and cached. It notices a change to a function's own
file only: after editing a compiled function that another file calls, delete `__pycache__`.
"""
