"""The page of a fight's other sides. Each change is one tap there, and also has a form of its own."""

from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.battles.views import find_battle
from campaigns.core.access import commands
from campaigns.core.action import Action
from campaigns.core.form_pages import FormFactory, form_page
from campaigns.core.forms import ActionForm
from campaigns.core.pages import CampaignRequest, campaign_view, find, page, require_command, require_gm
from campaigns.core.seals import forces_played
from campaigns.opposition import actions, forms
from campaigns.opposition.fight import Fight
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.opposition.selectors import scene_of


@campaign_view
def forces(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    battle = find_battle(request, battle_id)
    if battle.opponent_id:
        return redirect(battle.path)
    scene = scene_of(battle, request.member)
    own = next((each for each in (battle, *scene.fight.battles) if commands(request.member, each.force)), None)
    return page(
        request,
        "opposition/forces.html",
        battle=battle,
        scene=scene,
        mapsheets=scene.mapsheets(request.campaign.rules),
        commands=own is not None,
        own_battle=own or battle,
        section="tracks",
    )


def _form(
    request: CampaignRequest, action: Action, form: FormFactory, fixed: dict[str, Any], back: str, **context: Any
) -> HttpResponse:
    context |= {"back": back, "back_label": "The other sides", "section": "tracks"}
    return form_page(request, action, form, fixed, priced=False, quiet=True, **context)


def _muster(request: CampaignRequest, muster_id: UUID) -> Muster:
    require_gm(request)
    return find(request, Muster, muster_id)


def _fights_in(request: CampaignRequest, muster: Muster) -> bool:
    played = forces_played(request.member)
    return any(battle.force_id in played for battle in Fight.of(muster.battle).battles)


def _unit(request: CampaignRequest, npc_id: UUID) -> NpcUnit:
    require_gm(request)
    return find(request, NpcUnit.objects.select_related("muster"), npc_id)


@campaign_view
def generate(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    battle, gm = find_battle(request, battle_id), request.member.is_gm
    require_command(request, battle.force)
    return _form(
        request,
        actions.generate_forces,
        partial(forms.GenerateForm, gm=gm),
        {"battle": battle},
        battle.url("opposition"),
        title=f"Generate the other sides of {battle}",
        intro="You can change any unit afterward." if gm else "Everyone sees them at once, and there is no reroll.",
        submit="Generate",
    )


@campaign_view
def add(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    require_gm(request)
    battle = find_battle(request, battle_id)
    return _form(
        request,
        actions.add_npc,
        partial(forms.UnitForm, campaign=request.campaign, side=request.GET.get("side", "")),
        {"battle": battle},
        battle.url("opposition"),
        title=f"Add a unit to {battle}",
        intro="It is pinned, so a reroll of its force keeps it.",
        submit="Add it",
    )


@campaign_view
def reroll_all(request: CampaignRequest, muster_id: UUID) -> HttpResponse:
    muster = _muster(request, muster_id)
    return _form(
        request,
        actions.reroll_muster,
        partial(forms.RecipeForm, muster=muster),
        {"muster": muster},
        muster.path,
        title=f"Reroll the {str(muster).lower()}",
        intro="Pinned units stay, and the rest of the FP is spent anew.",
        submit="Reroll",
    )


@campaign_view
def fit(request: CampaignRequest, muster_id: UUID) -> HttpResponse:
    muster = find(request, Muster, muster_id)
    if not (request.member.is_gm or (muster.revealed and _fights_in(request, muster))):
        raise PermissionDenied("Only a GM can do that, or a player in the battle once the force is revealed.")
    return _form(
        request,
        actions.fit_muster,
        ActionForm,
        {"muster": muster},
        muster.path,
        title=f"Fit the {str(muster).lower()} to the deployment",
        intro="Its units stay, as far as the FP allow. Any that were left out earlier come back before new ones.",
        submit="Fit it",
    )


@campaign_view
def reveal(request: CampaignRequest, muster_id: UUID) -> HttpResponse:
    muster = _muster(request, muster_id)
    return _form(
        request,
        actions.reveal_muster,
        ActionForm,
        {"muster": muster},
        muster.path,
        title=f"Reveal the {str(muster).lower()}?",
        intro="Everyone in the campaign will see its units and their rolls, and any change that you make later.",
        submit="Reveal",
    )


@campaign_view
def pin(request: CampaignRequest, npc_id: UUID) -> HttpResponse:
    unit = _unit(request, npc_id)
    form = partial(forms.PinForm, initial={"pinned": not unit.pinned})
    return _form(request, actions.pin_unit, form, {"unit": unit}, unit.muster.path, title=f"Pin {unit}", submit="Save")


@campaign_view
def reroll(request: CampaignRequest, npc_id: UUID) -> HttpResponse:
    unit = _unit(request, npc_id)
    words = {"title": f"Reroll {unit}?", "intro": f"For another {unit.sort}, and another crew.", "submit": "Reroll"}
    return _form(request, actions.reroll_unit, ActionForm, {"unit": unit}, unit.muster.path, **words)


@campaign_view
def swap(request: CampaignRequest, npc_id: UUID) -> HttpResponse:
    unit = _unit(request, npc_id)
    form = partial(forms.UnitForm, campaign=request.campaign, unit=unit)
    words = {"title": f"Swap {unit}", "intro": "Change its design or its crew. It is then pinned.", "submit": "Swap"}
    return _form(request, actions.swap_unit, form, {"unit": unit}, unit.muster.path, **words)


@campaign_view
def remove(request: CampaignRequest, npc_id: UUID) -> HttpResponse:
    unit = _unit(request, npc_id)
    words = {"title": f"Remove {unit}?", "submit": "Remove", "danger": True}
    return _form(request, actions.remove_unit, ActionForm, {"unit": unit}, unit.muster.path, **words)
