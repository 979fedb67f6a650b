"""From a config to the tables, models and analysed files that it asks for. No corpus is opened."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from corpus.keys import UNLABELLED
from morphloom import files, needs
from morphloom.catalogue import CutDown, Design, Row, Study, StudyTable
from morphloom.config import Task
from morphloom.errors import ConfigError, nearest
from morphloom.needs import ANALYSING
from morphloom.run_plan import RunPlan
from morphloom.runs import Cut, Run, Table

CURVE = (12, 25, 50)


class Plan(RunPlan):
    def __init__(self, path: Path, overrides: Mapping[str, Any] | None = None) -> None:
        super().__init__(path, overrides)
        self.tables: dict[str, Table] = {}
        self.products: dict[str, Run] = {}
        """For each model folder, the run that it is made from."""
        self.backlog: dict[str, dict[str, Any]] = {}
        """For each file to analyse, how to read it, under its outputs' path less the extension."""
        self.not_planned: dict[str, dict[str, str]] = {}
        """For each of the user's languages, the tasks that it lacks data for, and which."""
        self.word_lists: list[str] = []
        """The languages that have nothing but unanalysed text to segment."""
        try:
            for name in self.config.languages:
                self._plan_language(name)
            for request in self.config.studies:
                study = self.catalogue.study(request.name)
                for name in request.languages or study.languages:
                    self._plan_study(request.name, study, name)
            if not self.languages:
                raise ConfigError('there is nothing to do: add "languages" or "studies".')
        except ConfigError as error:
            raise ConfigError(f"{path}: {error}") from None

    def _plan_language(self, name: str) -> None:
        language = self._language(name)
        known = {task: self.catalogue.systems(task) for task in language.tasks}
        every = [name for task in get_args(Task) for name in self.catalogue.systems(task).systems]
        for system in language.systems:
            if system not in every:
                raise ConfigError(f'{name} has no system "{system}". {nearest(system, every)}')
        asked = (
            "tasks" in self.config.languages[name].model_fields_set | self.config.model_fields_set
        )
        self.not_planned[name] = {
            task: needs.wanted(task) for task in known if not needs.sources(language, task, asked)
        }
        if "segmentation" in self.not_planned[name] and self.has(name, UNLABELLED):
            self.word_lists.append(name)
        for task, systems in known.items():
            if task in self.not_planned[name]:
                continue
            cuts = self._cuts(name, task, language.split)
            chosen = [s for s in language.systems or systems.default if s in systems.systems]
            if not chosen:
                continue
            spec = StudyTable(
                title=task.capitalize().replace("-", " "), rows=[Row(system=s) for s in chosen]
            )
            table = self._table(f"{name}.{task}", spec, cuts, language.seeds)
            self._add_outside(table, cuts)
            if "best" in table.rows:
                self.products[f"results/{name}/models/{task}"] = table.rows["best"][0]
            if systems.curve and not language.systems:
                self._plan_curve(f"{name}.{task}-curve", systems.curve, cuts[0])
        if language.apply:
            self._plan_backlog(name)

    def models_of(self, name: str) -> list[str]:
        """Glossing first, since it segments too."""
        folders = (f"results/{name}/models/{task}" for task in sorted(ANALYSING))
        return [folder for folder in folders if folder in self.products]

    def _plan_backlog(self, name: str) -> None:
        if not self.models_of(name):
            raise ConfigError(
                f'languages.{name}.apply needs a model: give igt or grammar, and keep "best" '
                "among the systems. To inflect or translate a file, use `morphloom apply`."
            )
        reading = files.reading(name, self.languages[name], "apply", self.folder)
        stems = files.distinct_names([Path(file["path"]) for file in reading["files"]])
        for stem, file in zip(stems, reading["files"], strict=True):
            self.backlog[f"results/{name}/applied/{stem}"] = reading | {"files": [file]}

    def _add_outside(self, table: Table, cuts: list[Cut]) -> None:
        for system, output in self.languages[table.language].outputs.items():
            place = f"languages.{table.language}.outputs.{system}"
            if system in table.rows or len(cuts) > 1:
                raise ConfigError(
                    f"{place} needs a name of its own, and a language with one split."
                )
            if table.task in ((output.task,) if output.task else self._likely(table.language)):
                given = {"test": output.test, "dev": output.dev}
                found = {
                    part: files.find_one(path, self.folder, place).as_posix()
                    for part, path in given.items()
                    if path
                }
                run = Run(cuts[0], system, self.config.effort, outside=found)
                table.rows[system] = [self._add(run)]

    def _likely(self, name: str) -> tuple[str, ...]:
        """The tasks that an outside system's file is taken to answer, if it names none."""
        language, lacking = self.languages[name], self.not_planned[name]
        groups = (ANALYSING, ("inflection",), ("translation",), ("reverse-translation",))
        return next(g for g in groups if any(t in language.tasks and t not in lacking for t in g))

    def _plan_curve(self, name: str, system: str, cut: Cut) -> None:
        design = self._design(cut.task, system)
        # At effort quick, `best` is this same system under another name.
        same = (
            run.system
            for run in self.runs.values()
            if run.cut == cut and run.design and run.design.but(about=design.about) == design
        )
        whole = self._run(cut, next(same, system), design, 1)
        runs = [self._run(cut, "curve", design.but(share=n, dev_only=True), 1) for n in CURVE]
        shares = zip((*CURVE, 100), (*runs, whole), strict=True)
        rows = {f"{system}, {share}%": [run] for share, run in shares}
        spec = StudyTable(
            title="Learning curve", rows=[Row(system=system, over="share")], part="dev"
        )
        name = f"{name}.{self.config.effort}"
        self.tables[name] = Table(name, cut.language, cut.task, spec, rows, {})

    def _plan_study(self, study_name: str, study: Study, name: str) -> None:
        language, own = self._language(name), self.config.languages.get(name)
        if not self.sources(name, study.task):
            lacking = needs.wanted(study.task)
            raise ConfigError(f'the study "{study_name}" needs {lacking} for {name}.')
        less = study.cut_down if self.config.effort != "paper" else CutDown()
        seeds = list(range(1, (less.seeds or study.seeds) + 1))
        if "seeds" in self.config.model_fields_set | (own.model_fields_set if own else set()):
            seeds = language.seeds if own else self.config.seeds
        has_split = own and "split" in own.model_fields_set
        split = language.split if has_split else study.split or language.split
        for domain in list(language.domains if study.task in ANALYSING else ()) or [""]:
            cuts = self._cuts(name, study.task, split, domain)[: less.splits]
            for table_name, spec in study.tables.items():
                if domain or spec.design == "dev-set":
                    full = ".".join(filter(None, (name, study_name, table_name, domain)))
                    used = cuts[:1] if spec.first_split_only else cuts
                    self._table(full, spec, used, seeds, less.shares or study.shares, less.note)

    def _rows(
        self, task: str, row: Row, shares: Sequence[float]
    ) -> Iterator[tuple[str, str, Design]]:
        """The label, name and design of each system that a row stands for."""
        for name, design in self.catalogue.variants(task, row.system).items():
            if not row.over:
                yield row.label or name, name, design
            for share in shares if row.over else ():
                yield f"{name}, {share:g}%", name, design.but(**{row.over: share})

    def _table(
        self,
        name: str,
        spec: StudyTable,
        cuts: list[Cut],
        seeds: list[int],
        shares: Sequence[float] = (),
        note: str = "",
    ) -> Table:
        language, task = cuts[0].language, cuts[0].task
        rows, not_run = {}, {}
        for row in spec.rows:
            design = row.design or spec.design
            if design == "dev-domain" and not cuts[0].domain:
                continue
            own = [replace(cut, design=design) for cut in cuts if row.split in (None, cut.number)]
            if not own:
                not_run[row.label or row.system] = f"needs {row.split} fixed splits"
                continue
            for label, system, definition in self._rows(task, row, shares):
                label += f" ({design})" if row.design and cuts[0].domain else ""
                if lack := self._lack(own[0], definition):
                    not_run[row.system] = lack
                else:
                    rows[label] = [self._run(c, system, definition, s) for c in own for s in seeds]
        choice = ""
        if spec.marks_choice_of and rows:
            chooser = self._design(task, spec.marks_choice_of)
            if not self._lack(cuts[0], chooser):
                cut = replace(cuts[0], design=spec.design)
                choice = self._choice(cut, spec.marks_choice_of, chooser)
        name = f"{name}.{self.config.effort}"
        self.tables[name] = Table(name, language, task, spec, rows, not_run, note, choice)
        return self.tables[name]
