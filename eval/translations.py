"""The metrics of translation: sacrebleu's, with two controls, and the choice of suffixes."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from corpus.model import Word
from corpus.tasks import translation
from eval.metric import Counts, Metric


@cache
def _scorer(name: str, unspaced: bool = False) -> Any:
    import sacrebleu  # slow to load, and the other tasks have no need of it

    if name == "bleu":
        return sacrebleu.BLEU(tokenize="zh" if unspaced else "13a", force=True)
    return sacrebleu.CHRF(word_order=2 if name == "chrf++" else 0)


def _formula(name: str) -> Callable[[Counts], float]:
    # These two methods are what sacrebleu's own significance tests call.
    return lambda totals: _scorer(name)._compute_score_from_stats(totals).score / 100


METRICS = {
    "chrf": Metric("chrF", formula=_formula("chrf")),
    "bleu": Metric("BLEU", formula=_formula("bleu")),
    "chrf++": Metric("chrF++", formula=_formula("chrf++"), main=False),
    "length_ratio": Metric("Length ratio", percentage=False),
    "chrf.shuffled": Metric("chrF, shuffled", formula=_formula("chrf"), controls="chrf"),
    "chrf.copied": Metric("chrF, source copied", formula=_formula("chrf"), controls="chrf"),
    "suffix_f1": Metric("Keep or delete, F1", main=False),
    "suffix_precision": Metric("Precision", main=False),
    "suffix_recall": Metric("Recall", main=False),
}


def _shuffled(outputs: Sequence[str]) -> list[str]:
    """Each output in another's place."""
    order = random.Random(0).sample(range(len(outputs)), len(outputs))
    moved = dict(zip(order, order[1:] + order[:1], strict=True))
    return [outputs[moved[place]] for place in range(len(outputs))]


def count(pairs: Sequence[tuple[Word, Word]]) -> tuple[dict[str, list[Counts]], list[str]]:
    """Each metric's counts for each gold and predicted item; and sacrebleu's signatures."""
    references, outputs = ([word.gloss for word in side] for side in zip(*pairs, strict=True))
    sources, unspaced = [g.form for g, _ in pairs], translation.is_unspaced("".join(references))
    scored = dict.fromkeys(("chrf", "bleu", "chrf++"), outputs)
    scored["chrf.shuffled"] = _shuffled(outputs)
    scored |= {"chrf.copied": sources} if any(sources) else {}
    counts = {
        name: _scorer(name.partition(".")[0], unspaced)._extract_corpus_statistics(
            own, [references]
        )
        for name, own in scored.items()
    }
    letters = ([len("".join(line.split())) for line in side] for side in (outputs, references))
    counts["length_ratio"] = list(zip(*letters, strict=True))
    named = ((METRICS[n].label, _scorer(n, unspaced)) for n in ("chrf", "bleu", "chrf++"))
    return counts, [f"{label}|{scorer.get_signature()}" for label, scorer in named]


def of_suffixes(decisions: Sequence[Sequence[int]]) -> dict[str, list[Counts]]:
    """From each sentence's number of suffixes that were rightly kept, kept, and to be kept."""
    return {
        "suffix_f1": [(2 * right, kept + wanted) for right, kept, wanted in decisions],
        "suffix_precision": [(right, kept) for right, kept, _ in decisions],
        "suffix_recall": [(right, wanted) for right, _, wanted in decisions],
    }
