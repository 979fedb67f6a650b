"""Writes lower-case words as a sentence, with the capitals and marks that the language uses."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import regex

from corpus import record
from models.nbest import Hypothesis
from models.translation import overlap
from models.translation.text import Framed, framed, is_word, joined, spaced, words

Scored = Iterable[tuple[float, str]]

_MOST_ANSWERS = 5
_PAIRED = regex.compile(r'[\p{Ps}\p{Pe}\p{Pi}\p{Pf}"]')
_PAUSES = frozenset(",;:،؛，、；：")
_CHOICES = {
    "capital": ("as the source", "always", "never"),
    "marks": ("as in training", "as the source", "closing only", "none"),
}


def _tidied(tokens: Sequence[str], source: Sequence[str]) -> list[str]:
    """Without the stray marks that come along with phrases cut out of longer sentences."""
    quotes = any(map(_PAIRED.fullmatch, source))
    kept: list[str] = []
    for token in tokens:
        stray = token in _PAUSES and (not kept or kept[-1] in _PAUSES)
        if not stray and (quotes or not _PAIRED.fullmatch(token)):
            kept.append(token)
    return kept[:-1] if kept and kept[-1] in _PAUSES and source[-1] not in _PAUSES else kept


@dataclass(frozen=True)
class Style:
    cased: dict[str, str]
    """The words that usually have a capital inside a sentence."""
    frames: dict[str, tuple[str, str]]
    """For a source sentence's outer marks, its translation's usual ones."""
    capital: str = _CHOICES["capital"][0]
    marks: str = _CHOICES["marks"][0]

    def _cased(self, word: str, names: Sequence[str]) -> str:
        for name in names:
            if word == name.lower() or (len(name) > 3 and word.startswith(name.lower())):
                return name + word[len(name.lower()) :]
        return self.cased.get(word, word)

    def written(self, source: Framed, translation: str) -> str:
        # The first letter of a sentence is no sign of a name.
        names = [w for n, w in enumerate(source.words) if any(map(str.isupper, w[n == 0 :]))]
        tokens = [self._cased(word, names) for word in _tidied(translation.split(), source.words)]
        initial = next(filter(is_word, source.words), "")[:1].isupper()
        if self.capital == "always" or (self.capital == "as the source" and initial):
            for place in [n for n, token in enumerate(tokens) if is_word(token)][:1]:
                tokens[place] = tokens[place][0].title() + tokens[place][1:]
        own = (source.opening, source.closing)
        opening, closing = {
            "as in training": self.frames.get(" ".join(own), own),
            "as the source": own,
            "closing only": ("", source.closing),
            "none": ("", ""),
        }[self.marks]
        return joined(Framed(opening, tokens, closing).tokens)

    def answer(self, line: str, translate: Callable[[Framed], Scored]) -> list[Hypothesis]:
        source = framed(line)
        found = translate(source) if source.words else []
        return ranked(found, lambda translation: self.written(source, translation), line)

    def tuned(self, dev: Sequence[tuple[Framed, Framed]], translations: Sequence[str]) -> "Style":
        references = [spaced(words(" ".join(t.tokens))) for _, t in dev]

        def score(style: Style) -> float:
            written = map(style.written, (source for source, _ in dev), translations)
            totals = overlap.summed(references, [spaced(words(line)) for line in written])
            return float(overlap.chrf(totals) + overlap.bleu(totals))

        style = self
        for name, choices in _CHOICES.items():
            changes: list[dict[str, Any]] = [{name: choice} for choice in choices]
            style = max([replace(style, **change) for change in changes], key=score)
        return style

    def save(self, folder: Path) -> None:
        record.write(vars(self), folder / "style.json")


def load(folder: Path) -> Style:
    return Style(**record.read(folder / "style.json"))


def ranked(found: Scored, write: Callable[[str], str], line: str) -> list[Hypothesis]:
    """The best translations, each with its share among them. With none, `line` is left as it is."""
    best: dict[str, float] = {}
    for score, translation in sorted(found, reverse=True):
        if any(map(is_word, translation.split())) and len(best) < _MOST_ANSWERS:
            best.setdefault(write(translation), score)
    total = np.logaddexp.reduce(list(best.values()))
    return [Hypothesis(float(s - total), text) for text, s in best.items()] or [Hypothesis(0, line)]


def _commonest(pairs: Iterable[tuple[str, Hashable]]) -> dict[str, Any]:
    counts: defaultdict[str, Counter[Hashable]] = defaultdict(Counter)
    for key, value in pairs:
        counts[key][value] += 1
    return {key: found.most_common(1)[0][0] for key, found in counts.items()}


def learn(pairs: Sequence[tuple[Framed, Framed]]) -> Style:
    forms = _commonest((word.lower(), word) for _, target in pairs for word in target.words[1:])
    frames = _commonest((f"{s.opening} {s.closing}", (t.opening, t.closing)) for s, t in pairs)
    return Style({word: form for word, form in forms.items() if word != form}, frames)
