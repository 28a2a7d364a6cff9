"""Handing forces to MegaMek."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.text import slugify

from campaigns.battles.models import Battle
from campaigns.battles.views import find_battle
from campaigns.core.commands import NotOpen, Visit, download
from campaigns.core.models import Force
from campaigns.core.pages import Asker, CampaignRequest, attachment, find, page
from campaigns.formats.mul_writer import write_mul
from campaigns.imports.forces.exports import Export, battle_exports, roster_export

OLD_NAMES = "0.49"
PARAMETERS = {
    "list": "Which list, if not the first. A 400 names them.",
    "names": f"`{OLD_NAMES}`, for the designs' names in that version of MegaMek.",
}


def _chosen(visit: Visit, exports: list[Export], chooser: str) -> Export:
    for export in exports:
        if visit.query.get("list") in (None, export.key):
            return export
    keys = ", ".join(export.key for export in exports) or "none yet"
    raise NotOpen(chooser, f"There is no such list. You can have: {keys}.", fault=True)


def _file(visit: Visit, export: Export, name: str) -> HttpResponse:
    filename = f"{slugify(name, allow_unicode=True)[:80] or 'force'}.mul"
    content = write_mul(export.entities, old_names=visit.query.get("names") == OLD_NAMES)
    return attachment(filename, content, "application/xml; charset=utf-8")


def _force_exports(asker: Asker, force: Force) -> list[Export]:
    export = roster_export(asker.campaign, force)
    return [export] if export.entities else []


def _force_page(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force = find(request, Force, force_id)
    exports = _force_exports(request, force)
    return page(request, "imports/forces/export.html", exports=exports, back=force, section="force")


@download(
    "forces/<uuid:force_id>/megamek/",
    "force_mul",
    "A force as a MegaMek list",
    "Forces",
    "application/xml",
    parameters=PARAMETERS,
    chooser=_force_page,
)
def force_mul(visit: Visit, force_id: UUID) -> HttpResponse:
    force = find(visit, Force, force_id)
    return _file(visit, _chosen(visit, _force_exports(visit, force), force.url("force_mul")), force.name)


def _open_battle(asker: Asker, battle_id: UUID) -> Battle:
    battle = find_battle(asker, battle_id)
    if battle.status not in battle.OPEN:
        raise NotOpen(battle.path)
    return battle


def _battle_page(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    battle = _open_battle(request, battle_id)
    exports = battle_exports(battle, request.member)
    return page(request, "imports/forces/export.html", exports=exports, back=battle, battle=battle, section="battles")


@download(
    "battles/<uuid:battle_id>/megamek/",
    "battle_mul",
    "A battle as a MegaMek list",
    "Battles",
    "application/xml",
    parameters=PARAMETERS,
    chooser=_battle_page,
)
def battle_mul(visit: Visit, battle_id: UUID) -> HttpResponse:
    battle = _open_battle(visit, battle_id)
    export = _chosen(visit, battle_exports(battle, visit.member), battle.url("battle_mul"))
    return _file(visit, export, f"{battle} {export.title}")
