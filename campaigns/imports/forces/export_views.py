"""Handing forces to MegaMek."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify

from campaigns.battles.views import find_battle
from campaigns.core.models import Force
from campaigns.core.pages import CampaignRequest, attachment, campaign_view, find, page
from campaigns.formats.mul_writer import write_mul
from campaigns.imports.forces.exports import Export, battle_exports, roster_export

OLD_NAMES = "0.49"


def _download(request: CampaignRequest, export: Export, name: str) -> HttpResponse:
    filename = f"{slugify(name, allow_unicode=True)[:80] or 'force'}.mul"
    content = write_mul(export.entities, old_names=request.GET.get("names") == OLD_NAMES)
    return attachment(filename, content, "application/xml; charset=utf-8")


@campaign_view
def force_mul(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force = find(request, Force, force_id)
    export = roster_export(request.campaign, force)
    if request.GET.get("list") == export.key:
        return _download(request, export, force.name)
    exports = [export] if export.entities else []
    return page(request, "imports/forces/export.html", exports=exports, back=force, section="force")


@campaign_view
def battle_mul(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    battle = find_battle(request, battle_id)
    if battle.status not in battle.OPEN:
        return redirect(battle.path)
    exports = battle_exports(battle, request.member)
    if asked := next((export for export in exports if export.key == request.GET.get("list")), None):
        return _download(request, asked, f"{battle} {asked.title}")
    section = "contracts" if battle.opponent_id else "tracks"
    return page(request, "imports/forces/export.html", exports=exports, back=battle, battle=battle, section=section)
