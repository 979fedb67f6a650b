"""One comparison: each system's mean over its splits and seeds, with intervals and paired tests."""

import statistics
from collections.abc import Mapping, Sequence
from pathlib import Path

from corpus import record
from corpus.record import Record
from eval import bootstrap, metrics, tables
from eval.bootstrap import Estimate
from eval.metric import Metric

type Runs = Mapping[str, Sequence[Record]]


def _comparable(runs: Runs, part: str) -> tuple[Runs, dict[str, str]]:
    """The systems that are scored on every split and differ from the others; why not the rest."""
    kept: dict[str, Sequence[Record]] = {}
    left_out: dict[str, str] = {}
    inputs: dict[tuple[str, ...], str] = {}
    for label, own in runs.items():
        given = tuple(run.get("input", label) for run in own)
        if reason := next((run["skipped"] for run in own if run.get("skipped")), ""):
            left_out[label] = reason
        elif not all(part in run["parts"] for run in own):
            left_out[label] = f"It has no predictions for {part}."
        elif given in inputs:
            left_out[label] = (
                f"Refused: its data and recipe are the same as those of {inputs[given]}."
            )
        else:
            kept[label], inputs[given] = own, label
    return kept, left_out


def _estimates(
    runs: Runs, part: str, known: Mapping[str, Metric]
) -> dict[tuple[str, str], list[Estimate]]:
    series = [
        ((label, name), (run["parts"][part]["keys"], found[name]["counts"]))
        for label, own in runs.items()
        for run in own
        for found in [run["parts"][part]["metrics"]]
        for name in known
        if name in found
    ]
    estimates: dict[tuple[str, str], list[Estimate]] = {}
    formulas = [known[name].formula for (_, name), _ in series]
    resampled = bootstrap.resample([counts for _, counts in series], formulas) if series else []
    for (cell, _), estimate in zip(series, resampled, strict=True):
        estimates.setdefault(cell, []).append(estimate)
    return estimates


def _size_note(runs: Runs, part: str) -> list[str]:
    first = next(iter(runs.values()), ())
    splits = {run["split"]["checksum"]: run["split"] for run in first if "split" in run}
    if not splits:
        return []
    total = {
        key: sum(split["parts"][part][key] for split in splits.values())
        for key in ("words", "sentences", "words_seen", "sentences_seen")
    }
    unit = next(iter(splits.values()))["items"]
    size = f"{total['words']:,} {part} {unit}"
    asked = "words" if unit == "words" else "inputs"
    seen = f"{total['words_seen'] / total['words']:.0%} of the {asked}"
    if total["sentences"] < total["words"]:
        size += f" in {total['sentences']:,} sentence{'s' * (total['sentences'] > 1)}"
        seen += f" and {total['sentences_seen'] / total['sentences']:.0%} of the sentences"
    over = f", over {len(splits)} splits" if len(splits) > 1 else ""
    notes = dict.fromkeys(note for split in splits.values() for note in split["notes"])
    return [f"{size}{over}; {seen} occur in training.", *notes]


