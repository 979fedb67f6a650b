"""Decides which sentences are held out. Each goes by its skeleton, so duplicates stay together.

Every draw is a hash of what is drawn for, so one item's part does not depend on the others.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from corpus.draws import draw

type Parts = dict[str, str]
"""train, dev or test, for each skeleton."""

# Texts that share this much are one story told twice, or exported twice.
_SAME_TEXT = 0.3


def _units(texts: Sequence[Sequence[str]], settled: Parts) -> tuple[Parts, dict[str, list[str]]]:
    """Sentences that join a text whose part is settled; and the texts that are still free."""
    owner = {sentence: f" {part}" for sentence, part in settled.items()}
    for sentences in filter(None, texts):
        owners = Counter(owner[sentence] for sentence in sentences if sentence in owner)
        twin, shared = owners.most_common(1)[0] if owners else ("", 0)
        unit = twin if shared > _SAME_TEXT * len(sentences) else max(sentences, key=len)
        for sentence in sentences:
            owner.setdefault(sentence, unit)
    units: dict[str, list[str]] = {}
    for sentence, unit in owner.items():
        units.setdefault(unit, []).append(sentence)
    joined = {s: part for part in ("train", "dev", "test") for s in units.pop(f" {part}", ())}
    return joined, units


def _take(sizes: Mapping[str, int], share: float, wanted: float, held: int, salt: str) -> list[str]:
    """The units whose draw falls within `share`, as far as that keeps the part near its size."""
    taken = []
    for chance, unit in sorted((draw(unit, salt), unit) for unit in sizes):
        size = sizes[unit]
        if size and (chance < share or held < 0.75 * wanted) and held + size <= 1.75 * wanted:
            taken.append(unit)
            held += size
    return taken


def _is_cut(part: str, texts: Sequence[Sequence[str]], parts: Parts) -> bool:
    """Whether the part has pieces of texts, but the bulk of none."""
    shares = (sum(parts[s] == part for s in text) / len(text) for text in texts if len(text) > 1)
    return 0 < max(shares, default=0) <= 0.5


def hold_out(
    texts: Sequence[Sequence[str]],
    words: Mapping[str, int],
    shares: Mapping[str, float],
    settled: Parts,
    salt: str = "",
) -> tuple[Parts, list[str]]:
    """Each sentence's part, and the parts for which texts had to be cut into sentences.

    `words` counts each sentence's usable words, and sentences in `settled` keep their part.
    """
    parts, units = _units(texts, settled)
    total, left = sum(words.values()), 1.0
    for part, share in shares.items():
        held = sum(count for sentence, count in words.items() if parts.get(sentence) == part)
        for whole in (True, False):
            sizes = {unit: sum(words.get(s, 0) for s in members) for unit, members in units.items()}
            taken = _take(sizes, share / left, share * total, held, part + salt)
            if not whole or held + sum(map(sizes.__getitem__, taken)) >= 0.4 * share * total:
                break
            units = {sentence: [sentence] for members in units.values() for sentence in members}
        parts |= {sentence: part for unit in taken for sentence in units.pop(unit)}
        # The next part is drawn from what this one leaves.
        left -= share
    parts |= {sentence: "train" for members in units.values() for sentence in members}
    return parts, [part for part in shares if _is_cut(part, texts, parts)]


def fold(sentences: Sequence[str], number: int, folds: int) -> Parts:
    """Fold `number` is test, and a tenth of the others is dev."""

    def part(sentence: str) -> str:
        if int(draw(sentence, "fold") * folds) + 1 == number:
            return "test"
        return "dev" if draw(sentence, f"dev {number}") < 0.1 else "train"

    return {sentence: part(sentence) for sentence in sentences}


def dev_fold(sentences: Sequence[str], number: int, folds: int) -> Parts:
    """One test set, the size of a fold, serves all; fold `number` of the rest is dev."""

    def part(sentence: str) -> str:
        if draw(sentence, "fold") < 1 / folds:
            return "test"
        return "dev" if int(draw(sentence, "dev") * folds) + 1 == number else "train"

    return {sentence: part(sentence) for sentence in sentences}
