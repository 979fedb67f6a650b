"""`morphloom score GOLD PREDICTED...`"""

import sys
from argparse import Namespace

from corpus import tasks
from corpus.errors import InputError
from corpus.model import Sentence, Text, sentences
from eval import compare, outside, score, tables
from morphloom.needs import ANALYSING
from morphloom.terminal import print_table
from preprocess import items
from preprocess.formats import read
from preprocess.source import Source


def _references(source: Source, texts: list[Text]) -> list[Text]:
    """Parallel text, a split's own file, or just a reference on each line."""
    if all(len(s.words) == 1 and not s.text for s in sentences(texts)):
        return texts
    if any(sentence.translations for sentence in sentences(texts)):
        return items.pairs(texts, "translation")
    lines = (Sentence(str(n), text=line) for n, line in enumerate(source.lines()))
    return items.pairs([Text("references", tuple(lines))], "translation")


def main(arguments: Namespace) -> None:
    source = Source(arguments.gold)
    gold = read(source)
    bare = not any(sentence.words for sentence in sentences(gold))
    if arguments.task == "translation" or (bare and not arguments.task):
        arguments.task, gold = "translation", _references(source, gold)
    if source.set_asides:
        count, first = len(source.set_asides), source.set_asides[0]
        print(f"{count} set aside in the gold, the first at {first}", file=sys.stderr)
    scored, signatures = False, [score.SIGNATURE]
    for task in [arguments.task] if arguments.task else (*ANALYSING, "inflection"):
        if not any(tasks.items(tasks.load(task), gold)):
            continue
        paired = {str(path): outside.pair(path, task, gold) for path in arguments.predicted}
        runs = {
            name: [{"parts": {"test": score.scored(task, pairs)}}]
            for name, pairs in paired.items()
            if pairs
        }
        if runs:
            scored = True
            table = compare.comparison(task, runs, "test", [], [])
            signatures += table["signatures"]
            for name in table["rows"][0]["cells"]:
                header, *rows = tables.grid(table, [name], digits=2)
                print_table(f"{task.capitalize()}: {name}", [header, *rows])
            for name in paired.keys() - runs.keys():
                print(f"\n{name} holds no {task}.")
    if not scored:
        raise InputError(f"{arguments.gold} and the predictions have no tier to score in common.")
    print(f"\nBrackets hold 95% intervals. Signature: {'; '.join(signatures)}")
