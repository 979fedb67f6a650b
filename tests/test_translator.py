import json

import pytest
import yaml

from corpus import lines
from models import translator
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
