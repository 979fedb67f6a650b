"""Model folders of each released format, trained on the sample, still give the same answers.

When one of these fails, the code needs a migration: the stored files are never made again.
"""

import shutil
from pathlib import Path

import pytest

from corpus import leipzig, lines
from corpus.model import Sentence, Text, Word, sentences
from models import manifest
from postprocess.apply import Analyser
from postprocess.inflect import Filler
from postprocess.translate import translated

RELEASED = Path(__file__).with_name("released")
TEXT = Text(
    "new",
    (
        Sentence(
            "1",
            text="Çocuklar zürafaları gördü.",
            translations=(("en", "The children saw the giraffes."),),
        ),
        Sentence("2", text="Kalemlerimden evdeki okullara geliyorsun"),
    ),
)
WANTED = [("zürafa", "PL;DAT"), ("kalem", "LOC"), ("gel", "PST;1SG"), ("ev", "PL;ABL")]
ENGLISH = ["The child saw the book in the house.", "The women are going to the school."]


def analysing(folder):
    for task in ("segmentation", "glossing"):
        for sentence in sentences(Analyser(folder / task).chunks([TEXT])):
            for word in (word for word in sentence.words if not word.punctuation):
                yield leipzig.forms(word.morphs), leipzig.glosses(word.morphs), word.confidence


def generating(folder):
    asked = [Word("", lemma=lemma, features=features) for lemma, features in WANTED]
    for cell in Filler(folder / "inflection").fill(asked):
        yield cell.text, cell.confidence
    model = folder / "translation"
    yield from ((line, 0) for line in translated(model, manifest.describe(model), ENGLISH))


@pytest.mark.parametrize("archive", sorted(RELEASED.glob("*.zip")), ids=lambda path: path.stem)
def test_a_released_model_gives_its_stored_answers(archive, tmp_path):
    shutil.unpack_archive(archive, tmp_path)
    answers = {"analysing": analysing, "generating": generating}[archive.stem.split("-")[0]]
    stored = (line.split("\t") for line in lines.read(archive.with_suffix(".tsv")))
    expected = [(*texts, pytest.approx(float(n), abs=0.005)) for *texts, n in stored]
    assert list(answers(tmp_path)) == expected
