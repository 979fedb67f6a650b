"""Numbers in cells, as spreadsheets in any locale show them. None stands for no such number."""

import re
from math import isfinite
from unicodedata import normalize

_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,. '’])\d{3}(?:\1\d{3})*(?=(?!\1)[.,]\d+$|$)")


def _decimal(cell: str) -> float | None:
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return None
    return value if isfinite(value) else None


def share(cell: str) -> float | None:
    """From 0 to 1: `0.75`, `0,75`, `75%`."""
    cell = normalize("NFKC", cell)
    value = _decimal(cell.removesuffix("%"))
    if value is not None and cell.endswith("%"):
        value /= 100
    return value if value is not None and 0 <= value <= 1 else None


def count(cell: str) -> float | None:
    """What is counted has no thousandths, so `1,200` and `1.200` are both 1200."""
    cell = normalize("NFKC", cell)
    if grouped := _THOUSANDS.match(cell):
        cell = grouped[0].replace(grouped[1], "") + cell[grouped.end() :]
    return _decimal(cell)


def whole(cell: str) -> int | None:
    value = count(cell)
    return int(value) if value is not None and value.is_integer() else None


def milliseconds(cell: str) -> int | None:
    """A fraction is refused, as it more likely counts seconds."""
    return whole(cell.removesuffix("ms").rstrip())
