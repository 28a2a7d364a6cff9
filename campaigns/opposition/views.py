"""The page of a fight's other sides. Each change is one tap there, and also has a form of its own."""

from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.battles.views import TAG, find_battle
from campaigns.core.access import commands
from campaigns.core.action import Action
from campaigns.core.commands import Visit, command
from campaigns.core.forms import ActionForm
from campaigns.core.models import Member, Seat
from campaigns.core.pages import CampaignRequest, campaign_view, find, page, require_command, require_gm
from campaigns.core.seals import forces_played
from campaigns.core.tasks import FormFactory, Task
from campaigns.miniatures.selectors import Shelves
from campaigns.opposition import actions, forms, rights
from campaigns.opposition.commanders import name_commander
from campaigns.opposition.fight import Fight
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.opposition.packing import pack
from campaigns.opposition.selectors import commander_of, scene_of
from campaigns.opposition.sight import musters_seen
from campaigns.opposition.strength import fielded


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
        commands=own is not None,
        own_battle=own or battle,
        section="battles",
    )


def _form(action: Action, form: FormFactory, fixed: dict[str, Any], back: str, **context: Any) -> Task:
    context |= {"back": back, "back_label": "Opposing force", "section": "battles"}
    return Task(action, form, fixed, priced=False, quiet=True, **context)


def _changeable(visit: Visit, muster: Muster) -> Muster:
    if bar := rights.bar_to_changing(visit.member, muster):
        raise PermissionDenied(bar)
    return muster


def _muster(visit: Visit, muster_id: UUID) -> Muster:
    return _changeable(visit, find(visit, Muster, muster_id))


def _fights_in(visit: Visit, muster: Muster) -> bool:
    played = forces_played(visit.member)
    seated = any(battle.force_id in played for battle in Fight.of(muster.battle).battles)
    return seated or rights.commands(visit.member, muster.battle_id)


def _unit(visit: Visit, npc_id: UUID) -> NpcUnit:
    unit = find(visit, NpcUnit.objects.select_related("muster"), npc_id)
    _changeable(visit, unit.muster)
    return unit


