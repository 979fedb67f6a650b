"""The inputs and settings of the jobs in rules/models.smk."""

from morphloom.jobs.paths import CORPUS
from morphloom.jobs.settings import Group, Settings, Wildcards, as_file, label


class Models(Group):
    def parent_model(self, wildcards: Wildcards) -> list[str]:
        run = self._run(wildcards)
        return [f"{run.parent.folder}/model"] if run.parent else []

    def lines(self, wildcards: Wildcards) -> str:
        if wildcards.lines == "words":
            return f"{CORPUS.format(**wildcards)}/unlabelled"
        run = self._run(wildcards)
        own = any(design and design.own_lines for design in run.candidates.values())
        return f"{run.folder}/data" if own else run.cut.folder

    @as_file
    def decode(self, wildcards: Wildcards) -> Settings:
        run, recipe = self._run(wildcards), self.plan.catalogue.recipe
        options = {name: recipe(design).decode for name, design in run.candidates.items() if design}
        return {"job": label(run), "options": options}

    @as_file
    def train(self, wildcards: Wildcards) -> Settings:
        run = self._run(wildcards)
        rivals = self.plan.choices.get(run.choice, {}).values()
        trained = [r.folder for rival in rivals for r in (rival, rival.parent) if r]
        return {"job": label(run), "trained": [f"{folder}/model" for folder in trained]}
