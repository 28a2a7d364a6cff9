"""The preview of a catalogue import, in the shape in which its upload keeps it."""

from typing import Any

from campaigns.catalogue.importing import Meter, plan_import
from campaigns.catalogue.plans import Plan, Verdict
from campaigns.core.commands import Visit
from campaigns.core.models import Campaign, Force
from campaigns.formats.parcel import Parcel
from campaigns.imports.uploads.forms import CAMPAIGN, SITE, OptionsForm, options_of

NOT_A_GM = "This file is for the catalogue, which only a GM can import into. Send it to one of them."


def scopes_of(visit: Visit) -> list[str]:
    return [scope for scope, may in ((CAMPAIGN, visit.member.is_gm), (SITE, visit.user.is_owner)) if may]


def asks_of(visit: Visit, parcel: Parcel) -> list[str]:
    """The fields of `OptionsForm` that matter."""
    return [
        *(["scope"] if len(scopes_of(visit)) > 1 else []),
        *(["title"] if len(parcel.tables) == 1 else []),
        *(OptionsForm.BLANKS if parcel.tables else []),
        *(["factions", "year"] if parcel.eras else []),
    ]


def first_values(visit: Visit, parcel: Parcel) -> dict[str, Any]:
    values: dict[str, Any] = {"scope": scopes_of(visit)[0]}
    if parcel.eras:
        played = Force.objects.filter(campaign=visit.campaign).values_list("faction", flat=True)
        values.update(factions=sorted(set(played)) or ["mercenary"], year=visit.campaign.year)
    return values


def target_of(visit: Visit, values: dict[str, Any]) -> Campaign | None:
    """None is the whole site."""
    return visit.campaign if values["scope"] == CAMPAIGN else None


def preview_of(visit: Visit, parcel: Parcel, values: dict[str, Any], meter: Meter) -> dict[str, Any]:
    return preview_from(visit, parcel, values, plan_import(target_of(visit, values), parcel, options_of(values), meter))


def preview_from(visit: Visit, parcel: Parcel, values: dict[str, Any], plan: Plan) -> dict[str, Any]:
    return {
        "read_as": str(parcel),
        "asks": asks_of(visit, parcel),
        "values": values,
        "summary": plan.summary,
        "digest": plan.digest,
        "unfiled": any(not table.faction for table in plan.tables),
        "advice": plan.advice,
        "rows": {verdict: [each[2:] for each in plan.changes if each.verdict == verdict] for verdict in Verdict},
    }