@campaign_view
def packing(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    battle = find_battle(request, battle_id)
    if battle.opponent_id:
        return redirect(battle.path)
    scene = scene_of(battle, request.member)
    packed = pack(Shelves(request.campaign), scene.units, fielded(scene.fight.deployments)) if scene.units else None
    return page(
        request, "opposition/packing.html", battle=battle, scene=scene, packing=packed, back=battle, section="battles"
    )


@command(
    "battles/<uuid:battle_id>/sides/generate/",
    "opposition_generate",
    "Generate the other sides",
    TAG,
    forms.GenerateForm,
)
def generate(visit: Visit, battle_id: UUID) -> Task:
    """With `usual` in the query, the form starts as the last revealed enemy was made."""
    battle, gm = find_battle(visit, battle_id), visit.member.is_gm
    chooses = gm or rights.commands(visit.member, battle.fight_id)
    if gm or not chooses:
        require_command(visit, battle.force)
    form = partial(forms.GenerateForm, gm=gm, campaign=visit.campaign if chooses else None)
    if "usual" in visit.query:
        last = musters_seen(None).filter(campaign=visit.campaign, side=Muster.Side.OPPOSING).last()
        plays = battle.in_the_fight().filter(force__in=forces_played(visit.member)).exists()
        form = partial(form, like=last, sealed=plays)
    return _form(
        actions.generate_forces,
        form,
        {"battle": battle},
        battle.url("opposition"),
        title=f"Generate the opposing and allied forces of {battle}"
        if gm or not chooses
        else f"Prepare the enemy for {battle}",
        intro=f"{'Unless it is sealed, you' if gm else 'You'} can change any unit afterward."
        if chooses
        else "Everyone sees them at once, and there is no reroll.",
        submit="Generate",
    )


@command(
    "battles/<uuid:battle_id>/sides/commander/",
    "opposition_commander",
    "Name the enemy's commander",
    TAG,
    forms.CommanderForm,
)
def commander(visit: Visit, battle_id: UUID) -> Task:
    require_gm(visit)
    battle = find_battle(visit, battle_id)
    seated = Seat.objects.filter(force__in=battle.in_the_fight().values("force")).values("member")
    members = [each for each in Member.objects.filter(campaign=visit.campaign).exclude(pk__in=seated) if each.plays]
    return _form(
        name_commander,
        partial(forms.CommanderForm, members=members, named=commander_of(battle)),
        {"battle": battle},
        battle.url("opposition"),
        title=f"Who commands the enemy at {battle}?",
        intro="They alone see it until it is revealed, run its side of the tracker, and can dispute the report.",
        submit="Save",
    )


@command("battles/<uuid:battle_id>/sides/add/", "opposition_add", "Add a unit to another side", TAG, forms.UnitForm)
def add(visit: Visit, battle_id: UUID) -> Task:
    battle = find_battle(visit, battle_id)
    if not visit.member.is_gm and not rights.commands(visit.member, battle.fight_id):
        raise PermissionDenied(rights.NOT_YOURS)
    return _form(
        actions.add_npc,
        partial(forms.UnitForm, campaign=visit.campaign, side=visit.query.get("side", "")),
        {"battle": battle},
        battle.url("opposition"),
        title=f"Add a unit to {battle}",
        intro="It is pinned, so a reroll of its force keeps it.",
        submit="Add it",
    )


@command("sides/<uuid:muster_id>/reroll/", "opposition_reroll", "Reroll a generated force", TAG, forms.RecipeForm)
def reroll_all(visit: Visit, muster_id: UUID) -> Task:
    muster = _muster(visit, muster_id)
    return _form(
        actions.reroll_muster,
        partial(forms.RecipeForm, muster=muster),
        {"muster": muster},
        muster.path,
        title=f"Reroll the {str(muster).lower()}",
        intro="Pinned units stay, and the rest of the budget is spent anew.",
        submit="Reroll",
        edits=True,
    )


@command("sides/<uuid:muster_id>/fit/", "opposition_fit", "Fit a generated force to the deployment", TAG)
def fit(visit: Visit, muster_id: UUID) -> Task:
    muster = find(visit, Muster, muster_id)
    if (bar := rights.bar_to_changing(visit.member, muster)) and not (muster.revealed and _fights_in(visit, muster)):
        raise PermissionDenied(bar if visit.member.is_gm else actions.NOT_YOURS_TO_FIT)
    return _form(
        actions.fit_muster,
        ActionForm,
        {"muster": muster},
        muster.path,
        title=f"Fit the {str(muster).lower()} to the deployment",
        intro="Its units stay, as far as the budget allows. Any that were left out earlier come back before new ones.",
        submit="Fit it",
    )


@command("sides/<uuid:muster_id>/reveal/", "opposition_reveal", "Reveal a generated force", TAG)
def reveal(visit: Visit, muster_id: UUID) -> Task:
    muster = find(visit, Muster, muster_id) if visit.member.is_gm else _muster(visit, muster_id)
    blind = "It is first fitted to the deployment. " if rights.bar_to_changing(visit.member, muster) else ""
    return _form(
        actions.reveal_muster,
        ActionForm,
        {"muster": muster},
        muster.path,
        title=f"Reveal the {str(muster).lower()}?",
        intro=f"{blind}Everyone in the campaign will see its units and their rolls, and any later change.",
        submit="Reveal",
    )


@command("sides/units/<uuid:npc_id>/pin/", "opposition_unit_pin", "Pin a generated unit", TAG, forms.PinForm)
def pin(visit: Visit, npc_id: UUID) -> Task:
    unit = _unit(visit, npc_id)
    form = partial(forms.PinForm, initial={"pinned": not unit.pinned})
    return _form(actions.pin_unit, form, {"unit": unit}, unit.muster.path, title=f"Pin {unit}", submit="Save")


@command("sides/units/<uuid:npc_id>/reroll/", "opposition_unit_reroll", "Reroll a generated unit", TAG)
def reroll(visit: Visit, npc_id: UUID) -> Task:
    unit = _unit(visit, npc_id)
    words = {"title": f"Reroll {unit}?", "intro": f"For another {unit.sort}, and another crew.", "submit": "Reroll"}
    return _form(actions.reroll_unit, ActionForm, {"unit": unit}, unit.muster.path, **words)


@command("sides/units/<uuid:npc_id>/swap/", "opposition_unit_swap", "Swap a generated unit", TAG, forms.UnitForm)
def swap(visit: Visit, npc_id: UUID) -> Task:
    unit = _unit(visit, npc_id)
    form = partial(forms.UnitForm, campaign=visit.campaign, unit=unit)
    words = {"title": f"Swap {unit}", "intro": "Change its design or its crew. It is then pinned.", "submit": "Swap"}
    return _form(actions.swap_unit, form, {"unit": unit}, unit.muster.path, edits=True, **words)


@command("sides/units/<uuid:npc_id>/remove/", "opposition_unit_remove", "Remove a generated unit", TAG)
def remove(visit: Visit, npc_id: UUID) -> Task:
    unit = _unit(visit, npc_id)
    words = {"title": f"Remove {unit}?", "submit": "Remove", "danger": True}
    return _form(actions.remove_unit, ActionForm, {"unit": unit}, unit.muster.path, **words)
