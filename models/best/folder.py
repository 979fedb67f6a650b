"""A model as a folder of plain data: JSON, arrays, a CRF and ONNX graphs. No pickle, so no code."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from corpus import record, store
from corpus.model import Sentence, Text, Word
from corpus.record import Record
from models import manifest
from models.best import glosser, segmenter
from models.best.candidates import Proposer
from models.best.context import Context
from models.best.glosser import Glosser
from models.best.inflection import inflector
from models.best.inflection.inflector import Inflector
from models.best.inflection.linear import Linear
from models.best.inflection.transducers import Transducers
from models.best.model import Model
from models.best.neural import Letters, Networks, Passages
from models.best.ranker import Ranker, Weights
from models.best.segmenter import Segmenter
from models.best.translations import Dictionary
from models.best.units import Unit

_NETWORKS = {"letters": Letters, "passages": Passages, "transducers": Transducers}


def _save_segmenter(known: segmenter.Known, folder: Path) -> None:
    (folder / "cutter.crfsuite").write_bytes(known.cutter)
    record.write(vars(known) | {"cutter": None}, folder / "segmenter.json")


def _load_segmenter(folder: Path) -> Segmenter:
    saved = record.read(folder / "segmenter.json")
    saved["cutter"] = (folder / "cutter.crfsuite").read_bytes()
    saved["analyses"] = [
        (tuple(Unit(written, tuple(morphs)) for written, morphs in analysis), count)
        for analysis, count in saved["analyses"]
    ]
    return Segmenter(segmenter.Known(**saved))


def _save_glosser(known: glosser.Known, folder: Path) -> None:
    words = Sentence("words", tuple(known.words))
    listed = Sentence("listed", tuple(Word(morph.form, (morph,)) for morph in known.listed))
    store.save([Text("known", (words, listed))], folder / "words.jsonl")
    saved = {"counts": list(known.words.values()), "phrases": known.phrases}
    record.write(saved | {"dictionary": asdict(known.dictionary)}, folder / "glosser.json")


def _load_glosser(folder: Path) -> glosser.Known:
    saved = record.read(folder / "glosser.json")
    words, listed = store.load(folder / "words.jsonl")[0].sentences
    return glosser.Known(
        dict(zip(words.words, saved["counts"], strict=True)),
        [word.morphs[0] for word in listed.words],
        saved["phrases"],
        Dictionary(**saved["dictionary"]),
    )


def _save_inflector(known: inflector.Known, folder: Path) -> Weights:
    attested = Sentence("attested", tuple(map(Word, known.attested)))
    listed = Text("known", (Sentence("forms", tuple(known.words)), attested))
    store.save([listed], folder / "words.jsonl")
    return {str(n): model.weights.astype(np.float16) for n, model in enumerate(known.linear)}


def _load_inflector(folder: Path, weights: Weights) -> inflector.Known:
    forms, attested = store.load(folder / "words.jsonl")[0].sentences
    linear = list(map(Linear, weights.values()))
    return inflector.Known(forms.words, [word.form for word in attested.words], linear)


def save(model: Model, folder: Path, about: Record | None = None) -> None:
    weights: dict[str, Weights] = {
        "ranker": model.ranker.weights,
        "coverage": model.coverage.weights,
        "second": {"blend": model.blend, "calibration": model.calibration},
    }
    proposer: Any = model.proposer
    if isinstance(proposer, Glosser):
        _save_glosser(proposer.known, folder)
        weights["cutting"], proposer = proposer.cutting.weights, proposer.segmenter
    if isinstance(proposer, Inflector):
        weights["linear"] = _save_inflector(proposer.known, folder)
    else:
        _save_segmenter(proposer.known, folder)
    scorers: Record = {}
    for name, scorer in model.scorers.items():
        if isinstance(scorer, Context):
            scorers[name], weights[name] = {}, {"weights": scorer.weights.astype(np.float16)}
        elif isinstance(scorer, Networks):
            scorers[name] = {"vocabulary": scorer.vocabulary, "graphs": len(scorer.graphs)}
            for number, graph in enumerate(scorer.graphs):
                (folder / f"{name}.{number}.onnx").write_bytes(graph)
    arrays: Any = {f"{part}.{n}": a for part, own in weights.items() for n, a in own.items()}
    np.savez_compressed(folder / "weights.npz", **arrays)
    record.write(scorers, folder / "scorers.json")
    manifest.seal(folder, model.task, about or {})


def load(folder: Path) -> Model:
    task = manifest.describe(folder)["task"]
    weights: dict[str, Weights] = {}
    with np.load(folder / "weights.npz", allow_pickle=False) as arrays:
        for key in arrays:
            part, name = key.split(".")
            weights.setdefault(part, {})[name] = arrays[key].astype(np.float32)
    scorers: dict[str, Any] = {}
    for name, saved in record.read(folder / "scorers.json").items():
        if name in _NETWORKS:
            graphs = [(folder / f"{name}.{n}.onnx").read_bytes() for n in range(saved["graphs"])]
            scorers[name] = _NETWORKS[name](saved["vocabulary"], graphs)
        else:
            scorers[name] = Context(**weights[name])
    proposer: Proposer
    if task == "inflection":
        proposer = Inflector(_load_inflector(folder, weights["linear"]), scorers.get("transducers"))
    elif task == "glossing":
        cutter = _load_segmenter(folder)
        proposer = Glosser(_load_glosser(folder), cutter, Ranker(weights["cutting"]))
    else:
        proposer = _load_segmenter(folder)
    ranker, coverage = Ranker(weights["ranker"]), Ranker(weights["coverage"])
    return Model(task, proposer, ranker, coverage, scorers, **weights["second"])
