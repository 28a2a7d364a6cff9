"""A firefight, on every phone at the table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpResponse, HttpResponseRedirect

from campaigns.core.form_pages import call_from, refuse
from campaigns.core.forms import ActionForm, ReasonForm
from campaigns.core.pages import CampaignRequest, campaign_view, find, page, paged, safe_next
from campaigns.squads import moves
from campaigns.squads.cards import Card, item_label
from campaigns.squads.casualties import report_open, reported
from campaigns.squads.fight_forms import STANCE_CHOICES, FacesField, NoteForm, StateForm
from campaigns.squads.log import Move, earlier_deed
from campaigns.squads.models import Deed, Firefight
from campaigns.squads.scene import Rights, Scene, Side, scene_of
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
class Visit:
    """One member's request about one firefight."""

    request: CampaignRequest
    scene: Scene
    rights: Rights

    @classmethod
    def of(cls, request: CampaignRequest, firefight_id: UUID) -> "Visit":
        return cls(request, scene_of(find(request, Firefight, firefight_id)), Rights(request.member))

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
        return Card(fighter, self.request.campaign.rules, fighter.name)

    def page(self, template: str, **context: Any) -> HttpResponse:
        fight = self.scene.firefight
        return page(self.request, template, scene=self.scene, firefight=fight, back=fight, section="squads", **context)

    def send(self, move: Move[...], arguments: Callable[[], dict[str, Any] | None]) -> HttpResponse | None:
        """A repeat is answered before `arguments` are read, since the first sending may have made them invalid."""
        request = self.request
        call = call_from(request, request.campaign)
        if deed := earlier_deed(call):
            messages.info(request, f"That was sent before, and counts once: line {deed.number}.")
        elif (given := arguments()) is None:
            return None
        else:
            move(call, self.scene.firefight, **given)
        return HttpResponseRedirect(safe_next(request) or self.scene.firefight.path)

    def form(
        self, move: Move[...], form: ActionForm, fixed: dict[str, Any], template: str, **context: Any
    ) -> HttpResponse:
        status = 400 if form.is_bound else 200
        try:
            if form.is_bound and (
                sent := self.send(move, lambda: form.arguments() | fixed if form.is_valid() else None)
            ):
                return sent
        except Refusal as refusal:
            status = refuse(form, refusal)
        return self.page(template, form=form, status=status, quiet=True, **context)

    def tap(self, taps: Taps, **fixed: Any) -> HttpResponse:
        """Goes back to a live page whatever comes of it."""
        request = self.request
        try:
            if request.POST.get("do") not in taps:
                raise Refusal("Nothing was chosen.")
            move, names = taps[request.POST["do"]]
            given: dict[str, Any] = {name: request.POST.get(name, "") for name in names}
            if "faces" in given:
                given["faces"] = FacesField().clean(given["faces"]) or None
            if "other" in given and "item" in given:
                given["other"], _, given["item"] = given["item"].partition(" ")
            if sent := self.send(move, lambda: given | fixed):
                return sent
        except (Refusal, ValidationError) as refusal:
            messages.error(request, refusal.message if isinstance(refusal, Refusal) else refusal.messages[0])
        return HttpResponseRedirect(safe_next(request) or request.path)

    @property
    def posted(self) -> Any:
        return self.request.POST if self.request.method == "POST" else None


def _side(visit: Visit, side: Side) -> dict[str, Any]:
    rules, fielded = visit.request.campaign.rules, side.fielded
    named = zip(side.fighters, fielded.soldiers, strict=True)
    return {
        "fielded": fielded,
        "active": side.active,
        "cards": [Card(each, rules, built["name"], each.id in visit.scene.acted) for each, built in named],
        "runs": visit.rights.runs(fielded.squad),
        "casualties": side.casualties(rules),
        "reported": reported(fielded),
        "open": report_open(fielded),
    }


