"""A comparison as rows of text, and those as TSV, Markdown and LaTeX."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from corpus import lines
from corpus.record import Record
from postprocess import cells, tex

SIGNIFICANT = 0.05


class Cell(NamedTuple):
    text: str
    detail: str = ""
    bold: bool = False

    def __str__(self) -> str:
        return f"{self.text} {self.detail}".strip()


def _better(difference: float, p: float, percentage: bool) -> bool:
    return p < SIGNIFICANT and (difference > 0) == percentage


def _p(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def _wins(table: Record, row: Record, metric: str, against: Sequence[str]) -> bool:
    """It beats each of its rivals, and no system that is tested against it has a better score."""
    system, percentage = row["system"], table["metrics"][metric][1]
    own = system in against or system.partition(", ")[0] in against
    rivals = len(against) - own if against else len(table["rows"])
    tests = row["cells"].get(metric, {}).get("against", {}).values()
    theirs = (r["cells"].get(metric, {}).get("against", {}).get(system) for r in table["rows"])
    return (
        len(tests) >= max(rivals, 1)
        and all(_better(difference, p, percentage) for difference, p in tests)
        and not any(test and test[0] and (test[0] > 0) == percentage for test in theirs)
    )


def _score(cell: Record | None, percentage: bool, wins: bool, digits: int, metric: str) -> Cell:
    if cell is None:
        return Cell("")
    if metric == "length_ratio":
        return Cell(f"{cell['value']:.2f}")
    digits += not percentage or (metric == "bleu" and digits < 2)
    low, high = (f"{end:.{digits}f}" for end in cell["interval"])
    spread = "" if cell["sd"] is None else f" ±{cell['sd']:.{digits}f}"
    if cell["control"]:
        above, p = cell["control"]
        verdict = "about equal" if p >= SIGNIFICANT else "lower" if above else "higher"
        return Cell(f"{cell['value']:.{digits}f}", f"({verdict}, {_p(p)})")
    return Cell(f"{cell['value']:.{digits}f}", f"[{low}, {high}]{spread}", wins)


def _verdict(test: Sequence[float] | None, percentage: bool) -> Cell:
    if test is None:
        return Cell("")
    difference, p = test
    better = _better(difference, p, percentage)
    verdict = "unclear" if p >= SIGNIFICANT else "better" if better else "worse"
    return Cell(verdict, f"({difference:+.{1 if percentage else 2}f}, {_p(p)})")


def _name(table: Record, row: Record) -> Cell:
    system = row["system"]
    if system == table.get("chosen"):
        return Cell(system, "(selected)")
    chosen = not table.get("over") and not system.startswith(row["is"])
    return Cell(system, f"({row['is']})" if chosen else "")


def grid(
    table: Record, shown: Sequence[str] = (), tests: bool = True, digits: int = 1
) -> list[list[Cell]]:
    """The header, a row for each system, and a row for each published result."""
    shown = shown or table["shown"]
    against = table["against"] if tests and not table.get("curve") else []
    timed = tests and any(row["cpu_seconds"] for row in table["rows"])
    labels, percentage = ({n: table["metrics"][n][at] for n in shown} for at in (0, 1))
    header = ["System", *labels.values(), *(f"Against {a}" for a in against), *["CPU s"] * timed]
    rows = [list(map(Cell, header))]
    for row in table["rows"]:
        found = row["cells"]
        wins = {name: _wins(table, row, name, against) for name in shown}
        tested = found.get(shown[0], {}).get("against", {})
        rows.append(
            [_name(table, row)]
            + [_score(found.get(n), percentage[n], wins[n], digits, n) for n in shown]
            + [_verdict(tested.get(other), percentage[shown[0]]) for other in against]
            + [Cell(f"{row['cpu_seconds']:.0f}" if row["cpu_seconds"] else "")] * timed
        )
    for row in table.get("published", ()) if tests else ():
        given = [Cell(row["system"], "(published)")]
        given += [Cell(str(row["scores"].get(name, ""))) for name in shown]
        rows.append(given + [Cell("")] * (len(header) - len(given)))
    return rows


def caption(table: Record) -> str:
    domain = f", {table['domain']}" if table["domain"] else ""
    return f"{table['language']}{domain}: {table['title']} ({table['part']})"


def notes(table: Record) -> list[str]:
    found = [*filter(None, [table.get("answer")]), *table["notes"]]
    if table["rows"]:
        runs = max(row["runs"] for row in table["rows"])
        spread = f"; ± is the standard deviation over {runs} runs" if runs > 1 else ""
        found.append(f"Brackets hold 95% intervals{spread}.")
    if table["against"] and not table.get("curve"):
        found[-1] += (
            f" Bold is better than each system that it is tested against (p < {SIGNIFICANT})."
        )
    if table["signatures"]:
        found.append(f"sacrebleu: {'; '.join(table['signatures'])}.")
    by_reason: dict[str, list[str]] = {}
    for system, reason in table["left_out"].items():
        by_reason.setdefault(reason, []).append(system)
    return found + [f"Not shown: {', '.join(names)}. {why}" for why, names in by_reason.items()]


def _markdown(table: Record) -> Iterator[str]:
    def plain(text: str) -> str:
        return re.sub(r"[\\`*_|<>]", r"\\\g<0>", text)

    def shown(cell: Cell) -> str:
        text = f"**{plain(cell.text)}**" if cell.bold else plain(cell.text)
        return f"{text} {plain(cell.detail)}".strip()

    header, *rows = grid(table)
    yield from (f"**{plain(caption(table))}**", "")
    for row in [map(shown, header), ["---"] * len(header), *(map(shown, row) for row in rows)]:
        yield f"| {' | '.join(row)} |"
    yield from ("", plain(" ".join(notes(table))))


def _latex(table: Record) -> Iterator[str]:
    def line(row: Sequence[Cell]) -> str:
        texts = (rf"\textbf{{{tex.escape(c.text)}}}" if c.bold else tex.escape(c.text) for c in row)
        details = (c.detail and rf" {{\scriptsize {tex.escape(c.detail)}}}" for c in row)
        return " & ".join(map(str.__add__, texts, details, strict=True)) + r" \\"

    header, *rows = grid(table)
    yield from (r"% Needs \usepackage{booktabs}.", r"\begin{table}", r"\centering\small")
    yield rf"\begin{{tabular}}{{{'l' * len(header)}}}"
    yield from (r"\toprule", line(header), r"\midrule", *map(line, rows), r"\bottomrule")
    yield r"\end{tabular}"
    yield rf"\caption{{{tex.escape(' '.join([caption(table) + '.', *notes(table)]))}}}"
    yield r"\end{table}"


def write_tsv(rows: Iterable[Sequence[object]], path: Path) -> None:
    def shown(value: object) -> object:
        if isinstance(value, float):
            return round(value, 4)
        return cells.protect(value) if isinstance(value, str) else value

    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows(map(shown, r) for r in rows)


def _numbers(table: Record) -> Iterator[list[object]]:
    against = table["against"]
    header = ["system", "metric", "value", "ci_low", "ci_high", "sd", "runs"]
    yield [*header, *(f"p_against_{other}" for other in against)]
    for row in table["rows"]:
        for name, cell in row["cells"].items():
            tests = (cell["against"].get(other, (None, None))[1] for other in against)
            yield [
                row["system"],
                name,
                cell["value"],
                *cell["interval"],
                cell["sd"],
                row["runs"],
                *tests,
            ]


def save(table: Record, path: Path) -> None:
    write_tsv(_numbers(table), path.with_suffix(".tsv"))
    lines.write(_markdown(table), path.with_suffix(".md"))
    lines.write(_latex(table), path.with_suffix(".tex"))
