"""Describes a language's data, for `morphloom check` and the report alike."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path

from corpus import record
from corpus.model import Text, Word, sentences
from corpus.record import Record
from eval import consistency
from preprocess import items, orthography, tokenizer, verses
from preprocess.items import Corpora
from preprocess.orthography import Difference
from preprocess.tokenizer import Tokenizer
from preprocess.words import counted, learned_tokenizer

type Counts = Mapping[str, Counter[str]]

_MOST_ROWS = 40
_MOST_FILES = 20
_FEW_WORDS = 500
_MOST_FINDINGS, _MOST_PLACES = 15, 2
# Any two stories may both have "He said."
_LEAST_REPEATED, _SAME_TEXT = 5, 0.3


def _table(
    title: str, header: Sequence[str], rows: Sequence[Sequence[object]], most: int = _MOST_ROWS
) -> Record:
    shown = [[f"{c:,}" if isinstance(c, int) else str(c) for c in row] for row in rows]
    if len(shown) > most:
        shown[most:] = [[f"and {len(rows) - most:,} more"] + [""] * (len(header) - 1)]
    return {"title": title, "header": header, "rows": shown}


def _share(part: float, whole: float) -> str:
    """Never rounded to all or to nothing, which would hide the exceptions."""
    if not whole:
        return ""
    return f"{min(max(part / whole, 0.01), 0.99) if 0 < part < whole else part / whole:.0%}"


def _words(texts: Sequence[Text]) -> list[Word]:
    return [w for text in texts for s in text.sentences for w in s.words if not w.punctuation]


def _by_file(texts: Sequence[Text]) -> dict[str, list[Text]]:
    files: dict[str, list[Text]] = {}
    for text in texts:
        files.setdefault(dict(text.others)["file"], []).append(text)
    return files


def _sources(corpora: Corpora, dividers: Mapping[str, Tokenizer]) -> Iterator[list[object]]:
    for key, corpus in corpora.items():
        files = _by_file(corpus)
        together = {f"{len(files)} files": list(corpus)}
        for file, texts in (files if len(files) <= _MOST_FILES else together).items():
            words, own = _words(texts), sentences(texts)
            total = dividers[key].count_words(texts).total()
            done = [sum(w.segmented for w in words), sum(w.analysed for w in words)]
            translated = sum(bool(sentence.translations) for sentence in own)
            yield [key, file, len(texts), len(own), total, *done, translated]


def _statistics(words: Sequence[Word]) -> list[list[object]]:
    """What the papers report of their corpora."""
    segmented = [word for word in words if word.segmented]
    morphs = [morph for word in segmented for morph in word.morphs]
    types = Counter(word.form.lower() for word in words)
    rows: list[list[object]] = [
        ["Words", len(words)],
        ["Distinct words", len(types)],
        ["Distinct words that occur once", _share(list(types.values()).count(1), len(types))],
        ["Words divided into morphs", _share(len(segmented), len(words))],
        ["Words analysed: every morph glossed", _share(sum(w.analysed for w in words), len(words))],
        ["Words with a part of speech", _share(sum(bool(w.pos) for w in words), len(words))],
        ["Morphs with a part of speech", _share(sum(bool(m.pos) for m in morphs), len(morphs))],
        ["Words glossed only as a whole", sum(bool(w.gloss and not w.morphs) for w in words)],
        ["Words with a program's guess, not used", sum(w.status == "predicted" for w in words)],
        ["Morphs in a word", f"{len(morphs) / len(segmented):.2f}" if segmented else ""],
        ["Distinct morphs", len({morph.form for morph in morphs})],
        ["Distinct underlying morphs", len({morph.underlying for morph in morphs} - {""})],
        ["Distinct glosses", len({morph.gloss for morph in morphs} - {""})],
        ["Distinct morph and gloss pairs", len({(m.form, m.gloss) for m in morphs if m.gloss})],
        ["Distinct parts of speech", len({word.pos for word in words} - {""})],
    ]
    return [row for row in rows if row[1] not in (0, "", "0%")]


def _marks(divider: Tokenizer, counts: Counts) -> list[list[str]]:
    """Those that the words have: the tokenizer also knows some by default."""
    forms = {form for words in counts.values() for form in words if not form.isalpha()}
    found = [
        {form[0] for form in forms} & set(divider.initial),
        {mark for form in forms for mark in form[1:-1]} & set(divider.medial),
        {form[-1] for form in forms} & set(divider.final),
    ]
    return [[" ".join(sorted(marks)) for marks in found]] if any(found) else []


def _look_alikes(texts: Sequence[Text]) -> Iterator[list[str]]:
    for tier, attribute in (("morph", "form"), ("gloss", "gloss")):
        counts: Counter[str] = Counter()
        first: dict[str, tuple[Text, str]] = {}
        for text in texts:
            for sentence in text.sentences:
                for morph in (m for w in sentence.words if w.segmented for m in w.morphs):
                    value = getattr(morph, attribute)
                    counts[value] += 1
                    first.setdefault(value, (text, sentence.id))
        for *forms, characters in orthography.look_alikes(counts):
            text, number = first[forms[1]]
            place = f"{dict(text.others)['file']}: {text.id}, {number}"
            yield [tier, *(f"{form} ({counts[form]})" for form in forms), characters, place]


def _inconsistencies(found: Sequence[consistency.Finding], everything: bool) -> Record:
    rows: list[list[object]] = []
    for finding in found:
        places = [str(place) for place in finding.places]
        readings = f"{finding.odd} ({len(places)})", f"{finding.usual} ({finding.usual_count})"
        shown = places[0] if everything else "; ".join(places[:_MOST_PLACES])
        rows.append([finding.kind, finding.subject, *readings, shown])
        rows += (["", "", "", "", place] for place in places[1:] if everything)
    header = ("Kind", "Morph or word", "Rarer", "Usual", "The rarer is in")
    return _table(
        "Possible inconsistencies", header, rows, len(rows) if everything else _MOST_FINDINGS
    )


def _differences(corpora: Corpora, counts: Counts, divider: Tokenizer) -> list[Difference]:
    """Between every two keys, the one with fewer distinct words first; and within `igt`."""
    pairs = combinations(sorted(counts, key=lambda key: len(counts[key])), 2)
    found = [orthography.difference(a, counts[a], b, counts[b]) for a, b in pairs]
    # One text in an older spelling is as harmful as a whole source in it.
    for file, texts in _by_file(corpora.get("igt", ())).items():
        own = counted(texts, divider)
        rest = counts["igt"] - own
        if own.total() <= rest.total():
            apart = orthography.difference(file, own, "the rest of igt", rest)
            found += [apart] if apart and apart.rival else []
    return [difference for difference in found if difference]


def _rivalry(found: Difference) -> str:
    own = ((found.one, found.only_one), (found.other, found.only_other))
    letters = ", and ".join(f"only {name} has {only}" for name, only in own if only)
    # The analysed texts' spelling is the one that a person chose, so it is the last to change.
    keys = ("bible", "monolingual", "lexicon", "parallel", "paradigms", "grammar")
    key = next((key for key in keys if key in (found.one, found.other)), "igt")
    return (
        f"{found.one} and {found.other} seem to be spelt differently: {letters}. "
        f"{found.shared:.0%} of the words of {found.one} occur in {found.other}. To map one "
        f'spelling to the other, add "respell: {{{key}: {{OLD: NEW}}}}" under the language.'
    )


def _repeats(texts: Sequence[Text]) -> Iterator[str]:
    """Files that hold the same text, as an ELAN transcript and its FLEx analysis do."""
    files = {
        file: {s.skeleton for text in own if text.running for s in text.sentences} - {""}
        for file, own in _by_file(texts).items()
    }
    for (one, ours), (other, theirs) in combinations(files.items(), 2):
        shared = len(ours & theirs)
        if shared >= max(_LEAST_REPEATED, _SAME_TEXT * min(len(ours), len(theirs))):
            yield (
                f"{one} and {other} have {shared:,} sentences in common. Both copies go to the "
                "same side of a split, but each counts twice: keep the better file only."
            )


def _glossed_whole(words: Sequence[Word]) -> list[str]:
    count = sum(bool(word.gloss and not word.morphs) for word in words)
    finding = (
        f"{count:,} of {len(words):,} words are glossed as a whole, with no division into morphs. "
        "They are no evidence about morphs, and are neither trained nor tested on."
    )
    return [finding] if count > len(words) / 10 else []


def _verses(corpora: Corpora) -> list[list[object]]:
    if not {"bible", "source_bible"} <= corpora.keys():
        return []
    found = verses.align(corpora["source_bible"], corpora["bible"])
    pairs = sum(len(text.sentences) for text in found.texts)
    return [[pairs, found.target_only, found.source_only, " ".join(found.renumbered)]]


def survey(corpora: Corpora, set_aside: Sequence[Record], everything: bool = False) -> Record:
    """`everything` lists every inconsistency, with all its places."""
    divider = learned_tokenizer(corpora)
    # The language's tokenizer has not seen these, and they may have other marks for letters.
    apart = {"parallel", "more_parallel", "source_bible"}
    dividers = {k: tokenizer.learn(t) if k in apart else divider for k, t in corpora.items()}
    counts = {k: counted(t, dividers[k]) for k, t in corpora.items() if k != "source_bible"}
    annotated = [*corpora.get("igt", ()), *corpora.get("grammar", ())]
    words = _words(annotated)
    twins = list(_look_alikes([*annotated, *corpora.get("lexicon", ())]))
    differences = _differences(corpora, counts, divider)
    findings = [_rivalry(found) for found in differences if found.rival]
    findings += [*_repeats(annotated), *_glossed_whole(words)]
    inconsistent = consistency.findings(annotated)
    advice = []
    if inconsistent:
        advice.append(
            f"Look through the possible inconsistencies in your analyses ({len(inconsistent):,}), "
            "likeliest first: `morphloom check --all` lists them with all their places."
        )
    if twins:
        advice.append(f"Spell alike the {len(twins)} morphs and glosses that only look alike.")
    if set_aside:
        advice.append(f"Look at the {len(set_aside)} things that were set aside.")
    if not any(word.segmented for word in words) and not {"parallel", "paradigms"} & set(corpora):
        advice.append(
            'Gloss a text, and list it under "igt": a few hundred analysed words are enough to '
            "start segmenting, glossing and inflecting."
        )
    if 0 < (analysed := sum(word.analysed for word in words)) < _FEW_WORDS:
        advice.insert(
            0,
            f"Gloss more text, in several short pieces. With {analysed} analysed words, most new "
            "words have a morph that no model has seen, and the scores are very uncertain.",
        )
    sizes = ("Texts", "Sentences", "Words", "Segmented", "Analysed", "Translations")
    marks = _marks(divider, counts)
    spellings = [[d.one, d.other, f"{d.shared:.0%}", d.only_one, d.only_other] for d in differences]
    compared = ("Source", "Compared with", "Words found there", "Its own letters", "The other's")
    alike = ("Tier", "Usual", "Rarer", "Characters", "The rarer is first in")
    aligned = ("Passages", "Only in bible", "Only in source_bible", "Books renumbered")
    tables = [
        _table("Sources", ("Key", "File", *sizes), list(_sources(corpora, dividers))),
        _table("Annotated words", ("", ""), _statistics(words)),
        _table("Marks that count as letters", ("At a word's start", "Inside", "At its end"), marks),
        _table("Look-alike spellings", alike, twins),
        _inconsistencies(inconsistent, everything),
        _table("Spelling across sources", compared, spellings),
        _table("Verses aligned", aligned, _verses(corpora)),
    ]
    in_order = sorted(set_aside, key=lambda found: (found["file"], found["line"]))
    problems = [[found["file"], found["line"] or "", found["reason"]] for found in in_order]
    return {"tables": tables, "findings": findings, "advice": advice, "set_aside": problems}


def overlap_table(splits: Mapping[str, Record]) -> Record:
    """The size of each split's parts, and how much of its test set training has seen."""
    rows = []
    for name, split in splits.items():
        test, sizes = split["parts"]["test"], [part["words"] for part in split["parts"].values()]
        seen = [_share(test[f"{unit}_seen"], test[unit]) for unit in ("words", "sentences")]
        rows.append([name, *sizes, *seen, " ".join([split["skipped"], *split["notes"]]).strip()])
    header = ("Split", "Train", "Dev", "Test", "Test items seen", "Test sentences seen", "")
    return _table("Splits, in words, forms or pairs", header, rows)


def save(settings: Record, path: Path, *corpora: Path) -> None:
    listed = (record.read(corpus.with_suffix(".set-aside.json")) for corpus in corpora)
    set_aside = [problem for found in listed for problem in found["set_aside"]]
    record.write(survey(items.load(corpora), set_aside), path)
