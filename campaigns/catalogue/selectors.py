"""Which designs a campaign may use, and which of them a name means."""

from collections.abc import Sequence
from contextlib import nullcontext
from difflib import get_close_matches
from typing import Any
from uuid import UUID

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.db.models.lookups import IsNull

from campaigns.catalogue.models import Design
from campaigns.catalogue.names import names_in, spellings, squashed, words
from campaigns.core.models import Campaign
from campaigns.core.operation import Operation
from campaigns.formats.unit_lists import MEGAMEK, MEKBAY, UNITS_TXT
from rules.names import listed, one
from rules.refusal import Refusal
from rules.units import WEIGHED, describe

LONGEST_SEARCH = 200
# The fields that only an import and a search read.
BOOKKEEPING = ("created_at", "search", "batch", "base_guessed", "from_file", "renamed")


def site_designs() -> QuerySet[Design]:
    return Design.objects.filter(campaign=None, renamed=False).defer("build")


def known_to(campaign: Campaign | None) -> QuerySet[Design]:
    """The site's designs and the campaign's own, even those that it may not use, each in its latest version."""
    if campaign is None:
        return site_designs()
    return latest_of(every_version(campaign), campaign.pk)


def latest_of(designs: QuerySet[Design], campaign_id: UUID) -> QuerySet[Design]:
    # Few designs have a version of the campaign's own, and this is far quicker to ask of each than which is newest.
    untouched = ~Q(key__in=Design._base_manager.filter(campaign=campaign_id).values("key"))
    return designs.filter(untouched | ~superseded(Design.objects.all(), campaign_id), renamed=False)


def every_version(campaign: Campaign | UUID) -> QuerySet[Design]:
    return Design.objects.filter(Q(campaign=None) | Q(campaign=campaign)).defer("build")


def has_imported_designs(campaign: Campaign) -> bool:
    """Whether a file has brought any, for the campaign or for the site."""
    return every_version(campaign).exclude(source="", from_file=False).exists()


def has_unit_list(campaign: Campaign) -> bool:
    """Whether one has brought more than the starter designs."""
    return every_version(campaign).filter(starter=False, source__in=(MEKBAY, MEGAMEK, UNITS_TXT)).exists()


def superseded(rows: QuerySet[Any], campaign: Campaign | UUID) -> Exists:
    """Whether the campaign has a row with the same key that is newer, or stands over one of the site's."""
    newer = Q(created_at__gt=OuterRef("created_at")) | Q(IsNull(OuterRef("campaign"), True))
    return Exists(rows.filter(newer, campaign=campaign, key=OuterRef("key")))


def built_by(designs: QuerySet[Design], year: int) -> QuerySet[Design]:
    return designs.filter(Q(year=None) | Q(year__lte=year))


def allowed_in(campaign: Campaign, designs: QuerySet[Design]) -> QuerySet[Design]:
    designs = built_by(designs, campaign.year)
    return designs if campaign.allow_unofficial else designs.filter(unofficial=False)


def designs_in(campaign: Campaign) -> QuerySet[Design]:
    return allowed_in(campaign, known_to(campaign))


def objection(campaign: Campaign, design: Design) -> str:
    """Why the campaign may not use the design, or nothing."""
    if design.campaign_id not in (None, campaign.pk):
        return "That design belongs to another campaign. Choose one from this campaign's catalogue."
    if design.year is not None and design.year > campaign.year:
        return (
            f"{design} dates from {design.year}, after this campaign's year of {campaign.year}. "
            "Choose an older design, or ask a GM to change the year."
        )
    if design.unofficial and not campaign.allow_unofficial:
        return f"{design} is unofficial. Choose another, or ask a GM to allow unofficial designs."
    return ""


def require_allowed(campaign: Campaign, design: Design, *, field: str = "design") -> None:
    if reason := objection(campaign, design):
        raise Refusal(reason, field=field)


def require_usable(op: Operation, design: Design) -> None:
    """As `require_allowed`, but a GM may let in a design that is too late, or unofficial."""
    with op.overridable() if design.campaign_id in (None, op.campaign.pk) else nullcontext():
        require_allowed(op.campaign, design)


def sort_lookups(kind: str = "", weight_class: str = "") -> dict[str, str]:
    """A weight class means nothing to a kind that has none."""
    lookups = {"kind": kind, "weight_class": weight_class if kind in ("", *WEIGHED) else ""}
    return {name: value for name, value in lookups.items() if value}


def of_sort(designs: QuerySet[Design], kind: str = "", weight_class: str = "") -> QuerySet[Design]:
    return designs.filter(**sort_lookups(kind, weight_class))


