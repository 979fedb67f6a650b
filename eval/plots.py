"""The report's SVG pictures: scores with their intervals, curves, and confidence."""

import io
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, groupby

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from corpus.record import Record

_INK, _PUBLISHED = "#1f5f8b", "#b4540a"
_NO_SCORE = {"value": float("nan"), "interval": [float("nan")] * 2}
_STYLE: dict = {
    "svg.fonttype": "none",  # the browser draws the text, in any script
    "svg.hashsalt": "morphloom",
    "text.parse_math": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def _points(rows: list[Record], metric: str) -> tuple[list[float], list[list[float]]]:
    cells = [row["cells"].get(metric, _NO_SCORE) for row in rows]
    errors = [[abs(cell["interval"][end] - cell["value"]) for cell in cells] for end in (0, 1)]
    return [cell["value"] for cell in cells], errors


def _scores(axes: Axes, table: Record, metric: str) -> None:
    values, errors = _points(table["rows"], metric)
    axes.errorbar(values, range(len(values)), xerr=errors, fmt="o", color=_INK, capsize=3)
    published = [row["scores"].get(metric, float("nan")) for row in table["published"]]
    axes.plot(published, range(len(values), len(values + published)), "D", color=_PUBLISHED)
    names = [row["system"] for row in table["rows"] + table["published"]]
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.set_xlabel(table["metrics"][metric][0])
    axes.grid(axis="x", alpha=0.3)


def _curve(axes: Axes, table: Record, metric: str) -> None:
    by_words = table["over"] == "share"
    series = groupby(table["rows"], lambda row: row["system"].partition(", ")[0])
    for (name, own), colour in zip(series, cycle((_INK, _PUBLISHED)), strict=False):
        rows = list(own)
        values, errors = _points(rows, metric)
        shares = (float(row["system"].partition(", ")[2].rstrip("%") or 0) for row in rows)
        places = [row["training_words"] for row in rows] if by_words else list(shares)
        axes.errorbar(places, values, errors, fmt="o-", color=colour, capsize=3, label=name)
    if not table["curve"]:
        axes.legend(frameon=False)
    axes.set_xlabel("Words of training data" if by_words else "Percentage of words with a tag")
    axes.set_ylabel(table["metrics"][metric][0])
    axes.grid(alpha=0.3)


def _drawn(size: tuple[float, float], panels: Sequence[Callable[[Axes], None]], share: bool) -> str:
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=size, layout="constrained")
        row = figure.subplots(1, len(panels), sharey=share, squeeze=False)[0]
        for axes, draw in zip(row, panels, strict=True):
            draw(axes)
        picture = io.StringIO()
        figure.savefig(
            picture, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Type", "Format"))
        )
    return "<svg" + picture.getvalue().partition("<svg")[2]


def svg(table: Record) -> str:
    shown = [name for name in table["shown"] if name != "length_ratio" and "chrf." not in name]
    shown = shown[: 1 if table["over"] else 3]
    rows = len(table["rows"]) + len(table["published"])
    size = (5.0, 2.4) if table["over"] else (1.8 + 2.4 * len(shown), 0.7 + 0.27 * rows)
    draw = _curve if table["over"] else _scores
    return _drawn(size, [partial(draw, table=table, metric=metric) for metric in shown], True)


def crosswise(differences: Record) -> str:
    """For each language, the mean difference between two systems' seeds, and its deviation."""

    def panel(axes: Axes) -> None:
        means, spreads = ([own[key] for own in differences.values()] for key in ("mean", "sd"))
        axes.barh(list(differences), means, xerr=spreads, color=_INK, capsize=3)
        axes.axvline(0, color="grey", linewidth=0.8)
        axes.invert_yaxis()
        axes.set_xlabel(f"{next(iter(differences.values()))['label']}, in points")

    return _drawn((5.5, 0.8 + 0.27 * len(differences)), [panel], False)


def checking(confidence: Record) -> str:
    """How soon a reviewer finds the errors, and whether the confidence means what it says."""

    def panel(points: Sequence[Sequence[float]], labels: tuple[str, str], axes: Axes) -> None:
        axes.plot((0, 100), (0, 100), ":", color="grey")
        axes.plot(*zip(*points, strict=True), "-" if len(points) > 20 else "o-", color=_INK)
        axes.set(xlabel=labels[0], ylabel=labels[1])
        axes.grid(alpha=0.3)

    found = list(enumerate(confidence["found"]))
    panels = [
        partial(panel, found, ("Words checked, least confident first (%)", "Errors found (%)")),
        partial(panel, confidence["bins"], ("Confidence (%)", "Words right (%)")),
    ]
    return _drawn((6.6, 2.6), panels, False)
