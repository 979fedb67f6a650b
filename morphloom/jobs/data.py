"""The inputs and settings of the jobs in rules/data.smk."""

from corpus.keys import ANNOTATED, UNLABELLED
from morphloom import files, needs
from morphloom.catalogue import Design
from morphloom.config import DATA_KEYS
from morphloom.jobs.paths import CORPUS, SPLIT
from morphloom.jobs.settings import Group, Settings, Wildcards, as_file, label
from morphloom.runs import Run


class Data(Group):
    @as_file
    def download(self, wildcards: Wildcards) -> Settings:
        readings = self.plan.readings[wildcards.language].values()
        paths = [path for reading in readings for path in files.paths(reading["files"])]
        return {"job": wildcards.language, "paths": paths}

    def data_files(self, wildcards: Wildcards) -> list[str]:
        reading = self.plan.readings[wildcards.language][wildcards.key]
        if reading["public"]:
            return [f"{CORPUS.format(**wildcards)}/downloads.tsv"]
        return files.watched(reading["files"])

    @as_file
    def read(self, wildcards: Wildcards) -> Settings:
        reading = self.plan.readings[wildcards.language][wildcards.key]
        return {"job": f"{wildcards.language} {wildcards.key}", **reading}

    def _sources(self, language: str, task: str) -> list[str]:
        return self._corpora(language, self.plan.sources(language, task))

    def to_split(self, wildcards: Wildcards) -> list[str]:
        cut = self.plan.cuts[SPLIT.format(**wildcards)]
        members = [member.folder for member in self.plan.groups.get(cut, ())]
        return members or self._sources(cut.language, cut.task)

    def word_sources(self, wildcards: Wildcards) -> list[str]:
        return self._corpora(wildcards.language, ANNOTATED + UNLABELLED)

    def all_corpora(self, wildcards: Wildcards) -> list[str]:
        return self._corpora(wildcards.language, DATA_KEYS)

    @as_file
    def language(self, wildcards: Wildcards) -> Settings:
        return {"job": wildcards.language}

    @as_file
    def split(self, wildcards: Wildcards) -> Settings:
        cut = self.plan.cuts[SPLIT.format(**wildcards)]
        settings = {
            "job": f"{cut.language} {cut.task}, {cut.name}",
            **self.plan.split_settings(cut),
        }
        members = [member.language for member in self.plan.groups.get(cut, ())]
        return settings | ({"members": members} if members else {})

    def extra_data(self, wildcards: Wildcards) -> list[str]:
        return [path for paths in self._extra_data(self._run(wildcards)).values() for path in paths]

    def _extra_data(self, run: Run) -> dict[str, list[str]]:
        language, designs = run.cut.language, list(filter(None, run.candidates.values()))
        added = {addition for design in designs for addition in design.add}
        extra = {"choice": [run.choice]} if run.choice else {}
        uses_words = "copied-words" in added or any(d.unlabelled or d.labelled_by for d in designs)
        if uses_words and self.plan.has(language, UNLABELLED):
            extra["words"] = [f"{CORPUS.format(language=language)}/unlabelled"]
        if run.cut.task == "inflection" and any(design.unlabelled for design in designs):
            # The texts that paradigms are drawn from attest every answer.
            drawn = not self.plan.has(language, ("paradigms",))
            extra["texts"] = [] if drawn else self._corpora(language, ANNOTATED)
        if any(design.extra == "used" for design in designs):
            keys = needs.extra_text(self.plan.languages[language], run.cut.task)
            extra["text"] = self._corpora(language, keys)
        if any(design.needs_morphs for design in designs):
            extra["segmented"] = self._corpora(language, ANNOTATED)
        if any(design.suffixes for design in designs):
            extra["news"] = self._corpora(language, ("more_parallel",))
            if labels := self.plan.languages[language].suffix_labels:
                place = f"languages.{language}.suffix_labels"
                extra["suffix labels"] = [
                    files.find_one(labels, self.plan.folder, place).as_posix()
                ]
        if any(design.lexicon for design in designs):
            extra["lexicon"] = self._corpora(language, ("lexicon",))
        if added & {"related", "related-tagged"}:
            for donor in self.plan.languages[language].related:
                extra[f"related {donor}"] = self._sources(donor, run.cut.task)
        if run.parent:
            extra["parent"] = [f"{run.parent.folder}/data"]
            if any(design.consults for design in designs):
                extra["neural"] = [f"{run.parent.folder}/model"]
            if any(design.labelled_by for design in designs):
                extra["labels"] = [f"{run.parent.folder}/words.nbest"]
            if any(design.glosses_for for design in designs):
                extra["morphs"] = [
                    f"{run.parent.folder}/{p}.nbest" for p in ("train", "dev", "test")
                ]
        return extra

    def _trained(self, design: Design) -> Settings:
        """Without the options of decoding, so that a change to those trains nothing again."""
        recipe = self.plan.catalogue.recipe(design)
        return design.model_dump(exclude={"about", "decode"}, exclude_defaults=True) | {
            "recipe": recipe.model_dump(exclude={"decode"}),
            "untranslated": recipe.decode.get("translation") is False,
            "parent": design.parent,
            "vocabulary": design.vocabulary,
        }

    @as_file
    def prepare(self, wildcards: Wildcards) -> Settings:
        run = self._run(wildcards)
        extra = self._extra_data(run)
        return {
            "job": label(run),
            "task": run.cut.task,
            **({"language": run.cut.language} if run.parent and run.parent.cut != run.cut else {}),
            "seed": run.seed,
            "extra": extra,
            "contents": files.fingerprints(extra.get("suffix labels", ())),
            "candidates": {
                name: design and self._trained(design) for name, design in run.candidates.items()
            },
        }
