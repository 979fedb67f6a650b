"""Paradigms drawn from interlinear text."""

from dataclasses import replace

from corpus import paradigms, tasks
from corpus.model import Morph, Word, sentences
from corpus.tasks import inflection
from eval.tables import write_tsv
from preprocess import formats, items, split
from preprocess.source import Source
from tests import sample_models
from tests.test_split import settings


def word(morphs, glosses, **tiers):
    pairs = zip(morphs.split("-"), glosses.split("-"), strict=True)
    return Word(morphs.replace("-", ""), tuple(Morph(*pair) for pair in pairs), **tiers)


def triples(words):
    return {(w.lemma, w.form, w.features) for w in paradigms.drawn(words)}


def test_forms_are_grouped_by_their_roots_gloss_under_the_barest():
    words = [word("ev-ler-de", "house-PL-LOC"), word("Ev", "house"), word("git-ti", "go-PST")]
    words += [word("went", "go.PST.3SG"), word("o", "3SG"), Word("unanalysed")]
    assert triples(words) == {
        ("ev", "evlerde", "PL;LOC"),
        ("gitti", "gitti", "PST"),
        ("gitti", "went", "PST;3SG"),
    }


def test_morph_types_decide_where_affixes_are_glossed_in_small_letters():
    morphs = (Morph("mi", "nfut", kind="prefix"), Morph("kil", "know", "-", "root"))
    assert triples([Word("mikil", morphs), word("kil", "know")]) == {("kil", "mikil", "nfut")}


def test_a_form_that_was_only_ever_reviewed_stays_so():
    checked = word("ev-de", "house-LOC", status="reviewed")
    assert [w.status for w in paradigms.drawn([checked])] == ["reviewed"]
    assert [w.status for w in paradigms.drawn([checked, replace(checked, status="")])] == [""]


def test_no_held_out_form_is_in_training_as_a_form_or_as_a_source():
    texts = items.for_task("inflection", {"igt": sample_models.texts()})
    division, _ = split.divide(texts, settings(task="inflection"), {})
    train, test = (list(tasks.items(inflection, division[part])) for part in ("train", "test"))
    every = [*train, *paradigms.from_other_forms(train)]
    assert len(every) > 2 * len(train) > 4 * len(test) > 100
    assert not {w.form for w in test} & {form for w in every for form in (w.form, w.lemma)}


def test_the_table_to_clean_reads_back_as_it_was_drawn(tmp_path):
    drawn = list(paradigms.drawn(w for s in sentences(sample_models.texts()) for w in s.words))
    write_tsv(paradigms.rows(drawn), tmp_path / "cleaned.tsv")
    texts = formats.read(Source(tmp_path / "cleaned.tsv", "paradigms"))
    assert list(tasks.items(inflection, texts)) == drawn


def test_only_a_first_feature_is_taken_for_the_part_of_speech():
    def untagged(features, pos=""):
        return inflection.source(
            inflection.untagged(Word("", pos=pos, lemma="a", features=features))
        )

    assert untagged("V.PTCP;PST") == "a <PST>"
    assert untagged("ASS;PRO") == "a <ASS> <PRO>"
    assert untagged("N;PL", pos="noun") == "a <N> <PL>"
