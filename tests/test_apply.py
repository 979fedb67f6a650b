"""Model folders, and new text through them."""

import csv
import json
import shutil
from dataclasses import replace

import pytest

from corpus import leipzig, lines
from corpus.model import Morph, Sentence, Text, Word
from morphloom import cli
from postprocess import formats as writers
from postprocess.annotate_next import Suggestions
from postprocess.apply import Analyser
from postprocess.given import unpredicted
from preprocess import formats
from preprocess.source import Source
from tests import browser, projects

CONFIG = """\
effort: quick
systems: [best]
languages:
  turkish:
    tasks: glossing
    apply: new/*.txt
    igt: [texts/%s]
"""
NEW = "Çocuk zürafaları gördü.\n\n</script> =1SG evde.\n"
MODEL = "results/turkish/models/glossing"


def words_in(path):
    return [w for t in formats.read(Source(path)) for s in t.sentences for w in s.words]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = projects.start(tmp_path_factory.mktemp("apply"), CONFIG % "", {"new/a story.txt": NEW})
    projects.run(folder)
    return folder


@pytest.fixture
def model(finished, tmp_path):
    """The model folder, moved away from its project."""
    return shutil.copytree(finished / MODEL, tmp_path / "a shared model")


def apply(model, given, output, *options):
    return cli.main(["apply", *map(str, (model, given, output, *options))])


def test_the_config_key_analyses_each_file_and_the_report_links_to_it(finished):
    words = {w.form: w for w in words_in(finished / "results/turkish/applied/a story.tsv")}
    assert leipzig.glosses(words["evde"].morphs) == "house-LOC"
    assert {w.status for w in words.values() if not w.punctuation} == {"predicted"}
    assert words["zürafaları"].confidence < 0.5 < words["evde"].confidence
    report = (finished / "results/report.html").read_text(encoding="utf-8")
    assert 'href="turkish/applied/a%20story.html"' in report
    assert "least confident quarter" in report


def test_the_command_gives_what_the_config_key_gives(finished, model, tmp_path):
    assert apply(model, finished / "new/a story.txt", tmp_path / "out.tsv") == 0
    assert words_in(tmp_path / "out.tsv") == words_in(
        finished / "results/turkish/applied/a story.tsv"
    )


def test_what_people_wrote_is_kept_and_only_gaps_are_filled(model, tmp_path):
    own = Word("evde", (Morph("evde", "at.home"),))
    partly = Word("evler", (Morph("ev", "dwelling"), Morph("ler", boundary="-")))
    stale = Word("evden", (Morph("evden", "wrong"),), status="predicted")
    given = Sentence("7a", (own, partly, stale), "", (("en", "houses"),), "A", 100, 2500)
    writers.write([Text("notes", (given,))], tmp_path / "in.tsv")
    apply(model, tmp_path / "in.tsv", tmp_path / "out.tsv")
    ((found,),) = (text.sentences for text in formats.read(Source(tmp_path / "out.tsv")))
    assert [(leipzig.glosses(w.morphs), w.status) for w in found.words] == [
        ("at.home", ""),
        ("dwelling-PL", "predicted"),
        ("house-ABL", "predicted"),
    ]
    assert replace(found, words=(), text="") == replace(given, words=())


@pytest.mark.parametrize("suffix", [".tsv", ".xlsx", ".flextext"])
def test_what_people_wrote_outlasts_a_second_run(model, tmp_path, suffix):
    stem = Morph("zürafa", "long.neck", kind="root", pos="n", others=(("note", "a loan"),))
    partly = Word("zürafalar", (stem, Morph("lar", boundary="-", kind="suffix")), lemma="zürafa")
    whole = Word("evden", gloss="from home", pos="adv")
    writers.write([Text("notes", (Sentence("1", (partly, whole)),))], tmp_path / "in.tsv")
    once, twice = tmp_path / f"once{suffix}", tmp_path / f"twice{suffix}"
    apply(model, tmp_path / "in.tsv", once)
    apply(model, once, twice)
    assert words_in(twice) == words_in(once)
    assert leipzig.glosses(words_in(twice)[0].morphs) == "long.neck-PL"
    assert list(map(unpredicted, words_in(twice))) == [partly, whole]


