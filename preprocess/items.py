"""A language's corpora as one task's items: words, paradigms' forms, or pairs to translate."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from corpus import paradigms, store, tasks
from corpus.model import Sentence, Text, Word, sentences
from corpus.tasks import inflection
from preprocess import verses

type Corpora = Mapping[str, Sequence[Text]]


def load(paths: Iterable[Path | str]) -> dict[str, list[Text]]:
    """Corpus files, by the data key that each is named after."""
    return {Path(path).stem: store.load(Path(path)) for path in paths}


def _listed(words: Iterable[Word]) -> tuple[Sentence, ...]:
    return tuple(Sentence(str(number), (word,)) for number, word in enumerate(words, 1))


def _forms(corpora: Corpora) -> list[Text]:
    if "paradigms" in corpora:
        return [
            replace(text, sentences=_listed(filter(inflection.usable, words)), running=False)
            for text in corpora["paradigms"]
            for words in [(word for sentence in text.sentences for word in sentence.words)]
        ]
    words = [word for own in corpora.values() for s in sentences(own) for word in s.words]
    given, others = filter(inflection.usable, words), (w for w in words if not inflection.usable(w))
    return [Text("paradigms", _listed([*given, *paradigms.drawn(others)]), running=False)]


def _pair(sentence: Sentence, reverse: bool) -> Sentence:
    sides = [next((text for _, text in sentence.translations), ""), sentence.written]
    source, target = (" ".join(side.split()) for side in sides[:: -1 if reverse else 1])
    return Sentence(sentence.id, (Word(source, gloss=target),))


def pairs(texts: Iterable[Text], task: str) -> list[Text]:
    reverse = task == "reverse-translation"
    return [replace(t, sentences=tuple(_pair(s, reverse) for s in t.sentences)) for t in texts]


def entries(lexicon: Iterable[Text]) -> Iterator[Sentence]:
    """A dictionary's words, each with one meaning as its translation. Affixes are left out."""
    for entry in sentences(lexicon):
        for word in (word for word in entry.words if not any(m.marked("") for m in word.morphs)):
            glosses = [word.gloss, *(m.gloss for m in word.morphs if len(word.morphs) == 1)]
            meanings = [g.replace(".", " ") for g in glosses] + [t for _, t in entry.translations]
            for meaning in filter(None, dict.fromkeys(meanings)):
                yield Sentence(entry.id, text=word.form, translations=(("", meaning),))


def for_task(task: str, corpora: Corpora) -> list[Text]:
    """`corpora` holds just the keys that the task learns from."""
    if task == "inflection":
        return _forms(corpora)
    if "source_bible" in corpora:
        return pairs(verses.align(corpora["source_bible"], corpora["bible"]).texts, task)
    texts = [text for own in corpora.values() for text in own]
    return pairs(texts, task) if tasks.translates(task) else texts
