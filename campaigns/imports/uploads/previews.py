"""The preview of a catalogue import, in the shape in which its upload keeps it."""

from typing import Any

from campaigns.catalogue.importing import Meter, plan_import
from campaigns.catalogue.plans import Plan, Verdict
from campaigns.core.models import Campaign, Force
from campaigns.core.pages import CampaignRequest
from campaigns.formats.parcel import Parcel
from campaigns.imports.uploads.forms import CAMPAIGN, SITE, OptionsForm, options_of

NOT_A_GM = "This file is for the catalogue, which only a GM can import into. Send it to one of them."


def scopes_of(request: CampaignRequest) -> list[str]:
    return [scope for scope, may in ((CAMPAIGN, request.member.is_gm), (SITE, request.user.is_owner)) if may]


def asks_of(request: CampaignRequest, parcel: Parcel) -> list[str]:
    """The fields of `OptionsForm` that matter."""
    return [
        *(["scope"] if len(scopes_of(request)) > 1 else []),
        *(["title"] if len(parcel.tables) == 1 else []),
        *(OptionsForm.BLANKS if parcel.tables else []),
        *(["factions", "year"] if parcel.eras else []),
    ]


def first_values(request: CampaignRequest, parcel: Parcel) -> dict[str, Any]:
    values: dict[str, Any] = {"scope": scopes_of(request)[0]}
    if parcel.eras:
        played = Force.objects.filter(campaign=request.campaign).values_list("faction", flat=True)
        values.update(factions=sorted(set(played)) or ["mercenary"], year=request.campaign.year)
    return values


def target_of(request: CampaignRequest, values: dict[str, Any]) -> Campaign | None:
    """None is the whole site."""
    return request.campaign if values["scope"] == CAMPAIGN else None


def preview_of(request: CampaignRequest, parcel: Parcel, values: dict[str, Any], meter: Meter) -> dict[str, Any]:
    return shown(request, parcel, values, plan_import(target_of(request, values), parcel, options_of(values), meter))


def shown(request: CampaignRequest, parcel: Parcel, values: dict[str, Any], plan: Plan) -> dict[str, Any]:
    return {
        "read_as": str(parcel),
        "asks": asks_of(request, parcel),
        "values": values,
        "summary": plan.summary,
        "digest": plan.digest,
        "unfiled": any(not table.faction for table in plan.tables),
        "advice": plan.advice,
        "rows": {verdict: [each[2:] for each in plan.changes if each.verdict == verdict] for verdict in Verdict},
    }
