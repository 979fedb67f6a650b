import pytest

from corpus.errors import InputError
from models import phrase
from models.engine import Decoding
from tests.parallel_toys import NOUNS, accuracy, sentences, trained, translated

DATA = {"train": sentences(200), "dev": sentences(30, 2)}
UNSEEN = sentences(40, 3)


@pytest.mark.parametrize(
    "options",
    [{}, {"metric": "chrf", "order": 2}, {"units": {"source": "stems-5", "target": "pieces-60"}}],
)
def test_it_learns_words_their_order_and_punctuation(tmp_path, options):
    assert accuracy(phrase, trained(phrase, tmp_path, options, **DATA), UNSEEN) > 0.8


def test_reordering_reaches_pairs_of_words_that_training_lacks(tmp_path):
    data = DATA | {"train": sentences(50)}
    fixed, free = (
        accuracy(phrase, trained(phrase, tmp_path / str(n), {"window": n}, **data), UNSEEN)
        for n in (0, 4)
    )
    assert free > fixed + 0.1


def test_a_factored_token_falls_back_on_its_stem(tmp_path):
    pairs = [(f"{word}s|{word} .", f"{own.upper()} +PL .") for word, own in NOUNS.items()]
    pairs += [(f"{word}|{word} .", f"{own.upper()} .") for word, own in NOUNS.items()] * 3
    model = trained(phrase, tmp_path, {"units": "given"}, train=pairs, dev=pairs)
    word, own = next(iter(NOUNS.items()))
    outputs = translated(phrase, model, [f"{word}s|{word} .", f"{word}ta|{word} .", "|"])
    assert outputs == [f"{own.upper()} +PL .", f"{own.upper()} .", "|"]


def test_answers_are_distinct_and_best_first(tmp_path):
    model = trained(phrase, tmp_path, {}, **DATA)
    for answers in phrase.decode(Decoding(model), [source for source, _ in UNSEEN]):
        scores, texts = zip(*answers, strict=True)
        assert list(scores) == sorted(scores, reverse=True) and scores[0] <= 0
        assert len(set(texts)) == len(texts)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"units": "letters"}, "no kind of units"),
        ({"units": "stems-4"}, "for the source only"),
        ({"metric": "ter"}, "bleu or chrf"),
    ],
)
def test_a_wrong_option_is_explained(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        trained(phrase, tmp_path, options, **DATA)
