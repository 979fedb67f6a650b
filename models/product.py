"""The model folder that users get: `best`, with its cheap parts trained again on all the data."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from corpus import lines, record, tasks
from corpus.keys import ANNOTATED
from corpus.model import Text
from corpus.record import Record
from models import manifest
from models.best import engine, folder, training
from preprocess import additions, items
from preprocess.words import learned_tokenizer

_COMMANDS = {
    "inflection": "paradigms.xlsx filled.xlsx",
    "translation": "text.txt translated.txt",
    "reverse-translation": "text.txt translated.txt",
}
_HOLDS = {
    "inflection": "every training form with its lemma and features, and the words of the texts",
    "translation": "phrases of the training text, from which much of it could be rebuilt",
}
_HOLDS_WORDS = (
    "every distinct training word with its analysis, the unanalysed words, and the words of the "
    "translations, but no sentences"
)


def _may_learn(text: Text) -> bool:
    """A fixed test set stays unseen. Of several fixed splits, each holds all the data."""
    return dict(text.others).get("part", "") in ("", "train 1", "dev 1")


def _accuracy(task: str, scores: Record) -> str:
    found, unit = scores["parts"]["test"]["metrics"], tasks.load(task).ITEMS
    own = found.get("word_accuracy") or found["chrf"]
    value, low, high = own["values"]
    interval = f"(95% interval {low:.1f} to {high:.1f})"
    if "chrf" in found:
        return (
            f"Its chrF on {own['n']:,} held-out {unit} was {value:.1f} {interval}, where the same "
            f"translations, shuffled, get {found['chrf.shuffled']['values'][0]:.1f}. They are "
            "rough drafts at best: do not rely on one without a speaker."
        )
    given = ", given any translations that they had" if task == "glossing" else ""
    trained = scores["split"]["parts"]["train"]["words"]
    return (
        f"Trained on {trained:,} {unit}, it got {value:.1f}% of {own['n']:,} held-out ones "
        f"right {interval}{given}."
    )


def _card(about: Record, task: str, scores: Record) -> Iterator[str]:
    files = _COMMANDS.get(task, "text.txt review.html")
    holds = _HOLDS.get(task.removeprefix("reverse-"), _HOLDS_WORDS)
    yield from (f"# {about['name']}: {task}", "")
    yield f"A morphloom model of format {manifest.FORMAT}, trained at effort {about['effort']}."
    yield from ("", "```sh", f"morphloom apply THIS_FOLDER {files}", "```", "")
    yield f"- It learned from {about['words']:,} {tasks.load(task).NEEDS}."
    yield f"- {_accuracy(task, scores)} Text of another kind or spelling will fare worse."
    yield from (f"- {note}" for note in scores["notes"])
    yield "- What it writes is model-labelled. Check it."
    yield f"- It holds {holds}. Share it only as you would share those."
    versions = ", ".join(f"{name} {version}" for name, version in scores["versions"].items())
    yield from ("", f"Made with {versions}.")


def _retrained(settings: Record, task: str, trained: Path, product: Path) -> Record:
    """Saves the model, and says what `apply` needs to know of its language."""
    corpora = items.load(settings["corpora"])
    keys = ("paradigms",) if "paradigms" in corpora else ANNOTATED
    own = {key: list(filter(_may_learn, corpora[key])) for key in keys if key in corpora}
    texts = items.for_task(task, own)
    attesting = [
        p for p in settings["corpora"] if task == "inflection" and Path(p).stem not in keys
    ]
    words = additions.words(settings | {"texts": attesting})
    material = engine.material(texts, corpora.get("lexicon", []), words)
    folder.save(training.retrained(folder.load(trained), material), product)
    return {
        "words": sum(1 for _ in tasks.items(tasks.load(task), texts)),
        "language": next((text.language for text in texts if text.language), ""),
        "gloss_language": next((text.gloss_language for text in texts if text.gloss_language), ""),
        "tokenizer": learned_tokenizer(corpora).to_json(),
    }


def save(settings: Record, trained: Path, scores: Path, product: Path) -> None:
    product.mkdir(parents=True)
    run = record.read(scores)
    if run.get("skipped"):
        record.write({"format": manifest.FORMAT, "skipped": run["skipped"]}, product / "model.json")
        lines.write([f"No model could be trained. {run['skipped']}"], product / "README.md")
        return
    task, about = run["task"], {"name": settings["language"], "effort": run["row"][3]}
    if tasks.translates(task):
        shutil.copytree(trained, product, dirs_exist_ok=True, ignore=engine.NOT_THE_MODEL)
        about |= {"words": run["examples"], "engine": run["recipe"]["engine"]}
    else:
        about |= _retrained(settings, task, trained, product)
    manifest.seal(product, task, about)
    lines.write(_card(about, task, run), product / "README.md")