def called(designs: QuerySet[Design], name: str) -> QuerySet[Design]:
    """Those with this very name, in any of its spellings."""
    return designs.filter(search__contains=f"|{squashed(name[:LONGEST_SEARCH])}|")


def nearness(asked: str, name: str, search: str, typed_in: bool, starter: bool) -> tuple[bool, ...]:
    """Least for the design that a name most likely means. A live name beats a former one, and a design typed in
    here, and then a well-known one, comes before a namesake."""
    own, aliases = names_in(search)
    whole = squashed(asked)
    return words(name) != words(asked), own[0] != whole, whole not in aliases, not typed_in, not starter


def pieces_of(text: str) -> list[str]:
    """What to look for in `Design.search`: its longest word, which every match holds; the whole text as a name, as a
    name's start and anywhere; and each word at the start of one."""
    parts = words(text[:LONGEST_SEARCH])[:20]
    whole = "".join(parts)
    return [max(parts, key=len), f"|{whole}|", f"|{whole}", whole, *(f" {part}" for part in parts)] if parts else []


def holding(designs: QuerySet[Design], pieces: Sequence[Any]) -> QuerySet[Design]:
    """`matching`, for the `pieces_of` a text."""
    if not pieces:
        return designs.order_by("name", "key", "pk")
    possible, named, begun, inside, *each = (Q(search__contains=piece) for piece in pieces)
    each_word = Q(*each)
    closeness = Case(When(named, then=0), When(begun & each_word, then=1), When(each_word, then=2), default=3)
    found = designs.filter(possible if len(each) == 1 else possible & (inside | each_word))
    return found.order_by(closeness, "-starter", "name", "key", "pk")


def matching(designs: QuerySet[Design], text: str) -> QuerySet[Design]:
    """Those whose name holds the text, or a word beginning with each of its words. The likeliest come first."""
    pieces = pieces_of(text)
    return designs.none() if text.strip() and not pieces else holding(designs, pieces)


def design_named(
    campaign: Campaign, name: str, *, kind: str = "", weight_class: str = "", barred_too: bool = False
) -> Design:
    """The one design that a player means, or a refusal that helps them to find it. With `barred_too`, a whole name
    may give one that the campaign objects to, for `require_usable` to judge."""
    usable = of_sort(designs_in(campaign), kind, weight_class)
    exact = sorted(
        called(known_to(campaign), name),
        key=lambda design: nearness(name, design.name, design.search, design.typed_in, design.starter),
    )
    faults = [_wrong_sort(design, kind, weight_class) or objection(campaign, design) for design in exact]
    if "" in faults:
        return exact[faults.index("")]
    if barred_too and (fitting := [design for design in exact if not _wrong_sort(design, kind, weight_class)]):
        return fitting[0]
    if faults:
        raise Refusal(faults[0])
    partial = list(matching(usable, name)[:5])
    if len(partial) == 1:
        return partial[0]
    if partial:
        raise Refusal(f"Several designs match “{name}”. Did you mean {listed(map(str, partial), 'or')}?")
    if barred := matching(known_to(campaign), name).first():
        raise Refusal(_wrong_sort(barred, kind, weight_class) or objection(campaign, barred))
    close = _misspelled(usable, name)
    hint = f"Did you mean {listed(close, 'or')}?" if close else "Check the spelling, or type it in."
    if not has_unit_list(campaign):
        hint += " A GM can import thousands more designs, under Rules › Catalogue."
    raise Refusal(f"The catalogue has no “{name}”. {hint}")


def _wrong_sort(design: Design, kind: str, weight_class: str) -> str:
    weight_class = weight_class if kind in ("", *WEIGHED) else ""
    if kind in ("", design.kind) and weight_class in ("", design.weight_class):
        return ""
    wanted = describe(kind, weight_class) if kind else f"{weight_class} unit"
    return f"{design} is {one(design.sort)}. Choose {one(wanted)}."


def _misspelled(designs: QuerySet[Design], text: str) -> list[str]:
    """The nearest names. Only those with the same first or last letters are compared, which keeps it quick."""
    typed = squashed(text)
    near = designs.filter(Q(search__contains=f"|{typed[:2]}") | Q(search__contains=f"{typed[-3:]}|"))
    meanings: dict[str, str] = {}
    for kind, chassis, name in near.order_by("-starter", "name").values_list("kind", "chassis", "name")[:600]:
        for spelling in (*spellings(kind, chassis, name), chassis):
            meanings.setdefault(squashed(spelling), name)
    return list(dict.fromkeys(meanings[match] for match in get_close_matches(typed, meanings, cutoff=0.7)))
