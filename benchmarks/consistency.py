"""How many planted slips the consistency report finds, and how its time grows.

`python -m benchmarks.consistency [FILE...]` adds files to the SIGMORPHON 2023 training sets.
"""

import random
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase

from corpus.model import Morph, Sentence, Text, Word
from eval.consistency import findings
from preprocess import formats, public
from preprocess.source import Source

SHARE = 0.02
SEEDS = (1, 2, 3)

type Planted = dict[tuple[str, str, int, str], str]
"""For each text, sentence, word's position and wrong gloss: "misspelling" or "synonym"."""


def _misspelt(gloss: str, chance: random.Random) -> str:
    n, letter = chance.randrange(len(gloss)), chance.choice(ascii_lowercase)
    letter = letter.upper() if gloss.isupper() else letter
    before, own, after = gloss[:n], gloss[n], gloss[n + 1 :]
    slips = [before + middle + after for middle in ("", letter, own + letter)]
    slips += [before + after[:1] + own + after[1:], gloss.swapcase()]
    return chance.choice([slip for slip in slips if slip not in ("", gloss)])


def spoilt(texts: Sequence[Text], seed: int) -> tuple[list[Text], Planted]:
    """Half of the slips are misspellings, and half synonyms.

    A gloss has one synonym throughout, as `be` for `COP`. It is drawn from the corpus's own lexical
    glosses, so that neither its spelling nor its novelty gives it away.
    """
    chance = random.Random(seed)
    words = [word for text in texts for s in text.sentences for word in s.words if word.segmented]
    glosses = [morph.gloss for word in words for morph in word.morphs if morph.gloss]
    lexical = sorted({gloss for gloss in glosses if gloss.islower()})
    synonyms = {
        gloss: next(other for other in chance.sample(lexical, 2) if other != gloss)
        for gloss in sorted(set(glosses))
    }
    chosen = chance.sample(range(len(glosses)), round(SHARE * len(glosses)))
    kinds = {token: ("misspelling", "synonym")[n % 2] for n, token in enumerate(chosen)}
    tokens = iter(range(len(glosses)))
    planted: Planted = {}

    def morph(old: Morph, *place: object) -> Morph:
        if not old.gloss or not (kind := kinds.get(next(tokens))):
            return old
        gloss = synonyms[old.gloss] if kind == "synonym" else _misspelt(old.gloss, chance)
        planted[(*place, gloss)] = kind
        return replace(old, gloss=gloss)

    def spoilt_words(text: Text, sentence: Sentence) -> Iterator[Word]:
        for position, word in enumerate(sentence.words, 1):
            own = (morph(m, text.id, sentence.id, position) for m in word.morphs)
            yield replace(word, morphs=tuple(own)) if word.segmented else word

    changed = [
        replace(
            t, sentences=tuple(replace(s, words=tuple(spoilt_words(t, s))) for s in t.sentences)
        )
        for t in texts
    ]
    return changed, planted


def found_shares(texts: Sequence[Text], planted: Planted) -> dict[str, float]:
    """The top list is cut off after as many places, not findings, as there are slips."""
    listed = [(p.text, p.sentence, p.position, f.odd) for f in findings(texts) for p in f.places]
    hits = Counter(planted[place] for place in set(listed[: len(planted)]) if place in planted)
    shares = {kind: hits[kind] / count for kind, count in sorted(Counter(planted.values()).items())}
    return {"all": hits.total() / len(planted), **shares}


def recall(path: Path) -> None:
    texts = formats.read(Source(path, "igt"))
    runs = [spoilt(texts, seed) for seed in SEEDS]
    shares = [found_shares(*run) for run in runs]
    means = ", ".join(f"{k} {sum(s[k] for s in shares) / len(SEEDS):.0%}" for k in shares[0])
    worst = min(share["all"] for share in shares)
    print(f"{path.name}: {len(runs[0][1]):,} slips; {means}; worst seed {worst:.0%}", flush=True)


def growth() -> None:
    """On copies of Tsez, each with its own spellings, so that the vocabulary grows too."""
    (text,) = formats.read(Source(public.fetch("sigmorphon2023/ddo.train.txt"), "igt"))

    def copy(mark: str) -> Text:
        def word(old: Word) -> Word:
            morphs = tuple(Morph(m.form + mark, m.gloss, m.boundary) for m in old.morphs)
            return Word(old.form + mark, morphs, punctuation=old.punctuation)

        return Text(mark, tuple(Sentence(s.id, tuple(map(word, s.words))) for s in text.sentences))

    for count in (1, 11):
        texts = [copy(str(number)) for number in range(count)]
        size = sum(word.segmented for t in texts for s in t.sentences for word in s.words)
        start = time.process_time()
        findings(texts)
        print(f"{size:,} words: {time.process_time() - start:.1f} s")


if __name__ == "__main__":
    for code in ("ddo", "lez", "git", "ntu", "usp"):
        recall(public.fetch(f"sigmorphon2023/{code}.train.txt"))
    for file in sys.argv[1:]:
        recall(Path(file))
    growth()
