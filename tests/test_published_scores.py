"""Our scorers, on published systems' outputs, give the published figures."""

import pytest
import yaml

from eval import outside, score
from preprocess import formats
from preprocess.source import Source
from tests import projects
from tests.test_pipeline import scores

HELSINKI = {"aym": 28.3, "bzd": 16.5, "cni": 25.8, "gn": 33.6, "hch": 30.4}
HELSINKI |= {"nah": 26.6, "oto": 14.7, "quy": 34.3, "shp": 32.9, "tar": 18.4}


def values(task, gold, predicted):
    pairs = outside.pair(predicted, task, formats.read(Source(gold)))
    return {k: round(v["values"][0], 2) for k, v in score.scored(task, pairs)["metrics"].items()}


def test_seneca(public):
    gold, outputs = public / "seneca/splits/dev.1.tgt", public / "published-outputs/seneca"
    # 980 of 1,139 words. The paper prints 86.03, which no count gives: it is a bootstrap's mean.
    assert values("segmentation", gold, outputs / "dev.1.naive")["word_accuracy"] == 86.04
    tuned = values("segmentation", gold, outputs / "dev.1.tuned")
    assert (tuned["word_accuracy"], tuned["liu_f1"]) == (91.92, 95.96)


@pytest.mark.parametrize(
    ("language", "track", "word", "morpheme"),
    [
        ("git", 1, 21.09, 11.72),
        ("lez", 1, 78.78, 62.10),
        ("ntu", 1, 81.04, 56.32),
        ("git", 2, 26.56, 50.22),
        ("lez", 2, 83.41, 87.61),
        ("ntu", 2, 87.92, 92.32),
    ],
)
def test_sigmorphon(public, language, track, word, morpheme):
    found = values(
        "glossing",
        public / f"sigmorphon2023/{language}.test.txt",
        public / f"published-outputs/sigmorphon2023/tu-cl.{language}.track{track}.txt",
    )
    assert found["sigmorphon_word_accuracy"] == word
    assert found["sigmorphon_morpheme_accuracy"] == morpheme


def test_helsinki_enters_the_tables_through_outputs_alone(public, tmp_path):
    def language(code):
        stem = f"{public}/americasnlp2021/{code}"
        parts = {"train": "dev", "test": "test"}
        return {
            "parallel": {
                part: {"source": f"{stem}/{name}.es", "target": f"{stem}/{name}.{code}"}
                for part, name in parts.items()
            },
            "outputs": {"helsinki": f"{public}/published-outputs/americasnlp2021/helsinki.{code}"},
        }

    # At this effort the one system that is named does not run, so nothing is trained.
    config = {"effort": "quick", "tasks": "translation", "systems": "one-to-one"}
    config["languages"] = {code: language(code) for code in HELSINKI}
    projects.run(projects.start(tmp_path, yaml.safe_dump(config)))
    found = {code: round(value, 1) for (code, _), value in scores(tmp_path, "chrf").items()}
    assert found == HELSINKI
