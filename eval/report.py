"""The report page, and the files that hold every score."""

import csv
import statistics
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from corpus import lines, record, tasks
from corpus.record import Record
from eval import metrics, plots, tables
from postprocess import cells
from preprocess.survey import overlap_table

_COLUMNS = ["language", "task", "system", "effort", "split", "seed", "metric"]
_COLUMNS += ["value", "ci_low", "ci_high", "n", "cpu_seconds"]
_NO_SURVEY: Record = {"advice": [], "findings": [], "set_aside": [], "tables": []}


def _other_efforts(runs: Sequence[Record], effort: str) -> Iterator[Record]:
    """Results that an earlier config left, where they are of the same data as today's."""
    current = {(*run["row"][:2], run["row"][4]): run["split"]["checksum"] for run in runs}
    for (language, task, split), checksum in current.items():
        for path in sorted(
            Path("results", language, "runs", task).glob(f"*/*/{split}/scores.json")
        ):
            if (
                path.parts[-3] != effort
                and (run := record.read(path))["split"]["checksum"] == checksum
            ):
                yield run


def _score_rows(runs: Sequence[Record], part: str) -> Iterator[Sequence[object]]:
    yield _COLUMNS
    for run in runs:
        for name, found in run["parts"].get(part, {}).get("metrics", {}).items():
            seconds = round(run["cpu_seconds"], 1) if "cpu_seconds" in run else None
            yield [*run["row"], name, *found["values"], found["n"], seconds]


def _advice(survey: Record, own: Sequence[Record]) -> list[str]:
    advice = list(survey["advice"])
    for table in own:
        if table["curve"] and len(table["rows"]) > 1 and not table.get("incomplete"):
            half, whole = (row["cells"][table["shown"][0]]["value"] for row in table["rows"][-2:])
            advice.append(
                f"The last doubling of the training data changed {table['task']} accuracy on dev "
                f"by {whole - half:+.1f} points. Another doubling usually brings a little less."
            )
    if any("effort: standard" in reason for table in own for reason in table["left_out"].values()):
        advice.append('Set "effort: standard" to add the neural systems. They need conda.')
    return advice


def _backlog(applied: Sequence[Record], own: Sequence[Record]) -> list[str]:
    """The score that fits the user's new text, which is seldom translated."""
    translated = 2 * sum(a["translated"] for a in applied) > sum(a["sentences"] for a in applied)
    said = []
    for table in own:
        every = {row["system"]: row["cells"] for row in table["rows"]}
        rows = {name: own.get(metrics.headline(table["task"])) for name, own in every.items()}
        if not table["own"] or "best" not in rows:
            continue
        if tasks.translates(table["task"]):
            said.append(
                f"{table['title']}: chrF {rows['best']['value']:.0f}, where the same outputs "
                f"shuffled get {every['best']['chrf.shuffled']['value']:.0f}. Take them for rough "
                "drafts at best."
            )
        else:
            name = "best" if translated or "best-untranslated" not in rows else "best-untranslated"
            kind = "" if "best-untranslated" not in rows else " with" if translated else " without"
            new, unit = ("cells", "forms") if table["task"] == "inflection" else ("text", "words")
            low, high = rows[name]["interval"]
            said.append(
                f"{table['title']}, on new {new}{kind and kind + ' translations'}: expect about "
                f"{rows[name]['value']:.0f}% of {unit} to be right ({low:.0f} to {high:.0f}; "
                f"{name} below)."
            )
    return said


def _not_planned(reasons: dict[str, str]) -> list[str]:
    by_need: dict[str, list[str]] = {}
    for task, keys in reasons.items():
        by_need.setdefault(keys, []).append(task.replace("-", " "))
    return [f"No {' or '.join(names)}: that needs {keys}." for keys, names in by_need.items()]


def _word_list(path: str | None) -> Record | None:
    if not path:
        return None
    header, *rows = csv.reader(lines.read(Path(path)), delimiter="\t")
    divided = [list(map(cells.unprotect, row)) for row in rows if row[0] != row[2]]
    return {"path": path, "count": len(rows), "header": header, "rows": divided[:15]}


def _across(comparisons: Sequence[Record]) -> list[Record]:
    """For each table that a study has for several languages, its headline scores side by side."""
    alike: dict[str, list[Record]] = {}
    for table in comparisons:
        if table["rows"] and not (table["own"] or table["curve"] or table["domain"]):
            alike.setdefault(table["job"].partition(".")[2], []).append(table)
    found = []
    for own in (own for own in alike.values() if len(own) > 1):
        metric = own[0]["shown"][0]
        scores: dict[str, dict[str, float]] = {}
        for table in own:
            values = {r["system"]: r["cells"].get(metric, {}).get("value") for r in table["rows"]}
            values |= {r["system"]: r["scores"].get(metric) for r in table["published"]}
            for system in (system for system, value in values.items() if value is not None):
                scores.setdefault(system, {})[table["language"]] = values[system]
        names = [table["language"] for table in own]
        rows = [
            [system, *(f"{by[name]:.1f}" if name in by else "" for name in names), mean]
            for system, by in scores.items()
            for mean in [f"{statistics.fmean(by.values()):.1f}" if len(by) == len(names) else ""]
        ]
        found.append(
            {
                "title": f"{own[0]['title']}: {own[0]['metrics'][metric][0]}",
                "header": ["System", *names, "Mean"],
                "rows": rows,
                "crosswise": {t["language"]: t["crosswise"] for t in own if t["crosswise"]},
            }
        )
    return found


def _language(name: str, settings: Record, comparisons: Sequence[Record]) -> Record:
    surveyed = settings["surveys"][name]
    survey = record.read(Path(surveyed)) if surveyed else _NO_SURVEY
    splits = {
        f"{task}, {split}": record.read(Path(folder, "record.json"))
        for folder, (language, task, split) in settings["splits"].items()
        if language == name
    }
    own = [table for table in comparisons if table["language"] == name]
    applied = [record.read(Path(path)) for path in settings["applied"][name]]
    return {
        "name": name,
        "expected": _backlog(applied, own),
        "applied": applied,
        "not_planned": _not_planned(settings["not_planned"].get(name, {})),
        "word_list": _word_list(settings["word_lists"].get(name)),
        "survey": survey | {"tables": [*survey["tables"], overlap_table(splits)]},
        "tables": own,
        "advice": _advice(survey, own),
    }


def save(settings: Record, page: Path, test: Path, dev: Path) -> None:
    runs = [record.read(Path(path)) for path in settings["scores"]]
    every = [*runs, *_other_efforts(runs, settings["effort"])]
    tables.write_tsv(_score_rows(every, "test"), test)
    tables.write_tsv(_score_rows(every, "dev"), dev)

    comparisons = [record.read(Path(path)) for path in settings["tables"]]
    loader = FileSystemLoader(Path(__file__).parent)
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    versions = {f"{k} {v}" for run in runs for k, v in run.get("versions", {}).items()}
    with warnings.catch_warnings():
        # Matplotlib only measures the labels; the browser has the fonts that draw them.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        html = environment.get_template("report.html").render(
            languages=[_language(name, settings, comparisons) for name in settings["surveys"]],
            effort=settings["effort"],
            failures=settings.get("failures", ()),
            lost=settings.get("lost", ()),
            about=settings["about"],
            provenance=sorted(versions) + sorted({run["signature"] for run in runs}),
            across=_across(comparisons),
            crosswise=plots.crosswise,
            tables=tables,
            plot=plots.svg,
            checking=plots.checking,
        )
    record.write_text(html, page)
