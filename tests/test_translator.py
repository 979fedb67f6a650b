import json
from collections import Counter

import numpy as np
import pytest
import sentencepiece
import yaml
from ctranslate2.specs import TransformerSpec

from corpus import lines
from models import translator
from models.translation import neural, text, units
from morphloom import WORKFLOW
from tests.parallel_toys import RARE_NOUNS, accuracy, sentences, trained, translated

QUICK, FULL = (
    yaml.safe_load((WORKFLOW / f"recipes/{name}.yaml").read_bytes())["options"]
    for name in ("translator-quick", "translator")
)
DATA = {"train": sentences(200), "dev": sentences(30, 2)}
UNSEEN = sentences(40, 3)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return trained(translator, tmp_path_factory.mktemp("translator"), FULL, **DATA)


def notes(model):
    return " ".join(json.loads((model / "notes.json").read_bytes()))


def test_it_learns(model):
    assert accuracy(translator, model, UNSEEN) > 0.9


def test_it_learns_the_other_way(tmp_path):
    data = {part: [pair[::-1] for pair in pairs] for part, pairs in DATA.items()}
    model = trained(translator, tmp_path, QUICK, **data)
    assert accuracy(translator, model, [pair[::-1] for pair in UNSEEN]) > 0.9


def test_it_writes_a_script_without_case_in_its_own_punctuation(tmp_path):
    signs = {code: 0x4E00 + code for code in range(ord("a"), ord("z") + 1)}
    signs |= str.maketrans({".": " 。", "?": " ？"})
    train, dev, unseen = (
        [(source, target.lower().translate(signs)) for source, target in pairs]
        for pairs in (*DATA.values(), UNSEEN)
    )
    model = trained(translator, tmp_path, QUICK, train=train, dev=dev)
    assert accuracy(translator, model, unseen) > 0.9


def test_names_and_numbers_are_copied(model):
    source, _ = UNSEEN[0]
    (output,) = translated(translator, model, [source.replace("El ", "El McAdam 1,5 ")])
    assert {"McAdam", "1,5"} <= set(output.split())


def test_every_line_gets_an_answer(model):
    long = " ".join(source for source, _ in sentences(80))
    sources = ["?", "el", "« »", "▁ İ 🙂", "x" * 300, "\u0301", "\u200b", long]
    assert all(translated(translator, model, sources))


def test_a_run_repeats_and_no_answer_depends_on_another(model, tmp_path):
    again = trained(translator, tmp_path, FULL, **DATA)
    files = [path.relative_to(model) for path in model.rglob("*.*")]
    assert {path.suffix for path in files} == {".json", ".npz", ".model"}
    assert all((model / path).read_bytes() == (again / path).read_bytes() for path in files)
    sources = [source for source, _ in UNSEEN + sentences(10, 4, RARE_NOUNS)]
    assert (
        translated(translator, model, sources) == translated(translator, again, sources[::-1])[::-1]
    )


@pytest.mark.parametrize("dev", [[], sentences(2, 2)])
def test_twenty_pairs_are_enough(tmp_path, dev):
    model = trained(translator, tmp_path, FULL, train=sentences(20), dev=dev)
    assert accuracy(translator, model, sentences(20)) > 0.7


def test_extra_data_is_used_only_where_dev_gains(tmp_path):
    (tmp_path / "data").mkdir()
    lines.write(["zzz"], tmp_path / "data/unlabelled.tgt")
    data = DATA | {"dev": sentences(30, 2, RARE_NOUNS), "bible": sentences(150, 5, RARE_NOUNS)}
    model = trained(translator, tmp_path, QUICK, **data)
    assert "The Bible is used" in notes(model)
    assert "The untranslated text is not used" in notes(model)
    assert accuracy(translator, model, sentences(40, 6, RARE_NOUNS)) > 0.8


def test_a_dictionary_supplies_words(tmp_path):
    data = DATA | {"dev": sentences(30, 2, RARE_NOUNS), "lexicon": list(RARE_NOUNS.items())}
    model = trained(translator, tmp_path, QUICK, **data)
    assert "The dictionary is used" in notes(model)
    assert accuracy(translator, model, sentences(40, 6, RARE_NOUNS)) > 0.7


def untrained_transformer(folder, texts):
    """A CTranslate2 model with random weights."""
    pieces = units.learn("pieces-40", map(str.split, texts)).pieces
    processor = sentencepiece.SentencePieceProcessor(model_proto=pieces)
    vocabulary = processor.id_to_piece(list(range(len(processor))))
    spec, rng, width = TransformerSpec.from_config(1, 1), np.random.default_rng(1), 8

    def fill(linear, rows):
        linear.weight = rng.normal(size=(rows, width)).astype(np.float32)

    encoder, decoder = spec.encoder.layer[0], spec.decoder.layer[0]
    for linear in (spec.encoder.embeddings[0], spec.decoder.embeddings, spec.decoder.projection):
        fill(linear, len(vocabulary))
    blocks = [(part.self_attention, (3, 1)) for part in (encoder, decoder)]
    for block, sizes in (*blocks, (decoder.attention, (1, 2, 1))):
        for linear, size in zip(block.linear, sizes, strict=True):
            fill(linear, size * width)
    for part in (encoder, decoder):
        fill(part.ffn.linear_0, width)
        fill(part.ffn.linear_1, width)
    normed = (encoder.self_attention, encoder.ffn, decoder.self_attention, decoder.attention)
    for part in (*normed, decoder.ffn, spec.encoder, spec.decoder):
        part.layer_norm.gamma, part.layer_norm.beta = np.float32([[1] * width, [0] * width])
    spec.register_source_vocabulary(vocabulary)
    spec.register_target_vocabulary(vocabulary)
    spec.validate()
    spec.optimize()
    folder.mkdir(parents=True)
    spec.save(str(folder))
    (folder / "spm.model").write_bytes(pieces)


def test_a_neural_model_that_has_learned_nothing_is_left_out(tmp_path):
    untrained_transformer(tmp_path / "data/neural", [" ".join(pair) for pair in DATA["train"]])
    assert neural.Neural(tmp_path / "data/neural").proposals(text.framed(UNSEEN[0][0]))
    model = trained(translator, tmp_path, QUICK, **DATA)
    assert "The neural model is not used" in notes(model)
    assert not (model / "neural").exists()


def test_a_neural_model_that_knows_more_is_kept_and_followed(tmp_path, monkeypatch):
    dev, unseen = sentences(60, 2, RARE_NOUNS), sentences(20, 3, RARE_NOUNS)
    known = {
        source: text.spaced(text.framed(target.lower()).words) for source, target in dev + unseen
    }

    class Knowing:
        def __init__(self, folder):
            assert (folder / "spm.model").exists()

        def proposals(self, source):
            return Counter([((0, len(source.words), known[text.joined(source.tokens)]),)])

    monkeypatch.setattr(translator, "Neural", Knowing)
    (tmp_path / "data/neural").mkdir(parents=True)
    (tmp_path / "data/neural/spm.model").touch()
    model = trained(translator, tmp_path, QUICK, **DATA | {"dev": dev})
    assert "The neural model is used" in notes(model)
    assert accuracy(translator, model, unseen) > 0.9
