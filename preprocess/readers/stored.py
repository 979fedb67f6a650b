"""The pipeline's own `.jsonl` corpus files, such as a split's `test.jsonl`."""

from corpus import store
from corpus.model import Text
from preprocess.source import Source


def read(source: Source) -> list[Text]:
    try:
        return store.load(source.path)
    except ValueError, TypeError, IndexError, AttributeError:
        raise source.error(0, "this is not a .jsonl file that morphloom wrote.") from None