def test_a_word_has_up_to_five_distinct_alternatives(model):
    text = Text("new", (Sentence("1", text="zürafalarımızdan"),))
    ((sentence,),) = (chunk.sentences for chunk in Analyser(model).chunks([text]))
    (word,) = sentence.words
    assert 1 <= len(word.alternatives) <= 5
    assert len({one.morphs for one in (word, *word.alternatives)}) == 1 + len(word.alternatives)


def test_the_input_is_never_written_to(model, tmp_path, capsys):
    (tmp_path / "in.txt").write_text(NEW, encoding="utf-8")
    assert apply(model, tmp_path / "in.txt", tmp_path / "in.txt", "--force") == 1
    assert (
        apply(
            model, tmp_path / "in.txt", tmp_path / "o.tsv", "--force", "--next", tmp_path / "in.txt"
        )
        == 1
    )
    assert "never written to" in capsys.readouterr().err
    assert (tmp_path / "in.txt").read_text(encoding="utf-8") == NEW


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda m: (m / "model.json").write_text(json.dumps({"format": 99})), "a newer morphloom"),
        (lambda m: (m / "weights.npz").unlink(), "it has no weights.npz"),
        (lambda m: (m / "cutter.crfsuite").write_bytes(b"lCRF"), "has changed since training"),
        (lambda m: (m / "model.json").write_text("[]"), "not a morphloom model"),
        (shutil.rmtree, "not a whole model folder"),
    ],
)
def test_a_newer_or_broken_model_is_refused(finished, model, tmp_path, capsys, spoil, said):
    spoil(model)
    assert apply(model, finished / "new/a story.txt", tmp_path / "out.tsv") == 1
    assert said in capsys.readouterr().err
    assert not (tmp_path / "out.tsv").exists()


def test_suggestions_put_a_frequent_unknown_word_first_and_do_not_repeat_it(tmp_path):
    def sentence(number, form, confidence):
        word = Word(form, (Morph(form, "x"),), status="predicted", confidence=confidence)
        return Sentence(str(number), (word,))

    words = [("sure", 0.99)] * 9 + [("rare", 0.1)] + [("often", 0.2)] * 2
    suggestions = Suggestions()
    list(suggestions.noting([Text("t", tuple(sentence(n, *w) for n, w in enumerate(words)))]))
    suggestions.save(tmp_path / "next.tsv")
    rows = csv.DictReader(lines.read(tmp_path / "next.tsv"), delimiter="\t")
    assert [row["written"] for row in rows][:4] == ["often", "rare", "often", "sure"]


def test_a_correction_made_in_the_browser_is_learned(finished, tmp_path):
    project = shutil.copytree(finished, tmp_path / "project")
    with browser.browser() as profile:
        review = browser.Review(profile, project / "results/turkish/applied/a story.html")
        review.find("zürafaları")
        review.correct("zürafa-lar-ı", "giraffe-PL-ACC")
        review.reopen()
        review.export(project / "reviewed.tsv")
    (project / "config.yaml").write_text(CONFIG % ", reviewed.tsv")
    projects.run(project)

    def lines_of(folder, part):
        return lines.read(folder / f"results/turkish/splits/glossing/texts/{part}.tgt")

    assert all(lines_of(project, part) == lines_of(finished, part) for part in ("dev", "test"))
    assert len(lines_of(project, "train")) == len(lines_of(finished, "train")) + 1
    (tmp_path / "more.txt").write_text("zürafaları zürafada\n", encoding="utf-8")
    apply(project / MODEL, tmp_path / "more.txt", tmp_path / "more.tsv")
    glosses = [leipzig.glosses(word.morphs) for word in words_in(tmp_path / "more.tsv")]
    assert glosses == ["giraffe-PL-ACC", "giraffe-LOC"]
