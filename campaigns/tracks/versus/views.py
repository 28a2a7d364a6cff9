from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied

from campaigns.battles.deploy_form import UnitsForm
from campaigns.battles.engagement import terms_of
from campaigns.battles.models import Battle
from campaigns.battles.views import choosing_units, find_battle
from campaigns.core.commands import NotOpen, Visit, command
from campaigns.core.fields import RowField
from campaigns.core.forms import RequiredReasonForm
from campaigns.core.models import Force
from campaigns.core.pages import commanded_force, find, require_gm
from campaigns.core.tasks import Task
from campaigns.tracks.models import Purchase
from campaigns.tracks.versus import actions, sealing
from campaigns.tracks.versus.models import ENGAGEMENT
from campaigns.tracks.versus.selectors import sides_seen
from rules.chaos.scenario import Scenario

TAG = "Tracks"


@command("forces/<uuid:force_id>/challenge/<uuid:purchase_id>/", "challenge", "Fight against another force", TAG)
def challenge(visit: Visit, force_id: UUID, purchase_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    theirs = find(visit, Purchase.objects.select_related("battle", "force"), purchase_id)
    return Task(
        actions.challenge,
        fixed={"force": force, "battle": theirs.battle},
        template="tracks/versus/challenge.html",
        scenario=Scenario.of(theirs.terms, theirs.chosen, other_side=True),
        title=f"Fight {theirs.force} at {theirs}",
        intro=f"You take the other side, and pay the whole cost. The players of {theirs.force} or a GM must agree.",
        submit="Ask to fight",
        wide=True,
        back=theirs.battle,
        force=force,
        section="tracks",
    )


def _deploying(visit: Visit, battle_id: UUID) -> Battle:
    battle = find_battle(visit, battle_id)
    if battle.engagement != ENGAGEMENT:
        raise NotOpen(battle.path, f"No two forces fight each other at {battle}.")
    if battle.status != Battle.Status.DEPLOYING and not visit.posted:
        raise NotOpen(battle.path, f"Both deployments to {battle} are revealed already.")
    return battle


@command("battles/<uuid:battle_id>/seal/", "seal_deployment", "Deploy in secret against another force", TAG, UnitsForm)
def seal(visit: Visit, battle_id: UUID) -> Task:
    battle = _deploying(visit, battle_id)
    if (own := next((side for side in sides_seen(battle, visit.member) if side.own), None)) is None:
        raise PermissionDenied("A deployment is sealed, so only its own players make it. A GM can deploy for them.")
    share = terms_of(battle).limits.share_percent
    return Task(
        sealing.seal_deployment,
        fixed={"battle": battle, "force": own.force},
        title=f"Deploy to {battle}",
        intro=f"Up to {share}% of the force's FP may go. You can change it until the other side seals its own. "
        "Repairs, training and the market wait from now until the report is confirmed.",
        submit="Seal the deployment",
        back=battle,
        **choosing_units(visit, own.force, UnitsForm, share, [unit.pk for unit in own.units]),
    )


class PassOverForm(RequiredReasonForm):
    force = RowField(label="Force")
    field_order = ["force", "reason"]

    def __init__(self, data: Any, forces: list[Force], chosen: str | None) -> None:
        super().__init__(data, initial={"force": chosen})
        self.offer("force", forces)


@command("battles/<uuid:battle_id>/pass-over/", "versus_pass_over", "Deploy for an absent side", TAG, PassOverForm)
def pass_over(visit: Visit, battle_id: UUID) -> Task:
    require_gm(visit)
    battle = _deploying(visit, battle_id)
    waiting = [side.force for side in sides_seen(battle, visit.member) if not side.sealed and not side.own]
    if not waiting and not visit.posted:
        raise NotOpen(battle.path, "Only your own side has yet to deploy.")
    return Task(
        sealing.pass_over,
        partial(PassOverForm, forces=waiting, chosen=visit.query.get("force")),
        {"battle": battle},
        title="Deploy for an absent side",
        intro="It fields its strongest force within the track's share.",
        submit="Deploy for them",
        quiet=True,
        back=battle,
        section="battles",
    )


@command(
    "battles/<uuid:battle_id>/call-off/", "versus_call_off", "Call off a fight between forces", TAG, RequiredReasonForm
)
def call_off(visit: Visit, battle_id: UUID) -> Task:
    require_gm(visit)
    battle = _deploying(visit, battle_id)
    return Task(
        actions.call_off_challenge,
        RequiredReasonForm,
        {"battle": battle},
        title="Call off the fight?",
        intro=f"{battle.opponent} gets its cost back, and {battle.force} keeps the track.",
        submit="Call it off",
        danger=True,
        back=battle,
        section="battles",
    )
