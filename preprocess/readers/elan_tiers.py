"""An ELAN file as a tree of tiers, and under each annotation its dependants in order."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from preprocess import xml
from preprocess.source import Source


@dataclass(eq=False, slots=True)
class Annotation:
    value: str
    line: int
    id: str
    parent_id: str | None
    previous_id: str | None
    slots: tuple[str | None, str | None]
    start: int | None
    end: int | None
    under: dict[Tier, list[Annotation]] = field(default_factory=dict)

    def on(self, route: Sequence[Tier]) -> list[Annotation]:
        """Its dependants on the last of these tiers, each a child of the one before."""
        found = [self]
        for tier in route:
            found = [child for parent in found for child in parent.under.get(tier, ())]
        return found


@dataclass(eq=False)
class Tier:
    name: str
    type: str
    constraint: str
    speaker: str
    language: str
    line: int
    annotations: list[Annotation]
    children: list[Tier] = field(default_factory=list)
    label: str = ""
    """Its name as a further tier: the same for every speaker."""
    role: str = ""
    certainty: int = 0
    """What shows the role: 3 the config, 2 the tier's name, 1 its type, 0 its place."""

    def values(self) -> Iterator[str]:
        return (annotation.value for annotation in self.annotations if annotation.value)

    @property
    def divides(self) -> bool:
        return self.constraint.endswith(("Subdivision", "Included_In"))

    def routes(self) -> list[tuple[Tier, ...]]:
        """The way down to each descendant, the nearest first."""
        routes: list[tuple[Tier, ...]] = [(child,) for child in self.children]
        for route in routes:
            routes += [(*route, child) for child in route[-1].children]
        return routes


def _annotation(element: xml.Element, times: dict[str | None, int]) -> Annotation:
    slots = element.get("TIME_SLOT_REF1"), element.get("TIME_SLOT_REF2")
    # Tabs stay: they separate the words of a line whose words hold spaces.
    cells = element.findtext("ANNOTATION_VALUE", "").strip().split("\t")
    return Annotation(
        "\t".join(map(xml.tidy, cells)),
        element.sourceline or 0,
        element.get("ANNOTATION_ID", ""),
        element.get("ANNOTATION_REF"),
        element.get("PREVIOUS_ANNOTATION"),
        slots,
        times.get(slots[0]),
        times.get(slots[1]),
    )


def _in_order(siblings: list[Annotation]) -> list[Annotation]:
    following = {annotation.previous_id: annotation for annotation in siblings}
    chain = []
    annotation = following.pop(None, None)
    while annotation is not None:
        chain.append(annotation)
        annotation = following.pop(annotation.id, None)
    return chain if len(chain) == len(siblings) else siblings


def _link_by_reference(tier: Tier, parent: Tier) -> list[Annotation]:
    by_id: dict[str | None, Annotation] = {a.id: a for a in parent.annotations}
    loose = []
    for annotation in tier.annotations:
        if annotation.parent_id in by_id:
            by_id[annotation.parent_id].under.setdefault(tier, []).append(annotation)
        else:
            loose.append(annotation)
    for above in parent.annotations:
        if len(above.under.get(tier, ())) > 1:
            above.under[tier] = _in_order(above.under[tier])
    return loose


def _link_by_slot(tier: Tier, parent: Tier, loose: list[Annotation]) -> list[Annotation]:
    # The words of a time subdivision mostly have no times, but each starts where the last ended.
    starting = {annotation.slots[0]: annotation for annotation in loose if annotation.slots[0]}
    linked = set()
    for above in parent.annotations:
        slot = above.slots[0]
        while slot != above.slots[1] and slot in starting:
            annotation = starting.pop(slot)
            above.under.setdefault(tier, []).append(annotation)
            linked.add(annotation)
            slot = annotation.slots[1]
    return [annotation for annotation in loose if annotation not in linked]


def link_by_time(tier: Tier, parent: Tier, loose: list[Annotation]) -> list[Annotation]:
    """Put each annotation under the one that holds its middle. Returns those that none holds."""
    timed = sorted(parent.annotations, key=lambda annotation: annotation.start or 0)
    starts = [annotation.start or 0 for annotation in timed]
    left = []
    for annotation in sorted(loose, key=lambda annotation: annotation.start or 0):
        times = [time for time in (annotation.start, annotation.end) if time is not None]
        middle = sum(times) / len(times) if times else -1
        index = bisect_right(starts, middle) - 1
        if index >= 0 and middle <= (timed[index].end or 0):
            timed[index].under.setdefault(tier, []).append(annotation)
        else:
            left.append(annotation)
    return left


def report_loose(source: Source, tier: Tier, loose: list[Annotation]) -> None:
    for annotation in loose:
        if annotation.value:
            reason = f'"{annotation.value}" on the tier "{tier.name}" belongs to no annotation.'
            source.set_aside(annotation.line, reason)


def _link(source: Source, tier: Tier, parent: Tier) -> None:
    parent.children.append(tier)
    loose = _link_by_reference(tier, parent)
    if tier.constraint == "Time_Subdivision":
        loose = _link_by_slot(tier, parent, loose)
    report_loose(source, tier, link_by_time(tier, parent, loose) if loose else [])


def top_tiers(source: Source, root: xml.Element) -> list[Tier]:
    """The tiers that have no parent."""
    times = {
        slot.get("TIME_SLOT_ID"): int(slot.get("TIME_VALUE"))
        for slot in root.iterfind("TIME_ORDER/TIME_SLOT")
        if slot.get("TIME_VALUE", "").isdecimal()
    }
    constraints = {
        kind.get("LINGUISTIC_TYPE_ID"): kind.get("CONSTRAINTS", "")
        for kind in root.iterfind("LINGUISTIC_TYPE")
    }
    tiers = {
        element: Tier(
            xml.attribute(element, "TIER_ID"),
            xml.attribute(element, "LINGUISTIC_TYPE_REF"),
            constraints.get(element.get("LINGUISTIC_TYPE_REF"), ""),
            xml.attribute(element, "PARTICIPANT"),
            xml.attribute(element, "LANG_REF").removeprefix("und"),
            element.sourceline or 0,
            [_annotation(child, times) for child in element.iterfind("ANNOTATION/*")],
        )
        for element in root.iterfind("TIER")
    }
    by_name = {tier.name: tier for tier in tiers.values()}
    tops = []
    for element, tier in tiers.items():
        if element.get("PARENT_REF") and (
            above := by_name.get(xml.attribute(element, "PARENT_REF"))
        ):
            _link(source, tier, above)
        else:
            tops.append(tier)
    return tops
