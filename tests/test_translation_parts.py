import math
import random
from collections import Counter

import numpy as np
import pytest
import sacrebleu

from models.translation import language_model, overlap, respelling, search, style, text, varieties
from models.translation.alignment import align
from models.translation.cleaning import clean
from models.translation.grid import numbered
from tests.parallel_toys import sentences


def spelt(count, letters, seed=1):
    rng = random.Random(seed)
    return ["".join(rng.choices(letters, k=rng.randint(4, 7))) for _ in range(count)]


def test_alignment_finds_words_that_changed_places():
    pairs = [tuple(text.framed(side.lower()).words for side in pair) for pair in sentences(200)]
    wanted = {(1, 0), (2, 1), (3, 3), (4, 2)}
    found = align(pairs)
    assert sum(wanted <= set(links) for links in found) > 190
    assert sum(map(len, found)) < 5.1 * len(pairs)
    assert found == align(pairs)


def test_alignment_leaves_a_pair_with_an_empty_side_unlinked():
    assert align([([], ["b"]), (["a"], ["a"]), (["c"], [])]) == [[], [(0, 0)], []]
    assert align([]) == []


@pytest.mark.parametrize("order", [1, 2, 5])
def test_the_language_model_sums_to_one_in_every_context(order):
    side = numbered([target.split() for _, target in sentences(50)], [""])
    model = language_model.estimate(side, order)
    for state in range(0, len(model.token), 7):
        tokens = np.arange(len(side.names), dtype=np.int32)[:, None]
        total = sum(math.exp(search.advance(model, state, token)[0]) for token in tokens)
        assert total == pytest.approx(1, abs=1e-4)


def test_a_longer_context_predicts_what_a_shorter_cannot():
    side = numbered([list("axxxb"), list("cxxxd")] * 20, [""])
    short, long = (
        search.advance(language_model.estimate(side, order), 1, side.tokens[:5])[0]
        for order in (4, 5)
    )
    assert long > short + 0.5


def test_the_tuning_metrics_are_those_of_sacrebleu():
    references = [text.spaced(text.words(target)) for _, target in sentences(300)]
    outputs = [
        text.spaced(line.split()[n % 3 :] + ["an"] * (n % 2)) for n, line in enumerate(references)
    ]
    totals = overlap.summed(references, outputs)
    assert overlap.chrf(totals) == pytest.approx(
        sacrebleu.corpus_chrf(outputs, [references]).score, abs=0.05
    )
    assert overlap.bleu(totals) == pytest.approx(
        sacrebleu.corpus_bleu(outputs, [references], force=True).score, abs=0.2
    )


@pytest.mark.parametrize(
    "line", ['¿Dijo "sí" (a las 6:30), o no?', "Ie' m+k+ ko’ã ñe-ẽ, 1,5%.", "你 好 ， 世界 。"]
)
def test_words_join_into_the_line_that_they_came_from(line):
    assert text.joined(text.framed(line).tokens) == line


def test_stray_marks_are_dropped_and_names_keep_their_capitals():
    source = text.framed("Y vino Ana María.")
    written = style.Style({}, {}).written(source, ' , y " ana , , maríape y ) ,')
    assert written == "Y Ana, Maríape y."


def test_cleaning_counts_each_fault():
    faulty = [
        ("uno", " "),
        ("...", "..."),
        ("a " * 200, "b " * 200),
        ("Donate to us now", "Donate to us now!"),
        ("sí", "kana " * 30),
        sentences(1)[0],
    ]
    sound = [*dict.fromkeys(sentences(30)), ("Ana", "Ana"), ("y", "ipaniriwa")]
    kept, counts = clean(sound + faulty)
    assert kept == sound
    assert list(counts.values()) == [1] * len(faulty)
    assert clean([]) == ([], {})


def test_cleaning_follows_the_usual_ratio_of_lengths():
    pairs = [
        (f"{source} " * 4 + str(n), "你好 世界 " * 3) for n, (source, _) in enumerate(sentences(30))
    ]
    assert clean(pairs) == (pairs, {})


def test_respelling_finds_another_orthography_and_nothing_else():
    own = spelt(600, "kwtmn+aei")
    other = [word.replace("k", "qu").replace("+", "ü") for word in own]
    changes = respelling.learn(other, own, 8)
    assert sorted(changes) == [("qu", "k"), ("ü", "+")]
    assert respelling.respelt(other, changes) == own
    assert respelling.learn(spelt(600, "lrsptaou", 2), own, 8) == []


def test_varieties_keep_two_orthographies_apart():
    lines = [spelt(8, "kwsai" if n % 2 else "chzai", n) for n in range(200)]
    chosen = varieties.memberships(lines, 1).argmax(1)
    assert not Counter(chosen[::2]) & Counter(chosen[1::2])
