"""`morphloom apply` against `fairseq-generate` with the papers' Transformer, on a New Testament.

`python -m benchmarks.applying MODEL...`, with glossing models of Uspanteko. The first also gets ten
times the words, for which the book is repeated. About ten minutes on one core.
"""

import shlex
import sys
from collections.abc import Sequence
from itertools import accumulate, cycle, takewhile
from pathlib import Path

from benchmarks.project import Project, measured, project
from corpus import lines
from corpus.tasks import glossing
from models import toolkit
from preprocess import formats, public
from preprocess.source import Source
from preprocess.tokenizer import Tokenizer

WORDS = 100_000
# fairseq-generate takes each word afresh, so its time for all of them is worked out from these.
SAMPLE = 10_000
# Enough for it to end its outputs. They are shorter than a trained model's, so it is no slower.
UPDATES = 40
RUN = "results/usp/runs/glossing/timed/standard/fixed"


def first(verses: Sequence[str], words: int) -> Sequence[str]:
    starts = accumulate((len(verse.split()) for verse in cycle(verses)), initial=0)
    wanted = takewhile(lambda start: start < words, starts)
    return [verse for _, verse in zip(wanted, cycle(verses))]


def apply(own: Project, model: str, text: Sequence[str]) -> tuple[float, float]:
    lines.write(text, own.folder / "new.txt")
    command = ["-m", "morphloom", "apply", Path(model).resolve(), "new.txt", "new.tsv", "--force"]
    return measured([sys.executable, *command], own.folder)


def generate(own: Project, text: Sequence[str]) -> tuple[float, int, float]:
    """CPU seconds, words, and labels for each word. The plug-in only lets it load the model."""
    words = [word for line in text for word in Tokenizer().words(line) if not word.punctuation]
    folder = own.folder / RUN / "model"
    lines.write_pairs([(glossing.source(word), "") for word in words], folder / "test.src-tgt")
    logged = next(
        line for line in lines.read(own.folder / RUN / "logs/train.log") if line[0] == "$"
    )
    tool = Path(shlex.split(logged)[1]).with_name("fairseq-generate")
    options = "--path model.pt --dataset-impl raw -s src -t tgt --beam 5 --max-tokens 4096 --cpu"
    plugin = ["--user-dir", toolkit.PLUGINS / "fairseq_plugin", "--max-len-b", 12]
    output = ["--results-path", ".", "--num-workers", 0]
    seconds, _ = measured([tool, ".", *options.split(), *plugin, *output], folder)
    printed = lines.read(folder / "generate-test.txt")
    labels = sum(len(line.split()) - 2 for line in printed if line.startswith("H-"))
    return seconds, len(words), labels / len(words)


def main(models: Sequence[str]) -> None:
    bible = formats.read(Source(public.fetch("bibles/ebible/uspNT.txt")))
    verses = [sentence.text for text in bible for sentence in text.sentences]
    files = {p: str(public.fetch(f"sigmorphon2023/usp.{p}.txt")) for p in ("train", "dev", "test")}
    language = {"igt": files, "tasks": "glossing", "systems": "timed"}
    with project({"device": "cpu", "languages": {"usp": language}}) as own:
        system = {"recipe": "wu-transformer", "options": {"validate-interval-updates": UPDATES}}
        system["updates"] = {"least": 1, "most": 1}
        system["options"] |= {"max-update": UPDATES, "warmup-updates": 10, "batch-size": 200}
        own.write("systems/glossing.yaml", {"systems": {"timed": system}})
        own.run(f"{RUN}/model")
        verse, text = verses[1:2], first(verses, WORDS)
        start, _, _ = generate(own, verse)
        part, words, labels = generate(own, text[:: WORDS // SAMPLE])
        whole = start + (part - start) * WORDS / words
        print(f"fairseq-generate: one verse {start:.1f} s, {words:,} words {part:.0f} s")
        print(f"  {labels:.1f} labels a word; {WORDS:,} words would take {whole:.0f} s", flush=True)
        for model in models:
            (one, _), (seconds, memory) = (apply(own, model, given) for given in (verse, text))
            print(
                f"{model}: one verse {one:.1f} s, {WORDS:,} words {seconds:.0f} s, {memory:.0f} MB"
            )
            print(
                f"  speed ratio {whole / seconds:.1f}; start-up ratio {start / one:.1f}", flush=True
            )
            if model == models[0]:
                seconds, most = apply(own, model, first(verses, 10 * WORDS))
                print(f"  ten times the words: {seconds:.0f} s, {most / memory:.2f}x the memory")


if __name__ == "__main__":
    main(sys.argv[1:])