@campaign_view
def firefight(request: CampaignRequest, firefight_id: UUID) -> HttpResponse:
    visit = Visit.of(request, firefight_id)
    scene, part = visit.scene, visit.runs()
    if request.method == "POST":
        visit.require()
        return visit.tap(FIGHT_TAPS)
    rows = paged(
        request, Deed.objects.filter(firefight=scene.firefight).select_related("member").order_by("-number"), 20
    )
    lines = [(deed, part and not moves.bar_to_taking_back(scene, request.member, deed)) for deed in rows]
    sides = sorted((_side(visit, side) for side in scene.sides), key=lambda side: not side["runs"])
    latest = lines[0][0] if lines and rows.number == 1 else None
    firer = scene.fighters.get(latest.by) if latest and latest.kind == "attack" else None
    return visit.page(
        "squads/firefight.html",
        sides=sides,
        rows=rows,
        lines=lines,
        latest=latest,
        again=firer if firer and visit.runs(firer) and not firer.down else None,
        part=part,
        acts=part and not scene.over,
    )


@campaign_view
def soldier(request: CampaignRequest, firefight_id: UUID, soldier_id: UUID) -> HttpResponse:
    visit = Visit.of(request, firefight_id)
    fighter, scene = visit.soldier(soldier_id), visit.scene
    if request.method == "POST":
        visit.require(fighter)
        return visit.tap(SOLDIER_TAPS, soldier=fighter.id)
    friends, others = scene.side_of(fighter).fighters, [each for each in scene.fighters.values() if each != fighter]
    burdens = [(each, risky_to_move(each)) for each in others if each.down]
    givers = (each for each in others if each.state.carried and (each.down or each in friends))
    return visit.page(
        "squads/fighter.html",
        card=visit.card(fighter),
        side=scene.side_of(fighter),
        runs=visit.runs(fighter) and not scene.over,
        stances=STANCE_CHOICES,
        patients=[each for each in scene.fighters.values() if treatable(each)] if fighter.has(AUTOMEDIC) else [],
        burdens=burdens,
        deadly=span(0, int(request.campaign.rules["ambush.wounds.highest_die_that_kills_when_dragged"])),
        risky=any(risky for _, risky in burdens),
        offers=[(each, [(key, item_label(key, many)) for key, many in each.state.carried.items()]) for each in givers],
        held=[(key, item_label(key, many)) for key, many in fighter.state.carried.items()],
    )


@campaign_view
def correct(request: CampaignRequest, firefight_id: UUID, soldier_id: UUID) -> HttpResponse:
    visit = Visit.of(request, firefight_id)
    fighter = visit.soldier(soldier_id)
    visit.require(fighter)
    return visit.form(
        moves.correct,
        StateForm(visit.posted, fighter),
        {"soldier": fighter.id, "was": request.POST.get("was", "")},
        "squads/correct.html",
        card=visit.card(fighter),
        was=moves.state_token(fighter.state),
        title=f"Set {fighter} by hand",
        intro="For whatever the table decides: a panic that passes, a capture, a slip. Everyone sees it in the log.",
        submit="Set",
    )


@campaign_view
def note(request: CampaignRequest, firefight_id: UUID) -> HttpResponse:
    visit = Visit.of(request, firefight_id)
    visit.require()
    return visit.form(moves.note, NoteForm(visit.posted), {}, "core/form.html", title="Add a note", submit="Add")


@campaign_view
def take_back(request: CampaignRequest, firefight_id: UUID, deed_id: UUID) -> HttpResponse:
    visit = Visit.of(request, firefight_id)
    visit.require()
    deed = next((each for each in visit.scene.deeds if each.pk == deed_id), None)
    if deed is None:
        raise Http404
    bar = None if request.method == "POST" else moves.bar_to_taking_back(visit.scene, request.member, deed)
    return visit.form(
        moves.take_back,
        ReasonForm(visit.posted),
        {"deed": deed.pk},
        "core/form.html",
        title=f"Take back line {deed.number}?",
        intro=f"{deed}. It stays in the log, marked void{', with its dice' * deed.rolled}.",
        warning=bar.message if bar else "",
        submit="Take it back",
        danger=True,
    )
