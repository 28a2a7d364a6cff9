"""The resolver: the odds first, and then the dice."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse

from campaigns.core.form_pages import refuse
from campaigns.core.pages import CampaignRequest, campaign_view, is_preview
from campaigns.squads.attacking import OddsChanged, attack, plan, tell, token
from campaigns.squads.fight_forms import AttackForm
from campaigns.squads.fight_views import Visit
from campaigns.squads.models import Deed
from rules.ambush.attacks import resolve
from rules.ambush.d10 import D10, NeedsDie
from rules.ambush.odds import odds_of
from rules.ambush.soldiers import Fighter
from rules.ambush.weapons import BLADES
from rules.dice import RandomDice
from rules.refusal import Refusal


def _start(visit: Visit, attacker: Fighter | None) -> dict[str, Any]:
    """The same soldier's last attack, or a grenade that has scattered."""
    if not attacker and (weapon := visit.request.GET.get("landed")):
        return {"weapon": weapon, "landed": True}
    earlier = Deed.objects.filter(firefight=visit.scene.firefight, kind="attack", by=attacker.id if attacker else "")
    last = earlier.last()
    asked = last.details["asked"] if last else {}
    living = {each.id for each in visit.scene.fighters.values() if not each.dead}
    return {**asked, "others": [each for each in asked.get("others", ()) if each in living]}


def _foresight(visit: Visit, form: AttackForm) -> dict[str, Any]:
    """The odds, and what any real dice typed in so far come to. The server's dice never fall here."""
    if not form.is_valid():
        return {}
    rules, arguments = visit.request.campaign.rules, form.arguments()
    try:
        planned = plan(visit.scene, arguments["order"])
        odds = odds_of(rules, planned)
    except Refusal as refusal:
        return {"bar": refusal.message}
    seen: dict[str, Any] = {"odds": odds, "hit": odds["hit"], "token": token(odds), "many": len(planned.targets) > 1}
    if arguments["faces"] is not None:
        dice = D10(RandomDice(), arguments["faces"])
        try:
            seen["outcome"] = tell(rules, planned, resolve(rules, dice, planned))
            dice.require_all_used()
        except Refusal as refusal:
            seen |= {"prompt": refusal.message, "outcome": ""}
        seen["throws"] = dice.throws
    return seen


def _resolver(visit: Visit, attacker: Fighter | None) -> HttpResponse:
    request, status, warning = visit.request, 200, ""
    visit.require(attacker)
    start = {} if request.method == "POST" else _start(visit, attacker)
    form = AttackForm(visit.posted, request.campaign, visit.scene, attacker, start)
    filled = form
    if not form.is_bound:
        filled = AttackForm({field.name: field.value() for field in form}, request.campaign, visit.scene, attacker, {})
    seen = _foresight(visit, filled)
    if request.htmx and is_preview(request):
        return visit.page("squads/_odds_swap.html", form=form, **seen)
    if form.is_bound and not is_preview(request):
        try:
            if sent := visit.send(attack, lambda: form.arguments() if form.is_valid() else None):
                return sent
            status = 400
        except (OddsChanged, NeedsDie) as again:
            warning = again.message
        except Refusal as refusal:
            status = refuse(form, refusal)
    return visit.page(
        "squads/attack.html",
        form=form,
        card=attacker and visit.card(attacker),
        warning=warning,
        blades="|".join(["weapon", *BLADES]),
        status=status,
        **seen,
    )


@campaign_view
def by_soldier(request: CampaignRequest, firefight_id: UUID, soldier_id: UUID) -> HttpResponse:
    visit = Visit.of(request, firefight_id)
    return _resolver(visit, visit.soldier(soldier_id))


@campaign_view
def by_outsider(request: CampaignRequest, firefight_id: UUID) -> HttpResponse:
    return _resolver(Visit.of(request, firefight_id), None)
