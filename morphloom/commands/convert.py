"""`morphloom convert IN OUT`"""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corpus.errors import InputError
from corpus.model import Text, sentences
from morphloom.config import ROLES
from morphloom.errors import nearest
from postprocess.formats import write, writer
from preprocess import tokenizer
from preprocess.formats import read
from preprocess.source import Source


def _tiers(given: list[str]) -> dict[str, list[str]]:
    tiers: dict[str, list[str]] = {}
    for role, _, name in (option.partition("=") for option in given):
        if role not in ROLES:
            raise InputError(f'--tier has no role "{role}". {nearest(role, ROLES)}')
        tiers.setdefault(role, []).append(name)
    return tiers


def check_output(output: Path, arguments: Namespace) -> None:
    if output.exists() and arguments.input.exists() and output.samefile(arguments.input):
        raise InputError(f"{output} is the input, which is never written to. Name another file.")
    if output.exists() and not arguments.force:
        raise InputError(f"{output} is already there. Name another file, or add --force.")


@contextmanager
def reading(arguments: Namespace, key: str = "") -> Iterator[Source]:
    """IN, once OUT is known to be free. Afterwards, says what was set aside."""
    check_output(arguments.output, arguments)
    options = (arguments.encoding, arguments.gloss_language, _tiers(arguments.tier))
    source = Source(arguments.input, key, *options)
    yield source
    for problem in source.set_asides:
        print(problem, file=sys.stderr)


def opened(arguments: Namespace) -> list[Text]:
    with reading(arguments) as source:
        writer(arguments.output)  # so that a wrong extension is refused before a long read
        texts = read(source)
    if not any(text.sentences for text in texts):
        raise source.error(0, "nothing in this file is text, an example or an entry.")
    return texts


def main(arguments: Namespace) -> None:
    texts, output = opened(arguments), arguments.output
    if not all(sentence.words for sentence in sentences(texts)):
        texts = tokenizer.learn(texts).tokenize(texts)
    for loss in write(texts, output):
        print(f"{output}: {loss}", file=sys.stderr)
    print(f"Wrote {len(sentences(texts)):,} sentences to {output}.")
