"""The model folder that users get: `best`, with its cheap parts trained again on all the data."""

from collections.abc import Iterator
from pathlib import Path

from corpus import lines, record, store
from corpus.model import Text
from corpus.record import Record
from models.best import engine, folder, training
from preprocess import additions
from preprocess.words import learned_tokenizer


def _may_learn(text: Text) -> bool:
    """A fixed test set stays unseen. Of several fixed splits, each holds all the data."""
    return dict(text.others).get("part", "") in ("", "train 1", "dev 1")


def _card(about: Record, task: str, scores: Record) -> Iterator[str]:
    found = scores["parts"]["test"]["metrics"]["word_accuracy"]
    value, low, high = found["values"]
    yield from (f"# {about['name']}: {task}", "")
    yield f"A morphloom model of format {folder.FORMAT}, trained at effort {about['effort']}."
    yield from ("", "```sh", "morphloom apply THIS_FOLDER text.txt review.html", "```", "")
    yield f"- It learned from {about['words']:,} analysed words."
    yield (
        f"- Before it learned from the held-out data as well, {value:.1f}% of {found['n']:,} "
        f"held-out words were right (95% interval {low:.1f} to {high:.1f}), given any "
        "translations that they had. Text of another kind or spelling will fare worse."
    )
    yield "- Its analyses are model-labelled. Check them, the least confident first."
    yield (
        "- It holds every distinct training word with its analysis, the unanalysed words, and the "
        "words of the translations, but no sentences. Share it only as you would share those."
    )
    yield from (
        "",
        "Made with " + ", ".join(f"{k} {v}" for k, v in scores["versions"].items()) + ".",
    )


def save(settings: Record, trained: Path, scores: Path, product: Path) -> None:
    product.mkdir(parents=True)
    run = record.read(scores)
    if run.get("skipped"):
        record.write({"format": folder.FORMAT, "skipped": run["skipped"]}, product / "model.json")
        lines.write([f"No model could be trained. {run['skipped']}"], product / "README.md")
        return
    corpora = {Path(path).stem: store.load(Path(path)) for path in settings["corpora"]}
    texts = [t for key in ("igt", "grammar") for t in corpora.get(key, ()) if _may_learn(t)]
    material = engine.material(texts, corpora.get("lexicon", []), additions.words(settings))
    model = training.retrained(folder.load(trained), material)
    about = {
        "name": settings["language"],
        "effort": run["row"][3],
        "words": sum(word.segmented for s in material.sentences for word in s.words),
        "language": next((text.language for text in texts if text.language), ""),
        "gloss_language": next((text.gloss_language for text in texts if text.gloss_language), ""),
        "tokenizer": learned_tokenizer(corpora).to_json(),
    }
    folder.save(model, product, about)
    lines.write(_card(about, model.task, run), product / "README.md")
