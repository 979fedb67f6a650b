"""What each tier of an ELAN file holds: by the config, else by its name, its type or its place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from corpus.keys import ANNOTATED
from preprocess.interlinear import shows_morphs
from preprocess.languages import tier_name
from preprocess.readers.elan_tiers import Tier, link_by_time, report_loose
from preprocess.source import Source

FURTHER = "further-tier"
"""The linguistic type of the tiers that the writer gives no role, whatever their names."""
NO_LANGUAGE = "und"

# In order of precedence: "morph gloss" is a gloss, and "word pos" a part of speech.
_NAMES = {
    "note": "note notes nt comment comments com cmt notas nota lit literal",
    "phones": "ph phone phones phoneme phonemes syllable syllables",
    "id": "ref id segnum number",
    "paragraph": "paragraph",
    "homograph": "hn",
    "kind": "mt",
    "word_gloss": "wg we",
    "pos": "pos ps msa rx cat category",
    "translation": "translation translations trans tr trl ft fte ftn ftr fe fn free traducción "
    "traduccion traduction tradução übersetzung перевод",
    "glosses": "gloss glosses gl gls ge gn gr glosa glosas glose gloses glosse glossen глоссы",
    "underlying": "underlying cf lexeme",
    "morphs": "morph morphs morpheme morphemes mb mph morfema morfemas morphem morphème морфемы",
    "word": "word words wd wrd mot mots wort palabra palabras palavra token tokens слова",
    "text": "text tx txt transcription transcript transcripción trs utterance utterances sentence "
    "sentences phrase speech spch orthography orth äußerung",
}
_LANGUAGES = {
    "en": "en eng english ge fte fe we",
    "es": "es spa spanish español castellano glosa glosas traducción traduccion",
    "fr": "fr fra fre french français glose gloses traduction",
    "pt": "pt por portuguese português tradução",
    "de": "de deu ger german deutsch",
    "ru": "ru rus russian русский перевод",
    "id": "ind indonesian",
    "zh": "zh zho cmn chinese",
    "tpi": "tpi pisin",
}
_FLEX_NAME = re.compile(r"(?:^|[_-])(phrase|word|morph)-(txt|gls|[a-zA-Z]+)-([a-z]{2,3}(?:-.+)?)$")
_LINE_ROLES = ("morphs", "underlying", "glosses")
_CONFIG_HINT = (
    "Name the tiers under the language in config.yaml:\n"
    "  tiers:\n    text: NAME\n    word: NAME\n    morphs: NAME\n    glosses: NAME\n"
    "    translation: NAME"
)

type Route = tuple[Tier, ...]


@dataclass
class Level:
    """The tier with an annotation for each sentence, word or morph, and those that go with it."""

    route: Route
    """The way down from the level above."""
    tiers: list[tuple[Tier, Route]] = field(default_factory=list)
    """With the way down from this level. The surest come first."""
    below: Level | None = None

    def all_tiers(self) -> Iterator[Tier]:
        yield from (tier for tier, _ in self.tiers)
        yield from self.below.all_tiers() if self.below else ()


def _words_of(name: str) -> list[str]:
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()
    return re.findall(r"[^\W\d_]+", re.sub("parts?.of.speech|word.class", "pos", spaced))


def _first(table: dict[str, str], words: list[str]) -> str:
    return next((key for key, names in table.items() if set(words) & set(names.split())), "")


def _name_role(source: Source, tier: Tier) -> None:
    if tier.type == FURTHER:
        tier.label, tier.role = tier.name.rpartition("@")[0] or tier.name, "note"
        return
    name, _, speaker = tier.name.partition("@")
    tier.speaker = tier.speaker or speaker
    tier.label, words = name, _words_of(name)
    if flex := _FLEX_NAME.search(name):
        level, item, language = flex.groups()
        tier.language = "" if language == NO_LANGUAGE else language
        tier.label = tier_name("form", tier.language) if item == "txt" else item
        words = ["ft"] if (level, item) == ("phrase", "gls") else [level if item == "txt" else item]
    if words[-2:] == ["morph", "type"]:
        words = ["mt"]
    tier.language = tier.language or _first(_LANGUAGES, words)
    called = {tier.name.casefold(), name.casefold(), tier.type.casefold()}
    asked = (role for role, names in source.tiers.items() if called & set(map(str.casefold, names)))
    roles = (
        next(asked, ""),
        _first(_NAMES, words),
        "" if tier.type.endswith("-item") else _first(_NAMES, _words_of(tier.type)),
    )
    tier.role, tier.certainty = next(((r, 3 - n) for n, r in enumerate(roles) if r), ("", 0))
    if tier.role == "morph_pos":
        tier.role = "pos"


def _is_speech(tier: Tier) -> bool:
    roles = {route[-1].role for route in tier.routes()} - {"", "note"}
    divided = not tier.role and any(child.divides for child in tier.children)
    if tier.role in ("note", "word", "morphs"):
        return False
    return tier.role in ("text", "id", "paragraph") or bool(roles) or divided


def _speech_tiers(tops: list[Tier]) -> list[Tier]:
    speech = [tier for tier in tops if _is_speech(tier)]
    unnamed = [tier for tier in tops if not tier.role and tier not in speech]
    if not speech and len(unnamed) == 1 and any(unnamed[0].values()):
        return unnamed
    # A further speaker's tier has a participant of its own, and the same type as the first's.
    for tier in unnamed:
        new = tier.speaker and tier.speaker not in {other.speaker for other in speech}
        if new and (not speech or tier.type in {other.type for other in speech}):
            speech.append(tier)
    return speech or [tier for tier in tops if tier.role in ("word", "morphs")]


def _adopt(source: Source, tier: Tier, speech: list[Tier]) -> None:
    """An independent tier of translations, notes or words goes with the speech at the same time."""
    hosts = [host for host in speech if host.speaker == tier.speaker] or speech
    loose = tier.annotations
    if tier.role == "word":
        tier.constraint = "Included_In"
    for host in hosts:
        host.children.append(tier)
        loose = link_by_time(tier, host, loose)
    report_loose(source, tier, loose)


def _division(tier: Tier, roles: tuple[str, ...]) -> Route:
    """The way down to the tier that divides this one into units with one of these roles."""
    routes = [r for r in tier.routes() if r[-1].divides and any(_filled(r[-1]))]
    routes = [r for r in routes if not any(t.divides and t.role in roles for t in r[:-1])]
    named = [route for route in routes if route[-1].role in roles]
    return min(named, key=lambda route: roles.index(route[-1].role), default=())


def _filled(tier: Tier) -> Iterator[str]:
    for each in (tier, *(route[-1] for route in tier.routes())):
        yield from each.values()


def _level(tier: Tier, route: Route, role: str, below: Level | None) -> Level:
    routes = [r for r in tier.routes() if not (below and below.route[-1] in r)]
    tiers = [(tier, ()), *((r[-1], r) for r in routes)]
    tiers = [(each, r) for each, r in tiers if any(each.values())]
    if not tier.role or (route and tier.role == "text"):
        tier.role, tier.certainty = role, 0
    return Level(route, sorted(tiers, key=lambda pair: -pair[0].certainty), below)


def _holds_sentences(tier: Tier) -> bool:
    values = list(tier.values())
    spaced = sum(" " in value or value.isdecimal() for value in values)
    return tier.role in ("id", "text", "") and 2 * spaced > len(values)


def _sentence_route(top: Tier) -> Route:
    """Down from paragraphs or turns, if there are any, to their sentences."""
    inner = (c for c in top.children if c.divides and (_holds_sentences(c) or c.role == "id"))
    child = next(inner, None)
    if child is None and top.role == "paragraph":
        child = next((child for child in top.children if child.divides), None)
    return (top, child) if child else (top,)


def _glossed(tier: Tier, glosses: Tier) -> Iterator[tuple[str, str]]:
    for annotation in tier.annotations:
        for line in annotation.on([glosses]):
            yield from zip(annotation.value.split(), line.value.split(), strict=False)


def _name_lines(sentence: Tier, level: Level) -> None:
    """Tell ids from text, and find the line that a whole line of glosses stands under."""
    tiers = [tier for tier, _ in level.tiers]
    has_text = any(tier.role == "text" for tier in tiers if tier is not sentence)
    numbered = all(value.replace(".", "").isdecimal() for value in sentence.values())
    if sentence.certainty < 3 and (numbered or (has_text and sentence.certainty < 2)):
        sentence.role = "id" if numbered or not _holds_sentences(sentence) else "text"
    for tier, route in level.tiers:
        above = (sentence, *route)[-2] if route else tier
        if tier.role == "glosses" and not above.role and shows_morphs(_glossed(above, tier)):
            above.role = "morphs"
        if not tier.role and tier.language and route:
            tier.role = "translation"


def _layout(top: Tier) -> Level:
    route = _sentence_route(top)
    sentence = route[-1]
    words = None
    if to_words := _division(sentence, ("word", "text", "", "morphs", "underlying")):
        to_morphs = _division(to_words[-1], ("morphs", "underlying", ""))
        morphs = _level(to_morphs[-1], to_morphs, "morphs", None) if to_morphs else None
        words = _level(to_words[-1], to_words, "word", morphs)
    level = _level(sentence, (), "text", words)
    level.route = route
    _name_lines(sentence, level)
    return level


def layouts(source: Source, tops: list[Tier]) -> list[Level]:
    """The sentence level of each speaker."""
    tops = [top for top in tops if any(_filled(top))]
    tiers = [tier for top in tops for tier in (top, *(route[-1] for route in top.routes()))]
    if not tiers:
        raise source.error(0, "it has no annotations.")
    for tier in tiers:
        _name_role(source, tier)
    speech = _speech_tiers(tops)
    for top in tops:
        if speech and top not in speech and top.role:
            _adopt(source, top, speech)
    levels = [_layout(top) for top in speech]
    _check(source, [tier for tier in tiers if any(tier.values())], levels)
    return levels


def _check(source: Source, tiers: list[Tier], levels: list[Level]) -> None:
    used = [tier for level in levels for tier in level.all_tiers()]
    found = "Its tiers are " + ", ".join(f'"{tier.name}"' for tier in tiers) + ". "
    if not levels:
        raise source.error(0, f"no tier is known to hold the transcription. {found}{_CONFIG_HINT}")
    roles = {tier.role for tier in used}
    if "glosses" not in roles and any(not tier.role for tier in tiers):
        message = f"no tier is known to hold glosses. {found}{_CONFIG_HINT}"
        if source.key in ANNOTATED and not roles & set(_LINE_ROLES):
            raise source.error(0, message)
        if source.key in (*ANNOTATED, ""):
            source.set_aside(0, message)
    for tier in tiers:
        if tier not in used:
            source.set_aside(tier.line, f'the tier "{tier.name}" goes with no sentence: not read.')
