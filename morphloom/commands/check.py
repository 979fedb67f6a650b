"""`morphloom check`"""

import sys
from argparse import Namespace
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from corpus import tasks
from corpus.errors import InputError
from corpus.record import Record
from eval import outside
from morphloom import forecast
from morphloom.plan import Plan
from morphloom.runs import Cut
from morphloom.terminal import print_table
from preprocess import items, read, split, survey

_SHOWN_FOR_EACH_FILE = 5


def _print_set_aside(problems: list[list[object]], everything: bool) -> None:
    print(f"\nSet aside: {len(problems) or 'nothing'}")
    counts: Counter[object] = Counter()
    for file, line, reason in problems:
        counts[file] += 1
        if everything or counts[file] <= _SHOWN_FOR_EACH_FILE:
            print(f"  {file}{f', line {line}' if line else ''}: {reason}")
    if not everything and max(counts.values(), default=0) > _SHOWN_FOR_EACH_FILE:
        print("  `morphloom check --all` lists the rest.")


def _splits(plan: Plan, name: str, corpora: items.Corpora) -> dict[Cut, Record]:
    described = {}
    for folder, cut in plan.cuts.items():
        if cut.language == name:
            settings, ledger = plan.split_settings(cut), split.read_ledger(Path(folder))
            own = {key: corpora[key] for key in plan.sources(name, cut.task)}
            division, notes = split.divide(items.for_task(cut.task, own), settings, ledger)
            found = split.describe(division, tasks.load(cut.task))
            described[cut] = found | {"notes": notes}
            for run in plan.runs.values():
                for part, path in run.outside.items() if run.cut == cut else ():
                    if not found["skipped"]:
                        outside.pair(Path(path), cut.task, division[part])
    return described


def _print_plan(plan: Plan, name: str, unsupported: set[Cut]) -> None:
    rows = []
    for table in (table for table in plan.tables.values() if table.language == name):
        able = [row for row, runs in table.rows.items() if {r.cut for r in runs} - unsupported]
        lacks = [f"{system} {lack}" for system, lack in table.not_run.items()]
        if table.rows and not able:
            lacks = ["all, for lack of data: see the splits above"]
        rows.append([table.name, ", ".join(able) or "nothing", "; ".join(lacks)])
    if rows:
        print_table("Would run", [["Table", "Systems", "Left out"], *rows])
    if name in plan.word_lists:
        print("\nWould list the words, as unsupervised Morfessor divides them.")
    for task, keys in plan.not_planned.get(name, {}).items():
        print(f"No {task.replace('-', ' ')}: it needs {keys}.")


def _check(plan: Plan, name: str, everything: bool, all_splits: dict[Cut, Record]) -> int:
    """Prints what there is to say of one language, and counts the models that it would train."""
    corpora = {}
    problems: list[dict[str, object]] = []
    for key, settings in plan.readings[name].items():
        corpora[key], set_aside = read.read(settings)
        problems += map(asdict, set_aside)
    found = survey.survey(corpora, problems, everything)
    splits = _splits(plan, name, corpora)
    all_splits |= splits
    named = {f"{cut.task}, {cut.name}": described for cut, described in splits.items()}
    for table in (*found["tables"], survey.overlap_table(named)):
        if table["rows"]:
            print_table(table["title"], [table["header"], *table["rows"]])
    for finding in found["findings"]:
        print(f"\n{finding}")
    _print_set_aside(found["set_aside"], everything)
    unsupported = {cut for cut, described in splits.items() if described["skipped"]}
    _print_plan(plan, name, unsupported)
    supported = splits.keys() - unsupported
    return sum(run.cut in supported and not run.outside for run in plan.runs.values())


def main(arguments: Namespace) -> int:
    plan, failed, models = Plan(arguments.configfile), 0, 0
    splits: dict[Cut, Record] = {}
    for name in plan.languages:
        print(f"\n== {name}", flush=True)  # so that an error comes below its language
        try:
            models += _check(plan, name, arguments.all, splits)
        except InputError as error:
            print(error, file=sys.stderr)
            failed += 1
    device = forecast.device(plan)
    print(f"\n{models} models to train at effort {plan.config.effort}, on {device}.")
    print(forecast.describe(plan, splits))
    if failed:
        print(f"{failed} of {len(plan.languages)} languages have an error.", file=sys.stderr)
    return int(failed > 0)
