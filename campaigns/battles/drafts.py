"""The report form's draft, which everyone who fills it in shares."""

from collections.abc import Callable, Mapping

from campaigns.battles.foes import FOE_FIELD
from campaigns.battles.models import Battle, Draft
from campaigns.battles.stored import values_of
from campaigns.battles.unit_fields import AMMO_CHECKED
from campaigns.battles.unit_fields import asked_key as asked_key
from campaigns.battles.unit_fields import awaited_key as awaited_key
from campaigns.core.fields import read_whole
from campaigns.core.locking import unjournaled
from campaigns.core.models import Campaign
from campaigns.core.operation import Operation


def draft_of(battle: Battle) -> dict[str, str] | None:
    return Draft.objects.filter(battle=battle.pk).values_list("values", flat=True).first()


def form_values(battle: Battle) -> dict[str, str]:
    """What the report form holds now: the draft, or until there is one, whatever was filed."""
    draft = draft_of(battle)
    return values_of(battle.report) if draft is None else draft


def count_in(values: Mapping[str, str], name: str) -> int | None:
    """A count in a draft, read as the form will read it. None if it is no number."""
    try:
        return max(read_whole(values.get(name, "").strip() or "0"), 0)
    except ValueError:
        return None


def _outlasts_filing(name: str, *, gm: bool) -> bool:
    """What a stored report does not hold: what a file filled in, the answers to queries, and, unless a GM sends it,
    the awards that a GM has penciled in."""
    if name.startswith("file-") or name.endswith(("-file", f"-{AMMO_CHECKED}")):
        return True
    return not gm and (name.endswith("-bonus_xp") or name.startswith("award-"))


def _is_common(name: str) -> bool:
    """Whether forces that fight side by side have one answer to it between them."""
    if foe := FOE_FIELD.fullmatch(name):
        return foe["part"] not in ("by", "taken", "owner")
    return name == "holder" or name.startswith(("met-", "times-"))


def _share(battle: Battle, values: Mapping[str, str]) -> None:
    """Give those answers to the drafts of the other forces that are still to file."""
    if battle.opponent_id:
        return
    common = {name: value for name, value in values.items() if _is_common(name)}
    unfiled = battle.in_the_fight().filter(status__in=Battle.UNREPORTED)
    for other in unfiled.exclude(pk=battle.pk):
        own = {name: value for name, value in form_values(other).items() if not _is_common(name)}
        Draft.objects.update_or_create(battle=other, defaults={"values": own | common})


def replace_draft(op: Operation, battle: Battle, values: Mapping[str, str]) -> None:
    """When a report is filed or confirmed, so that whoever reviews it starts from that very report."""
    if op.previewing:
        return
    earlier = draft_of(battle) or {}
    kept = {name: value for name, value in earlier.items() if _outlasts_filing(name, gm=op.member.is_gm)}
    Draft.objects.update_or_create(battle=battle, defaults={"values": {**values, **kept}})
    _share(battle, values)


def revise_draft(
    campaign: Campaign,
    battle: Battle,
    changes_to: Callable[[Mapping[str, str]], Mapping[str, str]],
    *,
    start: Mapping[str, str],
    gm: bool,
) -> tuple[dict[str, str], int]:
    """As `save_draft`, for changes that depend on what the draft holds once it is locked."""
    with unjournaled(campaign) as locked:
        values = draft_of(battle)
        values = dict(start) if values is None else values
        status = Battle.objects.filter(pk=battle.pk).values_list("status", flat=True).first()
        if status == Battle.Status.FIGHTING or (status in Battle.WAITING and gm):
            changes = changes_to(values)
            values = {name: value for name, value in {**values, **changes}.items() if value}
            Draft.objects.update_or_create(battle=battle, defaults={"values": values})
            if any(map(_is_common, changes)):
                _share(battle, values)
    return values, locked.counter


def save_draft(
    campaign: Campaign, battle: Battle, changes: Mapping[str, str], *, start: Mapping[str, str], gm: bool
) -> tuple[dict[str, str], int]:
    """Lay one person's changes over the draft, so that partners never wipe each other's rows. Gives the draft, and
    the campaign's counter. A filed report is the GM's alone to change."""
    return revise_draft(campaign, battle, lambda _: changes, start=start, gm=gm)
