"""Translation through the pipeline and the commands. The engines have tests of their own."""

import pytest
import sacrebleu
import yaml
from hypothesis import given
from hypothesis import strategies as st

from corpus import lines, record, store
from corpus.errors import InputError
from corpus.model import Sentence, Word, sentences
from corpus.tasks import translation
from eval import score
from morphloom.cli import main
from preprocess import subwords, suffixes
from tests import projects, sample_models, toys
from tests.test_pipeline import scores

PAIRS = [
    (s.translations[0][1], s.written.replace(" .", ".")) for s in sentences(sample_models.texts())
]


def parallel(pairs=PAIRS):
    return "source\ttarget\n" + "".join(f"{source}\t{target}\n" for source, target in pairs)


@given(st.lists(st.text("ab'+.,¿é<%", min_size=1, max_size=6), min_size=1, max_size=6))
def test_every_kind_of_units_gives_the_sentence_back(words):
    line = " ".join(words)
    for encode in (subwords.by_characters, subwords.by_words()):
        assert translation.written(encode(line)) == line


def test_a_vocabulary_too_large_for_the_corpus_is_capped(tmp_path):
    assert 100 < subwords.learn_pieces(PAIRS, 32_000, tmp_path) < 5000
    assert translation.written(subwords.by_pieces(tmp_path)("ﬁ köyde ẍ.")) == "ﬁ köyde ẍ."


def test_our_segmenter_cuts_a_new_word_at_its_morphs():
    encode = subwords.by_segmenter(sample_models.texts(), 1)
    assert encode("Evlerimizden, 12") == "▁Ev ler imiz den , ▁12"


@pytest.mark.parametrize(
    ("references", "outputs", "tokenizer"),
    [
        (
            ["Ev çok büyük ve eski.", "Kitabı dün okudum."],
            ["Ev çok büyük.", "Kitabı okudum."],
            "13a",
        ),
        (["我不经常上学。", "这本书很有意思。"], ["我 经常 上学 。", "这 本 书 有意思"], "zh"),
    ],
)
def test_the_scores_are_sacrebleus_own(references, outputs, tokenizer):
    gold = [Word(f"source {n}", gloss=line) for n, line in enumerate(references)]
    given = list(map(translation.restore, gold, outputs, strict=True))
    pairs = [(Sentence("", (g,)), Sentence("", (p,))) for g, p in zip(gold, given, strict=True)]
    found = {n: m["values"][0] for n, m in score.scored("translation", pairs)["metrics"].items()}
    written = [word.gloss for word in given]
    bleu = sacrebleu.corpus_bleu(written, [references], tokenize=tokenizer)
    assert found["bleu"] == pytest.approx(bleu.score)
    assert found["chrf"] == pytest.approx(sacrebleu.corpus_chrf(written, [references]).score)
    shuffled = sacrebleu.corpus_chrf(written[::-1], [references]).score
    assert found["chrf.shuffled"] == pytest.approx(shuffled)
    assert found["chrf.copied"] < 10
    assert found["length_ratio"] < 1


def test_chinese_is_split_into_words_and_joined_again():
    line = "我花10美元买的。"
    assert "美元" in translation.spaced(line).split()
    assert translation.written(translation.spaced(line)) == line


def prepared(labels=None, **system):
    annotated = {"segmented": [labels.with_name("igt.jsonl")], "suffix labels": [labels]}
    parts = {part: [(t, s) for s, t in PAIRS[:120]] for part in ("train", "dev", "test")}
    extra = annotated if labels.exists() else {"segmented": annotated["segmented"]}
    return suffixes.prepare({"task": "reverse-translation", "extra": extra}, system, parts, [])


def test_suffixes_are_kept_as_labels_say_whether_a_users_or_derived(tmp_path):
    store.save(sample_models.texts(), tmp_path / "igt.jsonl")
    labels, everything = tmp_path / "labels.csv", ["crf", "bilingual", "monolingual"]
    stems, _ = prepared(labels, suffixes="stems")
    derived, found = prepared(labels, suffixes="selected", evidence=everything)
    assert "model-labelled" in found["notes"][0]
    assert not any("+" in source for source, _ in stems["test"])
    assert any("+" in source for source, _ in derived["test"])

    labels.write_text("suffix,label\n-ler,Keep\nde,delete\n", "utf-8")
    own, found = prepared(labels, suffixes="selected", evidence=everything)
    tokens = {token for source, _ in own["test"] for token in source.split()}
    assert "+ler" in tokens
    assert "+de" not in tokens
    assert not found["notes"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "it has no labels"),
        ("Suffixes\nsuffix,label\nler,kep\nde,delete\n", "line 3: give a suffix"),
        ("ler,keep\nde,delete\n-ler,delete\n", 'line 3: "ler" has the other answer'),
    ],
)
def test_no_suffix_label_is_dropped_unreported(tmp_path, typed, said):
    store.save(sample_models.texts(), tmp_path / "igt.jsonl")
    (labels := tmp_path / "labels.csv").write_text(typed, "utf-8")
    with pytest.raises(InputError, match=said):
        prepared(labels, suffixes="selected", evidence=["crf"])


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    held = [*PAIRS[-40:], ("Nobody translated this.", "")]
    files = {
        "train.tsv": parallel([*PAIRS[:120], PAIRS[0], ("Left blank.", "")]),
        "more.tsv": parallel(PAIRS[120:]),
        "test.tsv": parallel(held),
        "mine.txt": "".join(f"{target}\n" for _, target in held),
    }
    config = """\
effort: quick
systems: best
languages:
  tr:
    parallel: {train: train.tsv, test: test.tsv}
    more_parallel: more.tsv
    outputs: {mine: mine.txt}
"""
    folder = projects.start(tmp_path_factory.mktemp("translation"), config, files)
    projects.run(folder)
    return folder


