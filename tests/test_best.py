"""`best`, trained on the sample and on tiny made-up corpora."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus import leipzig
from corpus.model import Morph, Sentence, Text, Word
from models.best import engine, folder, jackknife, segmenter, training, units
from models.best.agreement import Agreement
from models.best.candidates import open_words
from models.best.ngrams import Ngrams
from models.best.ranker import CAUTIOUS, SUPPLE, Ranker, fit_weights
from models.best.vowels import find
from tests import sample_models
from tests.sample_models import OPTIONS, sentence


@pytest.fixture(scope="module")
def held_out():
    return [s for text in sample_models.texts()[-2:] for s in text.sentences]


def analysed(model, sentences, **shown):
    found = model.analyse([training.hidden(s, **shown) for s in sentences], 6)
    return list(zip((w for s in sentences for w in open_words(s)), found, strict=True))


def trained(task, sentences):
    texts = [Text("made up", tuple(sentences))]
    return training.train(task, texts, [], engine.material(texts, [], []), OPTIONS, 1)


@given(
    st.text("abc", min_size=1, max_size=8),
    st.lists(st.text("abd", max_size=3), min_size=1, max_size=4),
)
def test_an_alignment_keeps_the_word_and_its_morphs(word, morphs):
    (analysis,) = units.align([(word, tuple(morphs))])
    assert (units.word_of(analysis), units.morphs_of(analysis)) == (word, tuple(morphs))
    assert all(units.changed(u.written, units.change_of(u)) == u for u in analysis)


@given(st.lists(st.text("abc", max_size=5), min_size=1), st.text("abc", max_size=4))
def test_ngram_probabilities_add_up_to_one(words, start):
    model, known = Ngrams(words, 3), {*"".join(words), "new"}
    following = [model.log_probabilities([*start, letter])[-2] for letter in known]
    assert sum(map(math.exp, [*following, model.log_probabilities(start)[-1]])) == pytest.approx(1)


@pytest.mark.parametrize("schedule", [CAUTIOUS, SUPPLE])
def test_the_ranker_learns_what_no_linear_score_can(schedule):
    rows = np.random.default_rng(0).normal(size=(4000, 3, 2)).astype(np.float32)
    right = [own == own.max() for own in rows[..., 0] * np.sign(rows[..., 1])]
    ranker = Ranker.fit(list(zip(rows[:3500], right, strict=False)), 1, schedule=schedule)
    picked = map(np.argmax, ranker.log_probabilities(list(rows[3500:])))
    assert np.mean([own[n] for n, own in zip(picked, right[3500:], strict=True)]) > 0.7


def test_averaged_rankers_score_as_the_mean_of_their_scores():
    rows = np.random.default_rng(0).normal(size=(300, 3, 2)).astype(np.float32)
    examples = [(own, own.prod(1) == own.prod(1).max()) for own in rows]
    rankers = [Ranker.fit(examples, seed, schedule=SUPPLE) for seed in (1, 2)]
    one, other, mean = (
        np.diff(r.log_probabilities(list(rows))) for r in (*rankers, Ranker.mean(rankers))
    )
    assert not np.allclose(one, other, atol=0.01)
    assert np.allclose(mean, (one + other) / 2, atol=1e-4)


@pytest.mark.parametrize(("vowels", "consonants"), [("aiu", "ptkmns"), ("аеыо", "бдгжлнрш")])
def test_vowels_are_found_in_any_script(vowels, consonants):
    chance = random.Random(0)
    words = [
        "".join(chance.choice(vowels if kind == "V" else consonants) for kind in shape)
        for shape in ("CVCV", "CVCCV", "VCVC", "CVVC") * 50
    ]
    assert set(find(words)) == set(vowels)


def test_weights_leave_their_prior_only_for_evidence():
    example = (np.array([[0, 1], [1, 0]], dtype=np.float32), [True, False])
    few, many = (fit_weights([example] * n, [1, 0], 20) for n in (1, 500))
    assert few == pytest.approx([1, 0], abs=0.1)
    assert many[1] > many[0]


def test_each_sentence_is_held_out_of_one_fold():
    texts = sample_models.texts()
    folds, every = list(jackknife.folds(texts, 10**6)), [s for t in texts for s in t.sentences]
    assert sorted(id(s) for _, own in folds for s in own) == sorted(map(id, every))
    assert all(len(rest) + len(own) == len(every) for rest, own in folds)
    assert len(list(jackknife.folds(texts, 100))) < len(folds)


def test_it_segments_new_words_into_morphs_that_spell_them(held_out):
    model = sample_models.model("segmentation")
    pairs = analysed(model, held_out)
    new = [(g, f[0]) for g, f in pairs if g.form.lower() not in model.proposer.words]
    assert len(new) > 20
    assert (
        np.mean(
            [leipzig.forms(g.morphs).lower() == leipzig.forms(p.morphs).lower() for g, p in new]
        )
        > 0.85
    )
    assert all(
        "".join(m.form for m in p.morphs).lower() == g.form.lower() for g, f in pairs for p in f
    )


def test_a_glosser_weighs_fewer_divisions_and_still_has_the_right_one(held_out):
    narrow = sample_models.model("glossing").proposer.segmenter
    wide = sample_models.model("segmentation").proposer
    examples = {segmenter.example(word) for s in held_out for word in open_words(s)}
    few, many = ([one.choices(word).analyses for word, _ in examples] for one in (narrow, wide))
    assert sum(map(len, few)) < 0.7 * sum(map(len, many))
    pairs = zip(examples, few, strict=True)
    assert np.mean([morphs in map(units.morphs_of, own) for (_, morphs), own in pairs]) > 0.95


def test_an_affix_counts_for_the_gloss_that_its_far_partner_goes_with():
    def word(prefix, ending):
        return (("na", prefix), ("tal", "go"), ending), (prefix, "stem", ending[1])

    noun, plural = ("ke", "NMLZ"), ("mu", "PL")
    agreement = Agreement([word("NMLZ1", noun), word("3", plural)] * 5)
    (fitting, usual), (clashing, odd) = word("3", plural), word("NMLZ1", plural)
    chances = [0.5, 1, 1]
    assert agreement.of_glosses(fitting, chances) > 0 > agreement.of_glosses(clashing, chances)
    assert agreement.of_classes(frozenset(usual))[0] > 0 > agreement.of_classes(frozenset(odd))[0]


def test_it_restores_underlying_forms_of_new_stems():
    draw = random.Random(1)
    stems = sorted(
        {
            "".join(
                draw.choices("ptk")
                + draw.choices("aiu")
                + draw.choices("lmn")
                + draw.choices("aiu")
            )
            for _ in range(60)
        }
    )
    lines = [
        f"{stem}{end} {stem}{whole}"
        for stem in stems
        for end, whole in (("d", "d"), ("tsa", "d-sa"))
    ]
    words = [
        Word(w, tuple(Morph(m, boundary=b) for b, m in leipzig.split(cut)))
        for w, cut in map(str.split, lines)
    ]
    model = trained("segmentation", [Sentence(str(n), (word,)) for n, word in enumerate(words)])
    ((best,),) = model.analyse([Sentence("", (Word("mikutsa"),))])
    assert leipzig.forms(best.morphs) == "mikud-sa"


@pytest.mark.parametrize("shown", [{}, {"translation": False}, {"morphs": True}])
def test_it_glosses_held_out_texts(held_out, shown):
    pairs = analysed(sample_models.model("glossing"), held_out, **shown)
    right = [leipzig.glosses(g.morphs) == leipzig.glosses(found[0].morphs) for g, found in pairs]
    assert np.mean(right) > 0.9
    assert all(
        m.gloss and w.status == "predicted" for _, found in pairs for w in found for m in w.morphs
    )
    assert all(0 <= sum(word.confidence for word in found) < 1.3 for _, found in pairs)


def test_given_morphs_are_kept():
    word = Word("evler", (Morph("e"), Morph("vler", boundary="=")))
    (found,) = sample_models.model("glossing").analyse([Sentence("", (word,))], 6)
    assert {leipzig.forms(one.morphs) for one in found} == {"e=vler"}


def test_an_unknown_stem_is_marked_or_taken_from_the_translation():
    model, words = sample_models.model("glossing"), (Word("zürafalar"),)
    ((alone,),) = model.analyse([Sentence("", words)])
    stem = alone.morphs[0]
    assert (stem.gloss, alone.confidence) == ("?", 0) or "gloss from" in dict(stem.others)
    assert alone.confidence < 0.5
    ((helped,),) = model.analyse([Sentence("", words, translations=(("en", "the giraffe"),))])
    assert leipzig.glosses(helped.morphs) == "giraffe-PL"
    assert dict(helped.morphs[0].others)["gloss from"] == "translation"


def test_neighbours_and_the_translation_tell_homonyms_apart():
    draw = random.Random(1)
    kinds = [
        ("ta bank|the river", "by river"),
        ("lo bank|the river", "at money"),
        ("mi sol|my sun", "my sun"),
        ("mi sol|my salt", "my salt"),
    ]
    made = [sentence(*draw.choice(kinds), n) for n in range(200)]
    made = [
        replace(s, words=(*s.words, Word(f"w{n}", (Morph(f"w{n}", "x"),))))
        for n, s in enumerate(made)
    ]
    pairs = analysed(trained("glossing", made), [sentence(*kind) for kind in kinds])
    assert [found[0].morphs[0].gloss for _, found in pairs] == " ".join(g for _, g in kinds).split()


def test_every_tier_is_filled_in_for_a_new_word():
    def word(stem, gloss, plural):
        root = Morph(stem, gloss, "", "root", stem.upper(), "n", "2")
        ending = Morph("s", "PL", "=", "enclitic", "z", "num")
        return Word(stem + "s" * plural, (root, ending)[: 1 + plural], gloss, "noun")

    stems = [a + b + c for a in "ptk" for b in "aiu" for c in "lmn"]
    words = [
        word(s, f"g{s}", plural) for s in stems for plural in (0, 1) if (s, plural) != ("pal", 1)
    ]
    random.Random(1).shuffle(words)
    model = trained("glossing", [Sentence(str(n), (w,)) for n, w in enumerate(words)])
    ((best,),) = model.analyse([Sentence("", (Word("pals"),))])
    assert (best.morphs, best.pos) == (word("pal", "gpal", 1).morphs, "noun")
    assert "gpal" in best.gloss


def test_a_lexicon_supplies_stems():
    entry = Word("zürafa", (Morph("zürafa", "giraffe"),))
    material = engine.material(sample_models.texts(), [Text("", (Sentence("1", (entry,)),))], [])
    model = training.retrained(sample_models.model("glossing"), material)
    ((best,),) = model.analyse([Sentence("", (Word("zürafalar"),))])
    assert leipzig.glosses(best.morphs) == "giraffe-PL"


@pytest.mark.parametrize("task", ["segmentation", "glossing"])
def test_one_word_is_enough_to_train_on_and_any_token_gets_an_answer(task):
    model = trained(task, [sentence("a|", "x")])
    odd = tuple(map(Word, ["a", "?", "12", "𝔘\u0301", "a b", "x" * 100, "x" * 101]))
    assert [len(found) for found in model.analyse([Sentence("", odd), Sentence("", ())])] == [1] * 6


@pytest.mark.parametrize("task", ["segmentation", "glossing"])
def test_a_saved_model_gives_the_same_answers(task, held_out, tmp_path):
    model = sample_models.model(task)
    folder.save(model, tmp_path)
    assert analysed(folder.load(tmp_path), held_out) == analysed(model, held_out)
