"""A translation Transformer's dev set, decoded by CTranslate2 and by the toolkit that trained it.

`python -m benchmarks.decoding results/LANGUAGE/runs/translation/one-to-one/EFFORT/SPLIT`
"""

import shlex
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import sacrebleu

from benchmarks.project import measured
from corpus import lines, record
from corpus.tasks import translation
from models import nbest
from morphloom import WORKFLOW
from morphloom.catalogue import Catalogue


def decode(run: Path, sources: list[str], converted: bool) -> tuple[float, list[str]]:
    """The CPU seconds of the pipeline's own job, and its translations."""
    logged = next(line for line in lines.read(run / "logs/train.log") if line.startswith("$"))
    python = Path(shlex.split(logged)[1]).with_name("python")
    with TemporaryDirectory() as name:
        folder = Path(name)
        trained = record.read(shutil.copytree(run / "model", folder / "model") / "record.json")
        trained["recipe"]["ctranslate2"] = converted
        record.write(trained, folder / "model/record.json")
        catalogue = Catalogue(run.parents[6], run.parts[-2])
        (design,) = catalogue.variants(trained["task"], run.parts[-3]).values()
        options = {trained["is"]: catalogue.recipe(design).decode}
        record.write({"job": "decoding", "options": options}, folder / "settings.json")
        lines.write(sources, folder / "dev.src")
        job = ["models.stage.decode", "log", "settings.json", "model", ".", "dev.nbest"]
        seconds, _ = measured([python, WORKFLOW, *job], folder)
        answers = nbest.read(folder / "dev.nbest")
    return seconds, [translation.written(best.tokens) for best, *_ in answers]


def main(run: Path) -> None:
    sources = lines.read(run / "data/dev.asked")
    split = run.parents[4] / "splits" / run.parts[-4] / run.name
    references = list(map(translation.written, lines.read(split / "dev.tgt")))
    times = []
    for name, converted in (("the toolkit", False), ("CTranslate2", True)):
        (start, _), (seconds, outputs) = (decode(run, s, converted) for s in (sources[:1], sources))
        chrf = sacrebleu.corpus_chrf(outputs, [references]).score
        print(f"{name}: chrF {chrf:.2f}, {seconds:.1f} s, of which {start:.1f} s to start")
        times.append((seconds, seconds - start))
    whole, net = (slow / fast for slow, fast in zip(*times, strict=True))
    print(f"speed ratio {whole:.1f}, and {net:.1f} without start-up")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