def test_both_directions_beat_their_controls_and_say_what_was_cleaned(project):
    for task in ("translation", "reverse-translation"):
        table = record.read(project / f"results/tables/tr.{task}.quick.json")
        cells = table["rows"][0]["cells"]
        assert cells["chrf"]["value"] > cells["chrf.shuffled"]["value"] + 20
        assert cells["chrf.shuffled"]["control"][1] < 0.01
        assert "1 where the same pair came earlier" in " ".join(table["notes"])
    assert scores(project, "chrf")["tr", "mine"] == 100


def test_extra_text_loses_what_test_asks(project):
    more = lines.read(project / "results/tr/runs/translation/best/quick/fixed/data/more.src")
    assert len(more) > 50
    assert not set(more) & {source for source, _ in PAIRS[-40:]}


def test_apply_translates_line_for_line(project, tmp_path):
    source, target = PAIRS[3]
    lines.write([source, "", " ".join([source] * 80)], tmp_path / "in.txt")
    model = project / "results/tr/models/translation"
    assert main(["apply", str(model), str(tmp_path / "in.txt"), str(tmp_path / "out.txt")]) == 0
    first, empty, long = lines.read(tmp_path / "out.txt")
    assert sacrebleu.sentence_chrf(first, [target]).score > 50
    assert (empty, long) == ("", " ".join([first] * 80))


def test_score_takes_plain_references(project, capsys):
    assert main(["score", str(project / "mine.txt"), str(project / "mine.txt")]) == 0
    assert "100.00" in capsys.readouterr().out


def test_opennmt_tf_learns_to_translate_in_an_environment_of_its_own(tmp_path, conda_prefix):
    small = {"like": "opennmt-tf", "vocabulary": 200, "updates": {"least": 400, "most": 400}}
    files = {
        "tr.tsv": parallel(),
        "systems/translation.yaml": yaml.safe_dump({"systems": {"small": small}}),
    }
    config = "tasks: translation\nlanguages:\n  tr: {parallel: tr.tsv, systems: small}\n"
    folder = projects.start(tmp_path, config, files)
    projects.run(folder, SNAKEMAKE_CONDA_PREFIX=str(conda_prefix))
    found, control = (scores(folder, metric)["tr", "small"] for metric in ("chrf", "chrf.shuffled"))
    assert found > control + 10


def test_a_shared_transformer_writes_the_language_that_its_tag_names(
    tmp_path, conda_prefix, toolkits_python
):
    options = toys.options("fairseq", 300, 300)
    recipe = {"engine": "fairseq", "options": options, "ctranslate2": True, "decode": {"beam": 1}}
    small = {"layers": 1, "heads": 4, "hidden_size": 128, "word_vec_size": 128}
    small |= {"transformer_ff": 256, "batch_size": 400, "learning_rate": 0.25}
    schedule = {"warmup_steps": "20%", "valid_steps": "50%"}
    opennmt = {"updates": {"least": 300, "most": 300}, "options": small | schedule}
    systems = {
        "member": {"like": "transformer"},
        "noam": {"like": "opennmt-noam", **opennmt, "vocabulary": 200},
        "transformer": {"recipe": "sentence-transformer-fast", "units": "bpe", "vocabulary": 200},
        "best": {"recipe": "translator-quick"},
    }
    files = {
        "tr.tsv": parallel(),
        "loud.tsv": parallel((source, target.upper()) for source, target in PAIRS),
        "recipes/sentence-transformer-fast.yaml": yaml.safe_dump(recipe),
        "systems/translation.yaml": yaml.safe_dump({"systems": systems}),
    }
    config = """\
tasks: translation
languages:
  tr: {parallel: tr.tsv, related: loud, systems: [one-to-many, best-neural, noam]}
  loud: {parallel: loud.tsv, tasks: []}
"""
    folder = projects.start(tmp_path, config, files)
    shared = "results/loud+tr/runs/translation/shared-chosen/standard/texts/dev.nbest"
    projects.run(folder, "all", shared, SNAKEMAKE_CONDA_PREFIX=str(conda_prefix))
    found, controls = scores(folder, "chrf"), scores(folder, "chrf.shuffled")
    assert all(found["tr", name] > controls["tr", name] + 10 for name in ("one-to-many", "noam"))
    loud = [row.split("\t")[2].isupper() for row in lines.read(folder / shared)]
    assert loud == [True] * (len(loud) // 2) + [False] * (len(loud) // 2)
    assert "The neural model is" in (folder / "results/report.html").read_text(encoding="utf-8")
