"""A firefight, on every phone at the table."""

from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpResponse, HttpResponseRedirect

from campaigns.core.access import row_in
from campaigns.core.command_pages import call_from
from campaigns.core.commands import Visit, command
from campaigns.core.forms import ActionForm, ReasonForm
from campaigns.core.models import Member
from campaigns.core.pages import CampaignRequest, campaign_view, page, paged, safe_next
from campaigns.core.tasks import Task
from campaigns.squads import moves
from campaigns.squads.cards import Card, item_label
from campaigns.squads.casualties import report_open, reported
from campaigns.squads.events import Attacked
from campaigns.squads.fight_forms import STANCE_CHOICES, FacesField, NoteForm, StateForm
from campaigns.squads.log import Move, earlier_deed
from campaigns.squads.models import Firefight
from campaigns.squads.scene import Rights, Scene, Side, scene_of
from campaigns.squads.tasks import AS_A_MOVE, FIGHT, FIGHTER, TAG, MoveTask, repeat_notice
from rules.ambush.d10 import span
from rules.ambush.soldiers import Fighter, risky_to_move, treatable
from rules.ambush.weapons import AUTOMEDIC
from rules.refusal import Refusal

# What one tap can send: the move, and the fields that it reads.
Taps = dict[str, tuple[Move[...], tuple[str, ...]]]
FIGHT_TAPS: Taps = {
    "round": (moves.next_round, ("current",)),
    "clear": (moves.clear_area, ("area",)),
    "end": (moves.end, ()),
    "reopen": (moves.reopen, ()),
    "report": (moves.report, ()),
}
SOLDIER_TAPS: Taps = {
    "stance": (moves.change_stance, ("stance",)),
    "clear_jam": (moves.clear_jam, ("item",)),
    "prepare": (moves.prepare, ("item",)),
    "jetpack": (moves.prepare_jetpack, ()),
    "fly": (moves.fly, ()),
    "treat": (moves.treat, ("other",)),
    "drag": (moves.drag, ("other", "faces")),
    "take": (moves.take, ("other", "item")),
    "drop": (moves.drop, ("item",)),
}


@dataclass
class Participant:
    """One member at one firefight."""

    scene: Scene
    rights: Rights

    @classmethod
    def of(cls, member: Member, firefight_id: UUID) -> "Participant":
        return cls(scene_of(row_in(member, Firefight, firefight_id)), Rights(member))

    def soldier(self, soldier_id: UUID) -> Fighter:
        if str(soldier_id) not in self.scene.fighters:
            raise Http404
        return self.scene.fighter(soldier_id)

    def runs(self, fighter: Fighter | None = None) -> bool:
        """Whether the member acts for this soldier, or with none, for anyone here."""
        return (
            self.rights.runs(self.scene.side_of(fighter).fielded.squad)
            if fighter
            else self.scene.has_a_part(self.rights)
        )

    def require(self, fighter: Fighter | None = None) -> None:
        if not self.runs(fighter):
            raise PermissionDenied(f"Only a GM and those who run {'that' if fighter else 'a'} squad here can do that.")

    def card(self, fighter: Fighter) -> Card:
        return Card(fighter, self.rights.member.campaign.rules, fighter.name)


def _page(request: CampaignRequest, scene: Scene, template: str, **context: Any) -> HttpResponse:
    fight = scene.firefight
    return page(request, template, scene=scene, firefight=fight, back=fight, section="squads", **context)


def _tap(request: CampaignRequest, scene: Scene, taps: Taps, **fixed: Any) -> HttpResponse:
    """Goes back to a live page whatever comes of it."""
    call = call_from(request, request.campaign)
    try:
        if request.POST.get("do") not in taps:
            raise Refusal("Nothing was chosen.")
        move, names = taps[request.POST["do"]]
        given: dict[str, Any] = {name: request.POST.get(name, "") for name in names}
        if "faces" in given:
            given["faces"] = FacesField().clean(given["faces"]) or None
        if "other" in given and "item" in given:
            given["other"], _, given["item"] = given["item"].partition(" ")
        if deed := earlier_deed(call):
            messages.info(request, repeat_notice(deed))
        else:
            move(call, scene.firefight, **given, **fixed)
    except (Refusal, ValidationError) as refusal:
        messages.error(request, refusal.message if isinstance(refusal, Refusal) else refusal.messages[0])
        return HttpResponseRedirect(safe_next(request) or request.path)
    return HttpResponseRedirect(safe_next(request) or scene.firefight.path)


def _side(seen: Participant, side: Side) -> dict[str, Any]:
    rules, fielded = seen.rights.member.campaign.rules, side.fielded
    named = zip(side.fighters, fielded.soldiers, strict=True)
    return {
        "fielded": fielded,
        "active": side.active,
        "cards": [Card(each, rules, built["name"], each.id in seen.scene.acted) for each, built in named],
        "runs": seen.rights.runs(fielded.squad),
        "casualties": side.casualties(rules),
        "reported": reported(fielded),
        "open": report_open(fielded),
    }


