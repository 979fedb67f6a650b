"""The inputs and settings of the jobs in rules/products.smk."""

from corpus import tasks
from corpus.keys import ANNOTATED, UNLABELLED
from morphloom import files
from morphloom.jobs.paths import APPLIED, CORPUS, MODEL
from morphloom.jobs.settings import Group, Settings, Wildcards, as_file


class Products(Group):
    def trained(self, wildcards: Wildcards) -> list[str]:
        run = self.plan.products[MODEL.format(**wildcards)]
        return [f"{run.folder}/model", f"{run.folder}/scores.json"]

    def _material(self, language: str, task: str) -> dict[str, list[str]]:
        if tasks.translates(task):
            return {}
        words = [f"{CORPUS.format(language=language)}/unlabelled"]
        keys = (*ANNOTATED, *(("paradigms",) if task == "inflection" else (*UNLABELLED, "lexicon")))
        return {
            "corpora": self._corpora(language, keys),
            "words": words if self.plan.has(language, UNLABELLED) else [],
        }

    def material(self, wildcards: Wildcards) -> list[str]:
        material = self._material(wildcards.language, wildcards.task)
        return [path for paths in material.values() for path in paths]

    @as_file
    def publish(self, wildcards: Wildcards) -> Settings:
        job = f"{wildcards.language} {wildcards.task}, the model folder"
        material = self._material(wildcards.language, wildcards.task)
        return {"job": job, "language": wildcards.language, **material}

    def backlog(self, wildcards: Wildcards) -> list[str]:
        own = files.watched(self.plan.backlog[APPLIED.format(**wildcards)]["files"])
        return own + self.plan.models_of(wildcards.language)

    @as_file
    def apply(self, wildcards: Wildcards) -> Settings:
        return {
            "job": f"{wildcards.language}, {wildcards.name}",
            "reading": self.plan.backlog[APPLIED.format(**wildcards)],
            "models": self.plan.models_of(wildcards.language),
        }

    def every(self) -> list[str]:
        return [*self.plan.products, *(f"{stem}.html" for stem in self.plan.backlog)]
