"""What each column of a table holds: by the user's `tiers`, by its header, or by its contents."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import permutations
from statistics import fmean

from rapidfuzz import fuzz

from corpus import leipzig
from corpus.errors import InputError
from corpus.model import Named
from preprocess import numerals, segmented
from preprocess.grid import SAMPLE, TITLE_ROWS, Row, Sheet, is_spaced

_USUAL = {
    "word": "word, wordform, word form, form, surface, surface form, inflected, inflected form, "
    "token, orthography, orthographic, spelling, palabra, forma, mot, forme, palavra, слово, "
    "словоформа",
    "morphs": "morph, morpheme, segmentation, segmented, segmented form, segmented word, segment, "
    "morpheme break, morpheme breakdown, breakdown, morphemic, parse, analysis, analyzed word, "
    "mb, morfema, segmentación, morphème, segmentação, морфемы",
    "underlying": "underlying, underlying form, canonical, canonical segmentation",
    "glosses": "gloss, glosses, morpheme gloss, morpheme glosses, glossing, ge, glosa, glose, "
    "глоссы",
    "word_gloss": "word gloss",
    "pos": "pos, part of speech, word class, category, ps",
    "morph_pos": "morph pos, morpheme pos",
    "lemma": "lemma, lemmata, lexeme, headword, citation form, infinitive, lema, lemme, лемма",
    "features": "feature, tag, msd, cell, paradigm cell, inflection, feats, unimorph, rasgo",
    "text": "text, sentence, example, transcription, primary text, utterance, vernacular, tx, "
    "texto, oración, phrase",
    "translation": "translation, free translation, translated text, meaning, definition, ft, "
    "traducción, traduction, tradução, перевод",
    "id": "id, ref, sentence id, example id",
    "speaker": "speaker, participant",
    "source": "source, src, source text, source sentence",
    "target": "target, tgt, trg, target text, target sentence",
}
_ROLE = {name: role for role, names in _USUAL.items() for name in names.split(", ")}
_CATEGORIES = ("tense", "aspect", "mood", "voice", "polarity", "person", "number", "gender", "case")
_NOT_NAME = re.compile(r"\(.*\)|[\W_]+")
_FEATURES = re.compile(r"[^\s;]+(;\s?[^\s;]+)+;?|[A-Z0-9][A-Z0-9.+/:]*")
_BUNDLE = re.compile(r"[A-Z\d.+/:]+(;\s?[A-Z\d.+/:]+)+")
_BOUNDARY = re.compile(r"[-=~+|!/.·_ –]")
_GLANCE = 12


@dataclass
class Table:
    sheet: Sheet
    header: Row | None
    rows: list[Row]
    roles: dict[str, list[int]] = field(default_factory=dict)

    def sample(self, column: int) -> list[str]:
        return [row.cell(column) for row in self.rows[:SAMPLE]]

    def value(self, row: Row, role: str) -> str:
        """Features may be spread over several columns; otherwise the first filled one counts."""
        cells = [cell for column in self.roles.get(role, ()) if (cell := row.cell(column))]
        if role == "features" and len(self.roles.get(role, ())) > 1:
            # A program that took the persons for numbers has saved 3 as 3.0.
            return ";".join(str(numerals.whole(cell) or cell) for cell in cells)
        return cells[0] if cells else ""

    def values(self, role: str) -> list[str]:
        return [self.value(row, role) for row in self.rows[:SAMPLE]]

    def name(self, column: int) -> str:
        return (self.header.cell(column) if self.header else "") or f"column {column + 1}"

    def free(self) -> list[int]:
        """The columns that hold something and have no role yet."""
        filled = {n for row in self.rows for n, cell in enumerate(row.cells) if cell}
        return sorted(filled.difference(*self.roles.values()))

    def others(self, row: Row, columns: Sequence[int]) -> Named:
        return tuple((self.name(n), row.cell(n)) for n in columns if row.cell(n))

    def rename(self, old: str, new: str) -> None:
        """Lets one role stand in for another that no column has."""
        if self.has(old) and not self.has(new):
            self.roles[new] = self.roles.pop(old)

    def has(self, *roles: str) -> bool:
        return all(role in self.roles for role in roles)


def _usual_role(cell: str) -> str | None:
    name = " ".join(_NOT_NAME.sub(" ", cell.casefold()).split())
    return _ROLE.get(name) or _ROLE.get(name.removesuffix("s"))


def _by_header(row: Row, tiers: Mapping[str, Sequence[str]]) -> dict[str, list[int]]:
    cells = [cell.casefold() for cell in row.cells]
    named = {
        role: [cells.index(name.casefold()) for name in names if name.casefold() in cells]
        for role, names in tiers.items()
        for names in [[name for name in names if not name.isdecimal()]]
    }
    roles = {role: found for role, found in named.items() if found}
    taken = set().union(*roles.values())
    for column, cell in enumerate(row.cells):
        if column not in taken and (role := _usual_role(cell)):
            roles.setdefault(role, [column])
    # In one order, so that a cell has the same features in every file.
    categories = [n for name in _CATEGORIES for n, cell in enumerate(cells) if cell == name]
    if "lemma" in roles and categories:
        roles.setdefault("features", categories)
    return roles


def _start(sheet: Sheet) -> tuple[int, dict[str, list[int]]]:
    """The first row below any title, and the roles that it names if it is a header."""
    filled = [sum(map(bool, row.cells)) for row in sheet.rows[:SAMPLE]]
    # One cell alone is a title only where the rows below it hardly ever look like that.
    narrow = Counter(filled[TITLE_ROWS:] or filled)[1] > len(filled) / 2
    first = 0 if narrow else next((n for n, count in enumerate(filled) if count > 1), 0)
    for number, row in enumerate(sheet.rows[:TITLE_ROWS]):
        roles = _by_header(row, sheet.source.tiers)
        if len(roles) > 1 and 2 * len(roles) >= min(filled[number], 6):
            return number, roles
    # A list may well begin with the word "forma", but then another cell spells it too.
    spellings = [segmented.spelling(cell) for cell in sheet.rows[first].cells if cell]
    entry = len(set(spellings)) < len(spellings)
    return first, {} if entry else _by_header(sheet.rows[first], sheet.source.tiers)


def table(sheet: Sheet) -> Table:
    """The sheet below its title, with the roles that its header and the user's `tiers` give."""
    start, roles = _start(sheet)
    for row in sheet.rows[:start]:
        sheet.set_aside(row.line, f'"{" ".join(row.cells).strip()}" is taken for a title.')
    found = Table(sheet, None, sheet.rows[start:], roles)
    if roles:
        take_header(found)
    width = max((len(row.cells) for row in found.rows), default=0)
    for role, names in sheet.source.tiers.items():
        numbered = [int(name) - 1 for name in names if name.isdecimal() and 0 < int(name) <= width]
        if numbered:
            found.roles = {r: c for r, c in found.roles.items() if not set(c) & set(numbered)}
            found.roles[role] = numbered
    return found


