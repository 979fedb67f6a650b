import pytest

from benchmarks.ibm2 import difference, generated, theirs
from models import ibm2
from tests.parallel_toys import NOUNS, sentences, trained, translated


@pytest.mark.parametrize("iterations", [1, 3])
def test_the_tables_are_those_of_nltk(iterations):
    pairs = [(source, target[1:]) for source, target in generated(30)]
    assert difference(ibm2.estimate(pairs, iterations), theirs(pairs, iterations)) < 1e-9


def test_it_translates_word_by_word_and_copies_what_it_has_not_seen(tmp_path):
    pairs = [(source.lower(), target.lower()) for source, target in sentences(200)]
    model = trained(ibm2, tmp_path, {}, train=pairs)
    (first, one), (second, other), *_ = NOUNS.items()
    assert translated(ibm2, model, [f"{first}, {second} & Ana"]) == [f"{one}, {other} & Ana"]
