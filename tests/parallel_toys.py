"""A made-up pair of languages, and the engines trained on it."""

import random

from corpus import lines
from models.engine import Decoding, Training

_rng = random.Random(1)


def _word(consonants):
    return "".join(_rng.choice(consonants) + _rng.choice("aeiou") for _ in range(3))


NOUNS, ADJECTIVES, VERBS, RARE_NOUNS = (
    {_word("bdglrs"): _word("kmnptw") for _ in range(size)} for size in (12, 5, 5, 12)
)


def sentences(count, seed=1, nouns=NOUNS):
    """The source has an article, its adjective after the noun, and an opening question mark."""
    rng, pairs = random.Random(seed), []
    for _ in range(count):
        subject, thing = rng.sample(sorted(nouns), 2)
        adjective, verb = rng.choice(sorted(ADJECTIVES)), rng.choice(sorted(VERBS))
        opening, closing = rng.choice([("", "."), ("", "."), ("¿", "?")])
        source = f"{opening}El {subject} {verb} {thing} {adjective}{closing}"
        target = f"{nouns[subject]} {VERBS[verb]} {ADJECTIVES[adjective]} {nouns[thing]}{closing}"
        pairs.append((source, target.capitalize()))
    return pairs


def trained(engine, folder, options, **parts):
    """The model's folder, from `parts` such as `train=pairs`."""
    data, model = folder / "data", folder / "model"
    data.mkdir(parents=True, exist_ok=True)
    model.mkdir()
    for part, pairs in parts.items():
        lines.write_pairs(pairs, data / part)
    engine.train(Training(data, folder, model, options))
    return model


def translated(engine, model, sources):
    return [answers[0].tokens for answers in engine.decode(Decoding(model), sources)]


def accuracy(engine, model, pairs):
    outputs = translated(engine, model, [source for source, _ in pairs])
    return sum(output == target for output, (_, target) in zip(outputs, pairs, strict=True)) / len(
        pairs
    )
