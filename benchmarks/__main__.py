"""Every task through every command, on generated text of two sizes: `python -m benchmarks [N]`.

The small text has N sentences (200) and the large ten times as many, at `effort: quick`. The last
column is 10 or less where time grows no faster than the input. The other modules of this folder
compare with papers and peers.
"""

import random
import sys
from collections.abc import Iterator

from benchmarks.project import Project, measured, project
from corpus import lines, paradigms
from corpus.model import Text
from morphloom import WORKFLOW
from morphloom.terminal import print_table
from postprocess.formats import WRITERS, write
from sample import generate

TASKS = ("segmentation", "glossing", "inflection", "translation")
CONFIG = {"effort": "quick", "languages": {"x": {"igt": "texts.tsv", "parallel": "texts.tsv"}}}


def _write(own: Project, size: int) -> None:
    chance = random.Random(size)
    sentences = [generate.sentence(chance, number) for number in range(size)]
    write([Text(str(n), tuple(sentences[n::10])) for n in range(10)], own.folder / "texts.tsv")
    new = [generate.sentence(chance, number) for number in range(10 * size)]
    forms = paradigms.drawn(word for sentence in new for word in sentence.words)
    starts = [consonant + vowel for consonant in "bcdfghklmnprstvyz" for vowel in "aeiou"]
    cells = [f"{start}{word.lemma}\t{word.features}" for word in forms for start in starts]
    inputs = {
        "segmentation": [sentence.written for sentence in new],
        "glossing": [sentence.written for sentence in new],
        "inflection": chance.sample(cells, size),
        "translation": [sentence.translations[0][1] for sentence in new[:size]],
    }
    for task, content in inputs.items():
        lines.write(content, own.folder / f"{task}.txt")


def _commands() -> Iterator[tuple[str, list[object]]]:
    yield "check", ["morphloom", "check"]
    for extension in WRITERS:
        yield f"convert to {extension}", ["morphloom", "convert", "texts.tsv", f"out/x{extension}"]
    for task in TASKS:
        model = f"results/x/models/{task}"
        yield f"run: {task}", ["morphloom", "run", model, "--cores", 1]
        yield f"apply: {task}", ["morphloom", "apply", model, f"{task}.txt", f"out/{task}.tsv"]
    gold = "results/x/splits/glossing/texts/test.jsonl"
    yield "score", ["morphloom", "score", gold, "results/x/runs/glossing/best/quick/texts/test.tsv"]
    snakemake = ["snakemake", "--snakefile", WORKFLOW / "Snakefile", "--cores", 1]
    yield "snakemake: the rest", snakemake
    yield "snakemake: nothing to do", snakemake


def timed(size: int) -> dict[str, tuple[float, float]]:
    with project(CONFIG) as own:
        _write(own, size)
        return {n: measured([sys.executable, "-m", *words], own.folder) for n, words in _commands()}


def main(size: int = 200) -> None:
    small, large = timed(size), timed(10 * size)
    rows = [
        [name, f"{few:.1f}", f"{many:.1f}", f"{memory:.0f}", f"{many / few:.1f}"]
        for (name, (few, _)), (many, memory) in zip(small.items(), large.values(), strict=True)
    ]
    print_table("CPU seconds", [["Command", "Small", "Large", "Peak MB", "Ratio"], *rows])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
