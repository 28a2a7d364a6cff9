"""What one member's export may hold. Each step asks the same rule that the feature's own pages ask."""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import models

from campaigns.battles.models import Battle, Draft
from campaigns.catalogue.models import Import
from campaigns.contracts.models import Envelope
from campaigns.core.models import Force, Member, Row, Touch
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.squads.models import Deed, Fielded, Firefight, ReportedLosses
from campaigns.story.history import strengths
from campaigns.tracks.models import Opening, Purchase, Track
from campaigns.tracks.sight import Sight
from campaigns.transfer.copies import Copy
from campaigns.transfer.logs import veil_logs, warn_of_veils
from campaigns.transfer.models import Claim, PastStrength
from campaigns.transfer.policies import CARRIED
from campaigns.transfer.seals import (
    empty_envelopes,
    release_called_off,
    set_contracts_back,
    set_games_back,
    veil_past_turns,
)

NEVER = (
    "Accounts, passwords, mail addresses and notifications. People come as names, and claim their places.",
    "Invitations, the Discord webhook, the story's public link, and files that wait to be imported.",
    "What undo needs, so entries from before the move cannot be undone.",
    "Designs and tables of the whole site, but for those that a generated force or a request names.",
    "Every choice that is still sealed, your own included.",
)
FROM_PLAYERS = "What only a GM sees: hidden tracks, opposing forces that are not revealed, and drafts of reports."


def _hide_opposition(copy: Copy) -> None:
    if copy.member.is_gm:
        return
    battles = copy.table(Battle)
    for muster in copy.rows(Muster, revealed=False, retired=False):
        copy.notes.append(
            f"The {str(muster).lower()} of “{battles[muster.battle_id]}” is not revealed, and stays behind."
        )
    copy.keep(Muster, lambda muster: muster.revealed)


def _hide_opposing_units(copy: Copy) -> None:
    if not copy.member.is_gm:
        copy.keep(NpcUnit, lambda unit: unit.muster_id in copy.table(Muster) and not unit.benched)


def _hide_tracks(copy: Copy) -> None:
    sight = Sight(copy.rows(Track, retired=False), copy.rows(Purchase, retired=False), copy.member.is_gm)
    if len(sight.visible) < len(sight.tracks):
        copy.notes.append("The hidden tracks stay behind. A GM's export has them.")
    if copy.keep(Track, sight.sees):
        known = {str(pk) for pk in copy.table(Track)}
        for track in copy.rows(Track):
            track.next_ids = [pk for pk in track.next_ids if pk in known]


def _hide_openings(copy: Copy) -> None:
    copy.keep(Opening, lambda opening: opening.track_id in copy.table(Track))


def _hide_drafts(copy: Copy) -> None:
    """Without its draft, a form starts from the report as it was filed, and a firefight adds its losses anew."""
    battles, sides = copy.table(Battle), copy.table(Fielded)
    unreported = {battle.pk for battle in battles.values() if battle.status in Battle.OPEN and not battle.retired}
    copy.keep(Draft, lambda draft: copy.member.is_gm and draft.battle_id in unreported)
    blank = {pk for pk in unreported if pk not in copy.table(Draft) and not battles[pk].report}
    copy.keep(
        ReportedLosses, lambda losses: not (side := sides[losses.side_id]).retired and side.battle_id not in blank
    )


# The steps that tell the reader what they do.
_TOLD = (set_contracts_back, set_games_back, _hide_opposition, _hide_tracks)


def _after(member: Member, *steps: Callable[[Copy], None]) -> Copy:
    copy = Copy(member)
    for step in steps:
        step(copy)
    return copy


def set_back(member: Member) -> list[str]:
    """What an export would say that it had left out or put back, at a fraction of the reading."""
    return _after(member, *_TOLD, warn_of_veils).notes


def references(row: models.Model) -> list[tuple[Any, Any]]:
    keys = (each for each in row._meta.concrete_fields if each.is_relation)
    return [(each.related_model, pk) for each in keys if (pk := getattr(row, each.attname))]


def _drop_undone(copy: Copy) -> None:
    """No page shows what was undone or removed. It comes only where a standing row still names it."""
    imports, firefights = copy.table(Import), copy.table(Firefight)
    copy.keep(Deed, lambda deed: not firefights[deed.firefight_id].retired)

    def stands(row: Any) -> bool:
        return not getattr(row, "retired", False) and not (
            getattr(row, "batch_id", 0) and imports[row.batch_id].retired
        )

    tables = {policy.model: copy.table(policy.model) for policy in CARRIED if policy.model is not Touch}
    named = set()
    waiting = [row for rows in tables.values() for row in rows.values() if stands(row)]
    while waiting:
        for model, pk in references(waiting.pop()):
            if (row := tables.get(model, {}).get(pk)) and not stands(row) and pk not in named:
                named.add(pk)
                waiting.append(row)
    for model in tables:
        copy.keep(model, lambda row: stands(row) or row.pk in named)


def touches_in(copy: Copy) -> Iterator[Touch]:
    """They stay only to give each row its history. Those of a sealed row could tell how it was changed.
    There are too many to keep in the copy."""
    public = (each.model for each in CARRIED if issubclass(each.model, Row) and each.model not in (Envelope, NpcUnit))
    places = {pk: place for place, pk in enumerate(pk for model in public for pk in copy.table(model))}
    changes = Touch.objects.filter(entry__campaign=copy.campaign, changed=True).order_by("entry__number")
    for entry, touches in groupby(changes.values_list("entry", "subject").iterator(500), itemgetter(0)):
        for subject in sorted((subject for _, subject in touches if subject in places), key=places.__getitem__):
            yield Touch(entry_id=entry, subject=subject)


def _chart_strengths(copy: Copy) -> None:
    """The story draws them from the snapshots, which stay behind."""
    forces, points = copy.rows(Force, retired=False), []
    histories = strengths(copy.campaign, forces)
    for force in forces:
        for measure in sorted(measure for pk, measure in histories if pk == force.pk):
            series = histories[force.pk, measure]
            points += [
                PastStrength(force=force, measure=measure, entry=entry, value=value)
                for entry, value in zip(series.entries, series.values, strict=True)
            ]
    copy.replace(PastStrength, points)


def whole_copy(member: Member) -> Copy:
    following = (release_called_off, _hide_opposing_units, _hide_openings, _hide_drafts, veil_logs)
    copy = _after(member, empty_envelopes, veil_past_turns, *_TOLD, *following)
    for pk in Claim.objects.filter(campaign=copy.campaign).values_list("member", flat=True):
        copy.table(Member)[pk].present = True
    _chart_strengths(copy)
    _drop_undone(copy)
    return copy


def left_out(member: Member) -> list[str]:
    return [*NEVER, *([] if member.is_gm else [FROM_PLAYERS])]