def comparison(
    task: str, runs: Runs, part: str, shown: Sequence[str], against: Sequence[str]
) -> Record:
    """With nothing in `against`, systems are tested against the first and against the highest."""
    known = metrics.for_task(task, [])
    shown = shown or [name for name, metric in known.items() if metric.main]
    runs, left_out = _comparable(runs, part)
    each = _estimates(runs, part, known)
    means = {cell: bootstrap.mean(estimates) for cell, estimates in each.items()}
    if runs and not against:
        sign = 1 if known[shown[0]].percentage else -1
        against = [
            next(iter(runs)),
            max(runs, key=lambda label: sign * means[label, shown[0]].value),
        ]
    systems = {label.partition(", ")[0] for label in runs} | runs.keys()
    against = [name for name in dict.fromkeys(against) if name in systems and len(runs) > 1]

    def rival(name: str, label: str) -> str:
        """In a table over shares, `joint` is `joint, 10%` for a row at 10%."""
        return name if name in runs else f"{name}, {label.partition(', ')[2]}"

    def cell(label: str, name: str) -> Record:
        estimate, scale = means[label, name], 100 if known[name].percentage else 1
        values = [one.value for one in each[label, name]]
        rivals = {other: rival(other, label) for other in against}
        others = {o: means[r, name] for o, r in rivals.items() if (r, name) in means and r != label}
        controlled = means.get((label, known[name].controls))
        return {
            "control": controlled
            and [controlled.value > estimate.value, estimate.p_value(controlled)],
            "each": [scale * value for value in values],
            "value": scale * estimate.value,
            "interval": [scale * end for end in estimate.interval],
            "sd": scale * statistics.stdev(values) if len(values) > 1 else None,
            "against": {
                other: [scale * (estimate.value - theirs.value), estimate.p_value(theirs)]
                for other, theirs in others.items()
            },
        }

    rows = [
        {
            "system": label,
            "is": own[0].get("is", label),
            "runs": len(own),
            "cpu_seconds": statistics.fmean(run.get("cpu_seconds", 0) for run in own),
            "training_words": own[0].get("words"),
            "cells": {name: cell(label, name) for name in known if (label, name) in means},
        }
        for label, own in runs.items()
    ]
    own_notes = (
        f"{label}: {note}" for label, own in runs.items() for note in own[0].get("notes", ())
    )
    signatures = (s for own in runs.values() for s in own[0]["parts"][part]["signatures"])
    return {
        "signatures": list(dict.fromkeys(signatures)),
        "metrics": {name: [metric.label, metric.percentage] for name, metric in known.items()},
        "shown": shown,
        "against": against,
        "rows": rows,
        "left_out": left_out,
        "notes": [*_size_note(runs, part), *own_notes],
    }


def _answer(question: str, table: Record) -> str:
    metric = table["shown"][0]
    tests = [test for row in table["rows"] for test in row["cells"][metric]["against"].values()]
    if not tests:
        return ""
    clear = [difference for difference, p in tests if p < tables.SIGNIFICANT]
    better, worse = sum(d > 0 for d in clear), sum(d < 0 for d in clear)
    mean = statistics.fmean(difference for difference, _ in tests)
    verdict = "Perhaps." if better > worse and mean > 0 else "Not for this model."
    return (
        f"{question} {'Yes.' if 2 * better > len(tests) and not worse else verdict} "
        f"Of {len(tests)} comparisons, it was clearly better in {better} and clearly worse in "
        f"{worse}. On average it changed {table['metrics'][metric][0]} by {mean:+.1f} points."
    )


def _crosswise(table: Record) -> Record | None:
    """Each run of the last row less each run of the first, as Moeller et al. compare seeds."""
    if len(table["rows"]) < 2:
        return None
    first, *_, last = table["rows"]
    ours, theirs = (row["cells"][table["shown"][0]]["each"] for row in (last, first))
    differences = [one - other for one in ours for other in theirs]
    if len(differences) < 2:
        return None
    mean, spread = statistics.fmean(differences), statistics.pstdev(differences)
    label = f"{last['system']} less {first['system']}"
    table["notes"].append(
        f"{label}, over {len(differences)} pairs of seeds: {mean:+.1f} points (standard deviation "
        f"{spread:.1f}, from {min(differences):+.1f} to {max(differences):+.1f})."
    )
    return {"label": label, "mean": mean, "sd": spread}


def save(settings: Record, path: Path) -> None:
    runs = {
        label: [record.read(Path(file)) for file in files]
        for label, files in settings["rows"].items()
    }
    found = comparison(
        settings["task"], runs, settings["part"], settings["metrics"], settings["against"]
    )
    found["curve"] = bool(settings["over"]) and not settings["against"]
    found["answer"] = settings["question"] and _answer(settings["question"], found)
    found["crosswise"] = _crosswise(found) if settings["crosswise"] else None
    found["left_out"] |= {name: f"It {lack}." for name, lack in settings["not_run"].items()}
    found["notes"] += [settings["note"]] if settings["note"] else []
    # The errors shown are those of the system that dev prefers.
    scored = [own[0] for own in runs.values() if "dev" in own[0]["parts"]]
    scored.sort(key=metrics.dev_score, reverse=True)
    curves = (
        curve | {"system": run["row"][2]}
        for run in scored
        if (curve := run["parts"].get(settings["part"], {}).get("confidence"))
    )
    top = next(iter(scored), None)
    table = (
        settings
        | found
        | {
            "chosen": record.read(Path(settings["choice"]))["system"] if settings["choice"] else "",
            "confidence": next(curves, None),
            "errors": top and top["errors"] | {"system": top["row"][2]},
        }
    )
    record.write(table, path)
    tables.save(table, path)
