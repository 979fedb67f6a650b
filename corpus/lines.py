"""Files of token lines, and the symbols that the tasks' encodings reserve.

| symbol | means |
| --- | --- |
| space | the end of a token |
| `!` | a morph boundary, in segmentation |
| `#` | joins a morph to its gloss, in a joint label |
| `<name>` | a tag that is not part of the word, such as `<copy>` or a toolkit's `<unk>` |
| `%20` | a character that would be mistaken for one of these, as its UTF-8 bytes |
"""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from urllib.parse import unquote

# OpenNMT-py keeps the last three for word features and placeholders.
_RESERVED = "%!#<|￨｟｠"

unescape = unquote


@cache
def _escaped(character: str, also: str) -> str:
    invisible = unicodedata.category(character) in ("Zs", "Zl", "Zp", "Cc", "Cf")
    if invisible or character in _RESERVED or character in also:
        return "".join(f"%{byte:02X}" for byte in character.encode())
    return character


def escape(text: str, also: str = "") -> str:
    """`text` as one token. `also` lists further characters that the caller reserves."""
    return "".join(_escaped(character, also) for character in text)


def spell(form: str) -> str:
    """A token for each character: `t a x e s`."""
    return " ".join(_escaped(character, "") for character in form)


def is_tag(token: str) -> bool:
    return token.startswith("<")


def unspell(line: str) -> str:
    """The word that a line spells, whatever tags it has besides."""
    letters = "".join(token for token in line.split() if not is_tag(token))
    return unicodedata.normalize("NFC", unescape(letters))


def decapitalised(form: str) -> str:
    """Only the first letter is lowered, since elsewhere a capital may be a letter of its own."""
    first = form[:1].lower()
    return first + form[1:] if len(first) == 1 else form


def read(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")[:-1]


def write(lines: Iterable[str], path: Path) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


def read_pairs(stem: Path) -> list[tuple[str, str]]:
    """The lines of `STEM.src` and `STEM.tgt`."""
    return list(zip(read(Path(f"{stem}.src")), read(Path(f"{stem}.tgt")), strict=True))


def write_pairs(pairs: Sequence[tuple[str, str]], stem: Path) -> None:
    write((source for source, _ in pairs), Path(f"{stem}.src"))
    write((target for _, target in pairs), Path(f"{stem}.tgt"))
