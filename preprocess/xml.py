"""XML for every reader: no entity is expanded, nothing is fetched, broken files get a sentence."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from lxml import etree

from preprocess.source import PADDING, Source, nfc

type Element = etree._Element

_OPTIONS = {
    "resolve_entities": False,
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}
_POSITION = re.compile(r"\s*, line \d+, column \d+$")
_SPACES = re.compile(r"[ \t\r\n\u00a0\u2028\u2029]+")


@contextmanager
def _explained(source: Source) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        cause = _POSITION.sub("", error.msg)
        raise source.error(
            error.lineno or 0,
            f"this is not well-formed XML ({cause}): export it again, or mend that line.",
        ) from None


def parse(source: Source) -> Element:
    """The root of the whole tree."""
    with _explained(source), source.path.open("rb") as file:
        return etree.parse(file, etree.XMLParser(**_OPTIONS)).getroot()


def opening(source: Source) -> Element:
    """The root, without reading the whole file."""
    with _explained(source), source.path.open("rb") as file:
        return next(etree.iterparse(file, events=("start",), **_OPTIONS))[1]


def stream(source: Source, *tags: str, indented: bool = False) -> Iterator[Element]:
    """Each element with one of these tags, as it ends. Clear it to keep memory flat.

    `indented` says that space between two tags is layout, never text.
    """
    with _explained(source), source.path.open("rb") as file:
        for _, element in etree.iterparse(file, tag=tags, remove_blank_text=indented, **_OPTIONS):
            yield element


def tidy(value: str) -> str:
    """On one line, in NFC, with no padding."""
    if value.isprintable() and "  " not in value:  # nearly always, and much the quicker
        return nfc(value.strip(" "))
    return nfc(_SPACES.sub(" ", value).strip(PADDING))


def text(element: Element | None) -> str:
    """All the text inside an element, tidied."""
    if element is None:
        return ""
    return tidy("".join(element.itertext()) if len(element) else element.text or "")


def attribute(element: Element, name: str) -> str:
    return tidy(element.get(name, ""))
