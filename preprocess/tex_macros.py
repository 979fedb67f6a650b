"""Turns a LaTeX file into tokens, with the book's own macros expanded and its parts included."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from corpus.errors import InputError
from preprocess.source import Source, nfc

PARAGRAPH = "\\par"
RUNAWAY = "\\runaway"
"""Stands for a macro whose expansion does not end."""

_TOKEN = re.compile(
    r"(?P<comment>%[^\n]*(?:\n[ \t]*(?![ \t\n]))?)"
    r"|(?P<paragraph>[ \t]*\n\s*\n\s*)"
    r"|(?P<word>\\(?:ex|[a-f])g?\.|\\[a-zA-Z@]+)(?:[ \t]*(?:\n[ \t]*(?![ \t\n]))?)"
    r"|(?P<space>\s+)"
    r"|\\[\s\S]|#\d|//|[^\\%{}\[\]$~^_#*/\s]+|[\s\S]"
)
_VERBATIM = re.compile(r"\\begin\{(verbatim|lstlisting|comment)\}.*?(?:\\end\{\1\}|\Z)", re.DOTALL)
_COMMANDS = {
    "\\newcommand", "\\renewcommand", "\\providecommand", "\\DeclareRobustCommand",
}  # fmt: skip
_SHARED_FILES = re.compile(
    r"(?i).*\.sty|(?:local.*|main|.*(?:command|macro|preamble|abbrev).*)\.tex"
)
_ALLOWANCE = 5000  # tokens that one use of a macro may produce, beyond copies of its arguments
_COPIES = 20

type Tokens = list[str]


@dataclass(frozen=True, slots=True)
class _Macro:
    body: Tokens
    arguments: int = 0
    default: Tokens | None = None


class Stream:
    """Tokens, to be taken from the front."""

    def __init__(self, tokens: Tokens) -> None:
        self.rest = tokens[::-1]

    def peek(self) -> str:
        return self.rest[-1] if self.rest else ""

    def skip(self, token: str) -> bool:
        found = self.peek() == token
        if found:
            self.rest.pop()
        return found

    def push(self, tokens: Tokens) -> None:
        self.rest.extend(reversed(tokens))

    def until(self, ends: Container[str]) -> Tokens:
        """The tokens before one of `ends` outside braces, or before the group closes."""
        tokens, depth = [], 0
        while self.rest and (depth or (self.rest[-1] not in ends and self.rest[-1] != "}")):
            tokens.append(self.rest.pop())
            depth += (tokens[-1] == "{") - (tokens[-1] == "}")
        return tokens

    def argument(self) -> Tokens:
        self.skip(" ")
        if self.skip("{"):
            tokens = self.until(())
            self.skip("}")
            return tokens
        if self.peek() in ("", "}"):
            return []
        token = self.rest.pop()
        if token[0] not in "\\#" and token[1:]:
            self.rest.append(token[1:])
            return [token[0]]
        return [token]

    def option(self) -> Tokens | None:
        if not self.skip("["):
            return None
        tokens = self.until(("]", PARAGRAPH))
        self.skip("]")
        return tokens


@dataclass
class Document:
    tokens: Tokens = field(default_factory=list)
    places: list[tuple[Source, int]] = field(default_factory=list)
    """The file and line of each token."""


def _tokenized(source: Source) -> Iterator[tuple[str, int]]:
    text = _VERBATIM.sub(lambda match: "\n" * match[0].count("\n"), nfc(source.raw_text))
    line = 1
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup
        if kind is None:
            yield match[0], line
        elif kind != "comment":
            yield {"paragraph": PARAGRAPH, "space": " "}.get(kind) or match["word"], line
        line += match[0].count("\n")


def expand(source: Source, built_in: Container[str]) -> Document:
    """`built_in` names the commands that keep their usual meaning however a book redefines them."""
    book = _Book(source, built_in)
    folder = source.path.resolve().parent
    for path in (path for place in (folder.parent, folder) for path in sorted(place.glob("*.*"))):
        if _SHARED_FILES.fullmatch(path.name):
            book.include(path, None)
    book.seen = {source.path.resolve()}
    document = Document()
    book.read(source, document)
    return document


class _Book:
    def __init__(self, source: Source, built_in: Container[str]) -> None:
        self.source = source
        self.built_in = built_in
        self.macros: dict[str, _Macro] = {}
        self.seen = {source.path.resolve()}

    def include(self, path: Path, document: Document | None) -> None:
        if path in self.seen or not path.is_file():
            return
        self.seen.add(path)
        try:
            self.read(replace(self.source, path=path), document)
        except (InputError, OSError) as error:
            self.source.set_aside(0, f"a file of the book was not read. {error}")

    def read(self, source: Source, document: Document | None) -> None:
        """Take in a file's definitions, and add the rest to `document` if there is one."""
        placed = list(_tokenized(source))
        stream = Stream([token for token, _ in placed])
        unread = len(placed)  # the tokens above these in the stream come from a macro
        place, allowance, outermost = (source, 1), 0, ""
        while stream.rest:
            if len(stream.rest) <= unread:
                unread = len(stream.rest) - 1
                place, allowance, outermost = (source, placed[~unread][1]), _ALLOWANCE, ""
            token = stream.rest.pop()
            if token[0] == "\\" and self._define(token, stream):
                continue
            if token == "\\input" or (token in ("\\include", "\\subfile") and document):
                self._input(stream, place, document)
            elif document and (name := self._macro_at(token, stream)):
                outermost = outermost or name
                body = self._applied(self.macros[name], stream)
                allowance += _COPIES * max(unread - len(stream.rest), 0) - len(body) - 1
                unread = min(unread, len(stream.rest))
                if allowance < 0:
                    del stream.rest[unread:]
                    self.macros[outermost], body = _Macro([RUNAWAY]), [RUNAWAY]
                stream.push(body)
            elif document:
                document.tokens.append(token)
                document.places.append(place)

    def _macro_at(self, token: str, stream: Stream) -> str:
        if token in ("\\begin", "\\end") and stream.peek() == "{":
            name = token + "".join(stream.rest[-1:-4:-1])
            if name in self.macros:
                del stream.rest[-3:]
                return name
        return token if token in self.macros else ""

    def _applied(self, macro: _Macro, stream: Stream) -> Tokens:
        given = []
        if macro.default is not None:
            option = stream.option()
            given.append(macro.default if option is None else option)
        given += [stream.argument() for _ in range(macro.arguments - len(given))]
        values = {f"#{n}": value for n, value in enumerate(given, 1)}
        return [part for token in macro.body for part in values.get(token, (token,))]

    def _input(self, stream: Stream, place: tuple[Source, int], document: Document | None) -> None:
        name = "".join(
            stream.argument() if stream.peek() == "{" else stream.until((" ", PARAGRAPH))
        )
        top = self.source.path.resolve().parent
        folders = top, place[0].path.resolve().parent, top.parent
        paths = [(folder / (name + end)).resolve() for folder in folders for end in (".tex", "")]
        path = next((p for p in paths if p.is_relative_to(top.parent) and p.is_file()), None)
        if path:
            self.include(path, document)
        elif document:
            place[0].set_aside(
                place[1], f'"{name}" is not in the book\'s folder, and was not read.'
            )

    def _define(self, token: str, stream: Stream) -> bool:
        if token in _COMMANDS or token in ("\\newenvironment", "\\renewenvironment"):
            stream.skip("*")
            name = "".join(stream.argument()).strip()
            stream.skip(" ")
            count = "".join(stream.option() or "").strip()
            default = stream.option()
            macro = _Macro(
                stream.argument(), int(count) if count in set("123456789") else 0, default
            )
            if token not in _COMMANDS:
                self._add(f"\\end{{{name}}}", _Macro(stream.argument()))
                name = f"\\begin{{{name}}}"
            if token != "\\providecommand" or name not in self.macros:
                self._add(name, macro)
        elif token in ("\\def", "\\gdef"):
            name = "".join(stream.argument())
            count = "".join(stream.until(("{", PARAGRAPH)))
            self._add(name, _Macro(stream.argument(), min(count.count("#"), 9)))
        elif token == "\\let":
            name = "".join(stream.argument())
            stream.skip("=")
            meaning = stream.argument()
            if meaning != [name]:
                self._add(name, self.macros.get("".join(meaning)) or _Macro(meaning))
        elif token in ("\\newleipzig", "\\renewleipzig"):
            stream.option()
            name, short, _ = ("".join(stream.argument()), stream.argument(), stream.argument())
            self._add(f"\\{name[:1].upper()}{name[1:]}", _Macro(["\\textsc", "{", *short, "}"]))
        else:
            return False
        return True

    def _add(self, name: str, macro: _Macro) -> None:
        if name.startswith("\\") and name not in self.built_in:
            self.macros[name] = macro
