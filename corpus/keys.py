"""The config's data keys, by what their corpora hold. Corpus files are named after them."""

ANNOTATED = ("igt", "grammar")
UNLABELLED = ("bible", "monolingual")
