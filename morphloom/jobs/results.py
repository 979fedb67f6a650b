"""The inputs and settings of the jobs in rules/results.smk."""

from collections.abc import Iterable

from morphloom import files
from morphloom.jobs.paths import CORPUS, OUTSIDE, RUN, TABLE, WORD_LIST
from morphloom.jobs.settings import Group, Settings, Wildcards, as_file, label
from morphloom.runs import Run, Table


def _scores(runs: Iterable[Run]) -> list[str]:
    return [f"{run.folder}/scores.json" for run in runs]


def _runs_of(table: Table) -> list[Run]:
    return [run for runs in table.rows.values() for run in runs]


class Results(Group):
    def _scoring(self, run: Run) -> Settings:
        cut = run.cut
        row = (cut.language, cut.task, run.variant, run.effort, cut.name, run.seed)
        return {"job": label(run), "task": cut.task, "row": row}

    @as_file
    def score(self, wildcards: Wildcards) -> Settings:
        return self._scoring(self._run(wildcards))

    def answers(self, wildcards: Wildcards) -> list[str]:
        run = self._run(wildcards)
        return [f"{run.folder}/{part}.nbest" for part in run.parts]

    def outside_files(self, wildcards: Wildcards) -> list[str]:
        return list(self._run(wildcards, OUTSIDE).outside.values())

    @as_file
    def score_outside(self, wildcards: Wildcards) -> Settings:
        run = self._run(wildcards, OUTSIDE)
        contents = files.fingerprints(run.outside.values())
        return self._scoring(run) | {"files": run.outside, "contents": contents}

    def _rivals(self, wildcards: Wildcards) -> dict[str, Run]:
        return self.plan.choices[f"{RUN.format(**wildcards)}/choice.json"]

    def rival_scores(self, wildcards: Wildcards) -> list[str]:
        return _scores(self._rivals(wildcards).values())

    @as_file
    def choose(self, wildcards: Wildcards) -> Settings:
        return {"job": f"{wildcards.language}, choice", "names": list(self._rivals(wildcards))}

    def table_inputs(self, wildcards: Wildcards) -> list[str]:
        table = self.plan.tables[wildcards.table]
        return _scores(_runs_of(table)) + ([table.choice] if table.choice else [])

    @as_file
    def compare(self, wildcards: Wildcards) -> Settings:
        table = self.plan.tables[wildcards.table]
        published = table.spec.published.get(table.language, [])
        return {
            "job": table.name,
            **table.spec.model_dump(
                include={"title", "part", "against", "metrics", "question", "crosswise"}
            ),
            **{key: getattr(table, key) for key in ("language", "task", "not_run", "note")},
            "domain": next((run.cut.domain for run in _runs_of(table)), ""),
            "over": max(row.over for row in table.spec.rows),
            "choice": table.choice,
            "own": table.name == f"{table.language}.{table.task}.{self.plan.config.effort}",
            "rows": {label: _scores(runs) for label, runs in table.rows.items()},
            "published": [row.model_dump() for row in published],
        }

    def scores(self) -> list[str]:
        runs = (run for table in self.plan.tables.values() for run in _runs_of(table))
        return list(dict.fromkeys(_scores(runs)))

    def tables(self) -> list[str]:
        return [f"{TABLE.format(table=name)}.json" for name in self.plan.tables]

    def summaries(self) -> list[str]:
        return ["{}/logs/{}.json".format(*stem.rsplit("/", 1)) for stem in self.plan.backlog]

    def word_lists(self) -> list[str]:
        return [WORD_LIST.format(language=name) for name in self.plan.word_lists]

    def surveys(self) -> list[str]:
        return [f"{CORPUS.format(language=name)}/survey.json" for name in self.plan.languages]

    @as_file
    def report(self, wildcards: Wildcards) -> Settings:
        catalogue = self.plan.catalogue
        return {
            "job": "report",
            "effort": self.plan.config.effort,
            "applied": {
                name: [path for path in self.summaries() if path.startswith(f"results/{name}/")]
                for name in self.plan.languages
            },
            "not_planned": self.plan.not_planned,
            "word_lists": dict(zip(self.plan.word_lists, self.word_lists(), strict=True)),
            "scores": self.scores(),
            "tables": self.tables(),
            "surveys": dict(zip(self.plan.languages, self.surveys(), strict=True)),
            "splits": {
                folder: [cut.language, cut.task, cut.name] for folder, cut in self.plan.cuts.items()
            },
            "about": {
                f"{cut.task} {name}": system.about
                for cut in self.plan.cuts.values()
                for name, system in catalogue.systems(cut.task).systems.items()
            },
        }
