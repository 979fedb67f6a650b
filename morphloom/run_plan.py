"""The languages, splits and runs that a plan has come to need, each with all that it depends on."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from corpus.keys import ANNOTATED
from morphloom import files, needs, schema
from morphloom.catalogue import Catalogue, Design
from morphloom.config import DATA_KEYS, Config, Language, Split
from morphloom.errors import ConfigError, nearest
from morphloom.runs import Cut, Run, group_name


class RunPlan:
    def __init__(self, path: Path, overrides: Mapping[str, Any] | None) -> None:
        self.config = schema.load(path, Config, overrides)
        self.folder = path.parent
        self.catalogue = Catalogue(self.folder, self.config.effort)
        self.languages: dict[str, Language] = {}
        self.readings: dict[str, dict[str, dict[str, Any]]] = {}
        self.cuts: dict[str, Cut] = {}
        self.groups: dict[Cut, list[Cut]] = {}
        """For the cut of a group of languages, its members' own."""
        self.runs: dict[str, Run] = {}
        self.choices: dict[str, dict[str, Run]] = {}

    @property
    def neural(self) -> bool:
        return any(run.neural for run in self.runs.values())

    def _language(self, name: str) -> Language:
        if name not in self.languages:
            own = name in self.config.languages
            if not own and name not in self.catalogue.corpora:
                known = [*self.config.languages, *self.catalogue.corpora]
                raise ConfigError(f'there is no language "{name}". {nearest(name, known)}')
            language = self.config.language(name) if own else self.catalogue.corpora[name]
            self.languages[name] = language
            self.readings[name] = {
                key: files.reading(name, language, key, self.folder if own else None)
                for key in DATA_KEYS
                if getattr(language, key)
            }
            if not self.readings[name]:
                raise ConfigError(f"languages.{name} names no data. Add igt, grammar or bible.")
            for donor in language.related:
                if own and (
                    donor == name
                    or not self.has(donor, (*ANNOTATED, "paradigms", "parallel", "source_bible"))
                ):
                    raise ConfigError(
                        f'languages.{name}.related: "{donor}" should be another language, '
                        "with more than unanalysed text."
                    )
        return self.languages[name]

    def has(self, name: str, keys: tuple[str, ...]) -> tuple[str, ...]:
        return needs.given(self._language(name), keys)

    def sources(self, name: str, task: str) -> tuple[str, ...]:
        return needs.sources(self._language(name), task)

    def split_settings(self, cut: Cut) -> dict[str, Any]:
        settings = asdict(cut) | {"domains": cut.domain and self.languages[cut.language].domains}
        # More repeats leave the earlier ones as they are.
        return settings if "folds" in cut.method else settings | {"of": 0}

    def _cuts(self, name: str, task: str, split: Split, domain: str = "") -> list[Cut]:
        language = self._language(name)
        # Paradigms and verse pairs are made from whole corpora, whose parts mean nothing to them.
        keys = set(self.sources(name, task)) - {"bible", "source_bible"}
        keys -= set(ANNOTATED if task == "inflection" else ())
        fixed = max((entry.split for key in keys for entry in getattr(language, key)), default=0)
        # Published splits stand in for a study's own random ones, but not for its folds.
        kept = fixed and language.split.method == "texts" and "folds" not in split.method
        method = "fixed" if kept else split.method
        count = {"texts": 1, "fixed": fixed, "random": split.repeats}.get(method, split.folds)
        ratio = language.split.ratio if method == "fixed" else split.ratio
        return [Cut(name, task, method, n, count, ratio, domain) for n in range(1, count + 1)]

    def _design(self, task: str, name: str) -> Design:
        designs = self.catalogue.variants(task, name)
        if name not in designs:
            raise ConfigError(f'"{name}" is a grid, so no single model can come from it.')
        return designs[name]

    def _listed(self, cut: Cut, system: Design) -> dict[str, Design]:
        variants = (self.catalogue.variants(cut.task, listed) for listed in system.choose)
        return {name: design for own in variants for name, design in own.items()}

    def _candidates(self, cut: Cut, system: Design) -> dict[str, Design]:
        return {n: d for n, d in self._listed(cut, system).items() if not self._lack(cut, d)}

    def _lack(self, cut: Cut, system: Design) -> str:
        """What the config would need for this system to run; empty if nothing."""
        if system.choose:
            lacks = [self._lack(cut, design) for design in self._listed(cut, system).values()]
            return lacks[0] if all(lacks) else ""
        if self.config.effort == "quick" and self.catalogue.recipe(system).neural:
            return "needs effort: standard"
        if cut in self.groups:
            return ""
        lack = needs.lack(self.languages[cut.language], cut.task, system, cut.domain)
        return lack or (system.parent and self._lack(cut, self._design(cut.task, system.parent)))

    def _group(self, cut: Cut) -> Cut:
        """The same cut of the language and of its related ones, together."""
        listed = dict.fromkeys(sorted([cut.language, *self.languages[cut.language].related]))
        members = [name for name in listed if self.sources(name, cut.task)]
        group = replace(cut, language=group_name(members))
        if group not in self.groups:
            each = (self._cuts(name, cut.task, self.languages[name].split) for name in members)
            self.groups[group] = [own[min(cut.number, len(own)) - 1] for own in each]
            self.cuts |= {member.folder: member for member in self.groups[group]}
        return group

    def _choice(self, cut: Cut, name: str, system: Design) -> str:
        """Plans the comparison on the first split's dev set that every split then follows."""
        first = replace(cut, number=1)
        path = f"{Run(first, name, self.config.effort).folder}/choice.json"
        candidates = self._candidates(cut, system)
        self.choices[path] = {c: self._run(first, c, design, 1) for c, design in candidates.items()}
        return path

    def _run(self, cut: Cut, name: str, system: Design, seed: int) -> Run:
        if system.shared and cut not in self.groups:
            cut = self._group(cut)
        run = Run(cut, name, self.config.effort, seed, {name: system})
        if run.folder in self.runs:
            return self.runs[run.folder]
        if system.choose:
            choice = self._choice(cut, name, system)
            run = replace(run, candidates=self._candidates(cut, system), choice=choice)
        parents = {c: design and design.parent for c, design in run.candidates.items()}
        designs = {c: self._design(cut.task, p) if p else None for c, p in parents.items()}
        parent = None
        if system.choose and any(parents.values()):
            # Which model it starts from is known only after the choice, so that run follows it too.
            parent = self._add(replace(run, system=f"{name}.start", candidates=designs))
        elif first := designs.get(name):
            parent = self._run(cut, str(parents[name]), first, seed)
        return self._add(replace(run, parent=parent))

    def _add(self, run: Run) -> Run:
        recipes = [self.catalogue.recipe(d) for d in run.candidates.values() if d]
        engines, neural = {r.engine for r in recipes}, any(r.neural for r in recipes)
        if len(engines) > 1:
            raise ConfigError(f'the systems that "{run.system}" chooses among need one engine.')
        self.cuts[run.cut.folder] = run.cut
        run = replace(run, engine=min(engines, default=""), neural=neural)
        return self.runs.setdefault(run.folder, run)
