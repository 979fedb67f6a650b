"""The `morphloom` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from morphloom import WORKFLOW


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "morphloom",
        description="Segment, gloss, inflect and translate languages with very little data.",
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    verbs = parser.add_subparsers(dest="verb", metavar="COMMAND")

    def verb(name: str, does: str) -> argparse.ArgumentParser:
        return verbs.add_parser(name, help=does, description=does, allow_abbrev=False)

    init = verb("init", "start a project folder, with a config and the sample")
    init.add_argument("folder", type=Path, metavar="DIR")

    check = verb("check", "read the config and all data; say what was found and what would run")
    check.add_argument("--configfile", type=Path, default=Path("config.yaml"), metavar="FILE")
    check.add_argument("--all", action="store_true", help="list all set-asides and inconsistencies")

    verb("run", "run the pipeline on ./config.yaml; further options go to Snakemake")

    convert = verb("convert", "turn any readable format into any writable one, by OUT's extension")
    apply = verb(
        "apply", "analyse, inflect or translate with a model; OUT.html is a page to review"
    )
    apply.add_argument("model", type=Path, metavar="MODEL", help="results/LANGUAGE/models/TASK")
    apply.add_argument(
        "--next", type=Path, metavar="FILE.tsv", help="also list the sentences to annotate next"
    )
    for own in (convert, apply):
        own.add_argument("input", type=Path, metavar="IN")
        own.add_argument("output", type=Path, metavar="OUT")
        own.add_argument("--encoding", default="utf-8", help="of IN, such as windows-1252")
        own.add_argument("--gloss-language", default="", metavar="CODE")
        own.add_argument(
            "--tier",
            action="append",
            default=[],
            metavar="ROLE=NAME",
            help="as `tiers` in the config",
        )
        own.add_argument("--force", action="store_true", help="replace OUT if it exists")

    score = verb("score", "score predictions, with intervals and paired tests")
    score.add_argument("gold", type=Path, metavar="GOLD")
    score.add_argument("predicted", type=Path, nargs="+", metavar="PREDICTED")
    score.add_argument(
        "--task",
        choices=("segmentation", "glossing", "inflection", "translation"),
        help="default: each possible",
    )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments, rest = parser.parse_known_args(argv)
    if arguments.version:
        print(import_module("importlib.metadata").version("morphloom"))
        return 0
    if not arguments.verb or (rest and arguments.verb != "run"):
        parser.error(f"unrecognized arguments: {' '.join(rest)}" if rest else "name a command")
    arguments.rest = rest
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")

    # The stages are not installed as packages, so this is the one place that makes them importable.
    sys.path.insert(0, str(WORKFLOW))
    from corpus import threads
    from corpus.errors import InputError
    from morphloom.errors import ConfigError

    threads.keep_to_one()
    try:
        return int(import_module(f"morphloom.commands.{arguments.verb}").main(arguments) or 0)
    except (ConfigError, InputError) as error:
        print(error, file=sys.stderr)
    except BrokenPipeError:
        pass
    except OSError as error:
        print(f"{error.filename or 'morphloom'}: {error.strerror or error}.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1
