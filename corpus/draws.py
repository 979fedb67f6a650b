"""Chance that depends on nothing but what it is drawn for, and so not on the rest of the data."""

import hashlib


def draw(name: str, salt: str) -> float:
    """A number in [0, 1) that is always the same for these two."""
    return int.from_bytes(hashlib.sha256(f"{salt}\n{name}".encode()).digest()[:6], "big") / 2**48
