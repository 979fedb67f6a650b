"""What LaTeX tokens print: letters and small capitals, without formatting, notes or indexing."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.latexencode import get_builtin_uni2latex_dict

from preprocess.source import nfc
from preprocess.tex_macros import PARAGRAPH, Stream, Tokens

UNKNOWN = "\N{OBJECT REPLACEMENT CHARACTER}"
"""Printed for a command that is defined nowhere."""


def _each(names: str, value: object) -> dict:
    return {"\\" + name: value for name in names.split()}


# How many arguments of each command print nothing here. Subscripts are role labels and indices.
_SILENT: dict[str, int] = (
    _each(
        "label footnote footnotetext index is il ia hspace vspace phantom hphantom vphantom "
        "textsubscript sub ref pageref textcolor color colorbox hyperlink hypertarget raisebox "
        "parbox begin end cite citep citet citealt citealp todo marginpar includegraphics "
        "foreignlanguage selectlanguage fontspec trailingcitation hskip kern exi exr exp",
        1,
    )
    | _each("rule setlength fontsize", 2)
    | _each(
        "rm it bf sl sf tt em upshape itshape bfseries mdseries slshape rmfamily sffamily ttfamily "
        "normalfont tiny scriptsize footnotesize small normalsize large Large relax protect xspace "
        "noindent footnotemark rmfnm ob cb db op cp nobreak nopagebreak pagebreak largerpage strut "
        "smallskip medskip bigskip centering raggedright newpage clearpage ignorespaces - / ! @",
        0,
    )
)
_FORMATTING = _each(
    "emph textit textbf textup textrm textsf texttt textsl textmd textnormal text mbox makebox "
    "hbox underline uline ul mathrm mathit mathbf ensuremath liningnums oldstylenums isi ili iai "
    "judge ljudge nogloss jambox llap rlap smash langinfo url",
    None,
)
_SYMBOLS: dict[str, str] = (
    _each(r"\ ; : quad qquad hfill hfil newline linebreak enspace par", " ")
    | _each("emptyset varnothing", "∅")
    | _each("ast textasteriskcentered", "*")
    | _each("sim textasciitilde", "~")
    | {"\\ ": " ", "\\\n": " ", "\\\t": " ", "\\,": "", "\\textbar": "|", "\\textasciicircum": "^"}
    | {"\\textquotesingle": "'", "\\textquotedbl": '"', "\\textasciigrave": "`"}
    | {"\\textless": "<", "\\textgreater": ">", "~": " ", "$": "", "{": "", "}": ""}
)
_ACCENTS = {
    "\\" + name: mark
    for name, mark in zip(
        "`'^~=u.\"rHvdckb",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331",
        strict=True,
    )
}
_TIPA = str.maketrans(
    'ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789@:"', "ɑβɕðɛɸɣɦɪʝʁʎɱŋɔʔʕɾʃθʊʋɯχʏʒʉɨʌɜɥɐɒɤɵɘəːˈ"
)
_RAISED = str.maketrans("0123456789hjwynmŋʕ", "⁰¹²³⁴⁵⁶⁷⁸⁹ʰʲʷʸⁿᵐᵑˤ")
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
_LIGATURE = re.compile("|".join(_LIGATURES))
_LEIPZIG = re.compile(r"\\(?:(First|Second|Third)|([FST])(sg|du|pl)|([A-Z][A-Za-z]{0,5}))")

type Style = Callable[[str], str]


def _ordinary(text: str) -> str:
    return _LIGATURE.sub(lambda match: _LIGATURES[match[0]], text)


def _raised(text: str) -> str:
    return text.translate(_RAISED)


_STYLES: dict[str, Style] = (
    _each("textsc gsc", str.upper)
    | _each("textipa", lambda text: text.translate(_TIPA))
    | {"\\textsuperscript": _raised, "^": _raised}
)
_SMALL_CAPITALS = ("\\sc", "\\scshape")

BUILT_IN = {"\\textsc", "\\emph", "\\textit", "\\textbf", "\\label", "\\footnote", PARAGRAPH}
BUILT_IN |= {"\\is", "\\il", "\\isi", "\\ili", "\\ob", "\\cb", "\\db", "\\\\", "\\begin", "\\end"}


@cache
def _letters() -> dict[str, str]:
    codes = get_builtin_uni2latex_dict().items()
    return {latex.strip("{}"): chr(code) for code, latex in reversed(list(codes))}


@cache
def _symbol(command: str) -> str:
    if command in _letters():
        return _letters()[command]
    if not command[1:].isalpha():
        return command[1:] if command[1:] in "#$%&_{}" else ""
    try:
        text = LatexNodes2Text().latex_to_text(command + " ").strip()
    except AttributeError, IndexError, KeyError, TypeError:  # it wanted arguments
        return ""
    return text if len(text) == 1 else ""


def _abbreviation(command: str) -> str:
    """The macros of the leipzig and langsci-lgr packages: `\\Erg`, `\\Tsg`, `\\PST`."""
    match = _LEIPZIG.fullmatch(command)
    if not match:
        return ""
    person = str("FST".index((match[1] or match[2])[0]) + 1) if match[1] or match[2] else ""
    return person + (match[3] or match[4] or "").upper()


def printed(tokens: Tokens, unknown: set[str], glosses: bool = False) -> str:
    """The text, with single spaces. Commands that are defined nowhere are added to `unknown`."""
    stream = Stream(tokens)
    styles: list[Style] = [_ordinary]
    accent = ""
    parts = []
    while stream.rest:
        token, text = stream.rest.pop(), ""
        if token == "{":
            styles.append(styles[-1])
        elif token == "}":
            styles = styles[:-1] or styles
        elif token in _STYLES:
            stream.push([*stream.argument(), "}"])
            styles.append(_STYLES[token])
        elif token in _SMALL_CAPITALS:
            styles[-1] = str.upper
        elif token in _ACCENTS:
            accent = _ACCENTS[token] + accent
        elif token[0] == "\\" or token in ("~", "$", "_"):
            text = _command(token, stream, unknown, glosses)
        else:
            text = styles[-1](token)
        if accent and text:
            text, accent = text[0].replace("ı", "i") + accent + text[1:], ""
        parts.append(text)
    text = " ".join("".join(parts).split())
    return nfc("".join(c for c in text if unicodedata.category(c) != "Cc"))


def _command(token: str, stream: Stream, unknown: set[str], glosses: bool) -> str:
    if token in _SYMBOLS:
        return _SYMBOLS[token]
    if token == "_" or token in _SILENT:
        for _ in range(_SILENT.get(token, 1)):
            stream.skip("*")
            while stream.option() is not None:
                pass
            stream.argument()
        if token == "\\footnotemark":
            stream.option()
        return ""
    if token in _FORMATTING:
        return ""
    if text := _symbol(token) or (glosses and _abbreviation(token)):
        return text
    # With an argument it is most likely a font; without one, a letter may be missing.
    has_argument = stream.peek() == "{" and stream.rest[-2:-1] != ["}"]
    unknown.add(token)
    return "" if has_argument else UNKNOWN
