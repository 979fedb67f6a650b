"""Paradigms drawn from interlinear text: words whose roots have one gloss are forms of one word."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from zlib import crc32

from corpus import lines
from corpus.model import Morph, Word
from corpus.tasks import glossing

TIMES = "times attested"
"""The further tier that marks a form as drawn from texts, where it has no true lemma."""
ROOT = "root morph"

_OTHER_FORMS = 2
_PARTS = re.compile(r"[.:;,\s\\]+")


def _is_grammatical(part: str) -> bool:
    return part.isupper() or any(map(str.isdigit, part))


def _meaning(morph: Morph) -> str:
    """`go.out` of `go.out.PST`."""
    return ".".join(p for p in _PARTS.split(morph.gloss) if p and not _is_grammatical(p))


def _roots(word: Word, spread: Counter[str]) -> list[Morph]:
    """By the morphs' types. Without those, the root is the lexical morph that fewest words have."""
    if all(morph.kind for morph in word.morphs):
        return [morph for morph in word.morphs if not morph.marked("")]
    lexical = list(filter(_meaning, word.morphs))
    return [min(lexical, key=lambda morph: spread[morph.gloss])] if lexical else []


def _form(word: Word, roots: Sequence[Morph]) -> Word:
    features = [
        part
        for morph in word.morphs
        for part in (
            filter(_is_grammatical, _PARTS.split(morph.gloss))
            if morph in roots
            else [_PARTS.sub(".", morph.gloss)]
        )
    ]
    meaning = "-".join(map(_meaning, roots))
    return Word(lines.decapitalised(word.form), gloss=meaning, features=";".join(features))


def drawn(words: Iterable[Word]) -> Iterator[Word]:
    """Each inflected form once. A paradigm's barest form, then its commonest, is its lemma."""
    counts = Counter(word for word in words if word.analysed)
    spread = Counter(g for own in {tuple(m.gloss for m in w.morphs) for w in counts} for g in own)
    paradigms: defaultdict[str, Counter[Word]] = defaultdict(Counter)
    tags: defaultdict[Word, Counter[str]] = defaultdict(Counter)
    original: set[Word] = set()
    stems: dict[Word, str] = {}
    for word, count in counts.items():
        if (roots := _roots(word, spread)) and all(map(_meaning, roots)):
            form = _form(word, roots)
            paradigms[form.gloss][form] += count
            stems[form] = lines.decapitalised("".join(root.form for root in roots))
            original.update([form] * (word.status != "reviewed"))
            tags[form][glossing.part_of_speech(word)] += count
    for _, forms in sorted(paradigms.items()):
        lemma = min(forms, key=lambda w: (len(w.features and w.features.split(";")), -forms[w]))
        for word, count in forms.most_common():
            if word.features:
                yield replace(
                    word,
                    lemma=lemma.form,
                    pos=tags[word].most_common(1)[0][0],
                    status="" if word in original else "reviewed",
                    others=((TIMES, str(count)), (ROOT, stems[word])),
                )


def rows(words: Iterable[Word]) -> Iterator[tuple[str, ...]]:
    """A table for a person to clean, which reads back in as paradigms."""
    yield "lemma", "form", "features", "word gloss", "pos", TIMES, ROOT
    for w in words:
        others = (dict(w.others).get(tier, "") for tier in (TIMES, ROOT))
        yield w.lemma, w.form, w.features, w.gloss, w.pos, *others


def is_drawn(word: Word) -> bool:
    return TIMES in dict(word.others)


def from_roots(words: Iterable[Word]) -> Iterator[Word]:
    """Each drawn form again, from its bare root, which is what people will give as a lemma."""
    return (replace(w, lemma=root) for w in words if (root := dict(w.others).get(ROOT)))


def from_other_forms(words: Iterable[Word]) -> Iterator[Word]:
    """Each drawn form again, from a few other forms of its paradigm in place of the lemma."""
    paradigms: defaultdict[tuple[str, str], list[Word]] = defaultdict(list)
    for word in filter(is_drawn, words):
        paradigms[word.lemma, word.gloss].append(word)
    for forms in paradigms.values():
        forms.sort(key=lambda word: crc32(word.form.encode()))
        for place, word in enumerate(forms):
            for step in range(1, min(_OTHER_FORMS + 1, len(forms))):
                yield replace(word, lemma=forms[place - step].form)