@campaign_view
def firefight(request: CampaignRequest, firefight_id: UUID) -> HttpResponse:
    seen = Participant.of(request.member, firefight_id)
    scene, part = seen.scene, seen.runs()
    if request.method == "POST":
        seen.require()
        return _tap(request, scene, FIGHT_TAPS)
    rows = paged(request, scene.deeds[::-1], 20)
    lines = [(deed, part and not moves.bar_to_taking_back(scene, request.member, deed)) for deed in rows]
    sides = sorted((_side(seen, side) for side in scene.sides), key=lambda side: not side["runs"])
    latest = lines[0][0] if lines and rows.number == 1 else None
    firer = scene.fighters.get(latest.card) if latest and isinstance(latest.event, Attacked) else None
    return _page(
        request,
        scene,
        "squads/firefight.html",
        sides=sides,
        rows=rows,
        lines=lines,
        latest=latest,
        again=firer if firer and seen.runs(firer) and not firer.down else None,
        part=part,
        acts=part and not scene.over,
    )


@campaign_view
def soldier(request: CampaignRequest, firefight_id: UUID, soldier_id: UUID) -> HttpResponse:
    seen = Participant.of(request.member, firefight_id)
    fighter, scene = seen.soldier(soldier_id), seen.scene
    if request.method == "POST":
        seen.require(fighter)
        return _tap(request, scene, SOLDIER_TAPS, soldier=fighter.id)
    friends, others = scene.side_of(fighter).fighters, [each for each in scene.fighters.values() if each != fighter]
    burdens = [(each, risky_to_move(each)) for each in others if each.down]
    givers = (each for each in others if each.state.carried and (each.down or each in friends))
    return _page(
        request,
        scene,
        "squads/fighter.html",
        card=seen.card(fighter),
        side=scene.side_of(fighter),
        runs=seen.runs(fighter) and not scene.over,
        stances=STANCE_CHOICES,
        patients=[each for each in scene.fighters.values() if treatable(each)] if fighter.has(AUTOMEDIC) else [],
        burdens=burdens,
        deadly=span(0, int(request.campaign.rules["ambush.wounds.highest_die_that_kills_when_dragged"])),
        risky=any(risky for _, risky in burdens),
        offers=[(each, [(key, item_label(key, many)) for key, many in each.state.carried.items()]) for each in givers],
        held=[(key, item_label(key, many)) for key, many in fighter.state.carried.items()],
    )


class CorrectionTask(MoveTask):
    """The page carries a token of the state that it showed."""

    def carried(self) -> dict[str, Any]:
        return {"was": self.context["was"]}

    def arguments(self, form: ActionForm) -> dict[str, Any]:
        return super().arguments(form) | {"was": form.data.get("was", "")}


@command(f"{FIGHTER}set/", "firefight_correct", "Set a soldier's state", TAG, StateForm, **AS_A_MOVE)
def correct(visit: Visit, firefight_id: UUID, soldier_id: UUID) -> Task:
    seen = Participant.of(visit.member, firefight_id)
    fighter = seen.soldier(soldier_id)
    seen.require(fighter)
    return CorrectionTask(
        seen.scene,
        moves.correct,
        partial(StateForm, fighter=fighter),
        {"soldier": fighter.id},
        template="squads/correct.html",
        card=seen.card(fighter),
        was=moves.state_token(fighter.state),
        title=f"Set {fighter} by hand",
        intro="For whatever the table decides: a panic that passes, a capture, a slip. Everyone sees it in the log.",
        submit="Set",
    )


@command(f"{FIGHT}note/", "firefight_note", "Add a note to a firefight", TAG, NoteForm, **AS_A_MOVE)
def note(visit: Visit, firefight_id: UUID) -> Task:
    seen = Participant.of(visit.member, firefight_id)
    seen.require()
    return MoveTask(seen.scene, moves.note, NoteForm, title="Add a note", submit="Add")


@command(
    f"{FIGHT}lines/<uuid:deed_id>/take-back/",
    "firefight_take_back",
    "Take back a line of a firefight",
    TAG,
    ReasonForm,
    **AS_A_MOVE,
)
def take_back(visit: Visit, firefight_id: UUID, deed_id: UUID) -> Task:
    seen = Participant.of(visit.member, firefight_id)
    seen.require()
    deed = next((each for each in seen.scene.deeds if each.pk == deed_id), None)
    if deed is None:
        raise Http404
    bar = moves.bar_to_taking_back(seen.scene, visit.member, deed)
    return MoveTask(
        seen.scene,
        moves.take_back,
        ReasonForm,
        {"deed": deed.pk},
        title=f"Take back line {deed.number}?",
        intro=f"{deed}. It stays in the log, marked void{', with its dice' * deed.rolled}.",
        warning=bar.message if bar else "",
        submit="Take it back",
        danger=True,
    )