def take_header(found: Table) -> None:
    """The first row is the header, here and wherever it is repeated."""
    header = found.header = found.rows[0]
    found.rows = [row for row in found.rows if row.cells != header.cells]


def share(test: Callable[..., float], *columns: Sequence[str]) -> float:
    """The mean of `test` over the rows that have all these cells."""
    results = [test(*cells) for cells in zip(*columns, strict=True) if all(cells)]
    return fmean(results) if results else 0.0


def _likeness(word: str, morphs: str) -> float:
    letters = (_BOUNDARY.sub("", segmented.spelling(cell)) for cell in (word, morphs))
    return fuzz.ratio(*letters) / 100


def _adds_boundaries(word: str, morphs: str) -> bool:
    return len(_BOUNDARY.findall(morphs)) > len(_BOUNDARY.findall(word))


def _segments(words: Sequence[str], morphs: Sequence[str]) -> float:
    """How well one column spells the other and adds boundaries; 0 if it does not."""
    if segmented.is_tagged(morphs):
        return share(lambda w, m: len(segmented.unspaced(w)) == len(m.split()), words, morphs)
    # A few rows rule out most pairs, of which running text has as many as its words squared.
    filled = [pair for pair in zip(words, morphs, strict=True) if all(pair)]
    few = zip(*filled[:: len(filled) // _GLANCE + 1], strict=True)
    if share(_likeness, *few) < 0.5 or (is_spaced(words) and not is_spaced(morphs)):
        return 0.0
    added = share(_adds_boundaries, words, morphs) - share(_adds_boundaries, morphs, words)
    likeness = share(_likeness, words, morphs)
    lettered = share(lambda word: any(map(str.isalpha, word)), words) > 0.5
    fits = (added > 0.1 and likeness > 0.7) or (added >= 0 and likeness > 0.97)
    return likeness + added / 1000 if fits and lettered else 0.0


def find_segmentation(found: Table) -> None:
    """Words and their morphs are the two columns of which one spells the other."""
    if found.has("word", "morphs"):
        return
    free = found.free()[:30]
    sample = cache(found.sample)
    scores = {
        (word, morphs): _segments(sample(word), sample(morphs))
        for word in found.roles.get("word", free)[: 1 if found.has("word") else None]
        for morphs in found.roles.get("morphs", free)
        if word != morphs
    }
    if any(scores.values()):
        word, morphs = max(scores, key=scores.__getitem__)
        found.roles |= {"word": [word], "morphs": [morphs]}


def _glosses_fit(morphs: Sequence[int], glosses: Sequence[int]) -> bool:
    """Given the number of pieces in each cell."""
    counts = [pair for pair in zip(morphs, glosses, strict=True) if all(pair)]
    divided = [left == right for left, right in counts if left > 1]
    return len(divided) > len(counts) / 5 and fmean(divided) > 0.6


def find_glosses(found: Table) -> None:
    """Glosses are a column that has as many pieces as the morphs."""
    if found.has("glosses"):
        return
    free = found.free()[:30]
    pairs = [(m, g) for m in found.roles.get("morphs", ()) for g in free]
    pieces = cache(lambda n: [len(leipzig.split(cell)) if cell else 0 for cell in found.sample(n)])
    for morphs, glosses in pairs if found.has("morphs") else permutations(free, 2):
        fit = _glosses_fit(pieces(morphs), pieces(glosses))
        if fit and share(_likeness, found.sample(morphs), found.sample(glosses)) < 0.7:
            found.roles |= {"morphs": [morphs], "glosses": [glosses]}
            return


def prose(found: Table) -> list[int]:
    """The free columns of sentences: not numbers, ids, or a corpus's name over and over."""

    def is_prose(cells: list[str]) -> bool:
        long = share(lambda cell: " " in cell or not cell.isascii(), cells)
        return long > 0.5 and 2 * len(set(cells)) > len(cells)

    return [column for column in found.free() if is_prose(found.sample(column))]


def find_features(found: Table) -> None:
    """In a table with no header, UniMorph tags; the other columns are the lemma and the form."""
    free = found.free()
    if found.header or found.has("features") or not 1 < len(free) + len(found.roles) <= 4:
        return
    scores = {n: share(lambda c: bool(_FEATURES.fullmatch(c)), found.sample(n)) for n in free[1:]}
    # A first column of bare capitals or digits more likely holds ids.
    scores |= {n: share(lambda c: bool(_BUNDLE.fullmatch(c)), found.sample(n)) for n in free[:1]}
    best = max(scores, key=scores.__getitem__, default=None)
    if best is not None and scores[best] > 0.8:
        found.roles["features"] = [best]
        missing = [role for role in ("lemma", "word") if not found.has(role)]
        rest = _lemma_first(found) if len(missing) == 2 else found.free()
        found.roles |= {role: [n] for role, n in zip(missing, rest, strict=False)}


def _lemma_first(found: Table) -> list[int]:
    """The free columns. Lemmas are fewer than their forms, whichever of the two stands first."""
    free = found.free()
    filled = [row for row in found.rows if all(map(row.cell, free[:2]))]
    distinct = [len({row.cell(n) for row in filled}) for n in free[:2]]
    fixed = found.sheet.source.key in ("apply", "outputs")  # a weak system repeats its answers
    if fixed or len(free) < 2 or distinct[1] > 0.75 * distinct[0]:
        return free
    found.sheet.set_aside(
        0,
        f"column {free[1] + 1} is taken for the lemmas and column {free[0] + 1} for the forms, as "
        "its values repeat. If that is wrong, add a header: lemma, form, features.",
    )
    return [free[1], free[0]]


def unknown(found: Table, *roles: str) -> InputError:
    """The error that lists the columns, and shows how to name those for `roles`."""
    first = found.header or found.rows[0]
    listed = ", ".join(f'{n} "{cell[:30]}"' for n, cell in enumerate(first.cells[:20], 1))
    example = "".join(f"\n    {role}: {n}" for n, role in enumerate(roles, 1))
    return found.sheet.source.error(
        first.line,
        f"cannot tell which columns hold {' and '.join(roles)}. The columns are {listed}. Give "
        f"their numbers or headers under the language in config.yaml:\n  tiers:{example}",
    )
