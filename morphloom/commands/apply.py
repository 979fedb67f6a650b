"""`morphloom apply MODEL IN OUT`. Each kind of model loads only the libraries that it needs."""

import sys
from argparse import Namespace

from corpus.errors import InputError
from corpus.record import Record
from models import manifest
from morphloom.commands import convert


def _analyse(arguments: Namespace) -> str:
    from postprocess import formats
    from postprocess.annotate_next import Suggestions
    from postprocess.apply import Analyser

    formats.writer(arguments.output)
    if arguments.next:
        convert.check_output(arguments.next, arguments)
    analyser = Analyser(arguments.model)
    arguments.gloss_language = arguments.gloss_language or analyser.about.get("gloss_language", "")
    chunks, suggestions = analyser.chunks(convert.opened(arguments)), Suggestions()
    written = suggestions.noting(chunks) if arguments.next else chunks
    for loss in formats.write_chunks(written, arguments.output):
        print(f"{arguments.output}: {loss}", file=sys.stderr)
    if arguments.next:
        suggestions.save(arguments.next)
    return analyser.summary()


def _inflect(arguments: Namespace) -> str:
    from postprocess import inflect, paradigm_sheet
    from preprocess import formats

    paradigm_sheet.writer(arguments.output)
    with convert.reading(arguments, "paradigms") as source:
        if formats.recognise(source) != "table":
            raise source.error(0, "give a paradigm table, or lines of a lemma, a tab and features.")
        filler = inflect.Filler(arguments.model)
        sheets = inflect.sheets(filler, source)
    paradigm_sheet.write(sheets, arguments.output)
    return filler.summary()


def _translate(arguments: Namespace, about: Record) -> str:
    from postprocess import translate

    translate.check(arguments.output)
    manifest.describe(arguments.model)
    with convert.reading(arguments, "monolingual") as source:
        lines = translate.lines_of(source)
    translate.write(lines, translate.translated(arguments.model, about, lines), arguments.output)
    return f"Lines translated: {len(lines):,}. They are rough drafts: have a speaker check them."


def main(arguments: Namespace) -> None:
    about = manifest.describe(arguments.model, verify=False)
    if about["task"] in ("segmentation", "glossing"):
        said = _analyse(arguments)
    elif arguments.next:
        raise InputError("--next is for a segmentation or a glossing model.")
    else:
        said = (
            _inflect(arguments) if about["task"] == "inflection" else _translate(arguments, about)
        )
    print(f"{said} Wrote {arguments.output}.")
