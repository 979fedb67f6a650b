"""How many threads the numerical libraries start."""

import os

ONE = {"OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def keep_to_one() -> None:
    """Call before NumPy loads. Our arrays are small, so further threads would only spin."""
    os.environ.update(ONE)
