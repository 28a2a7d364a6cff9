"""A side's moves, its fights, and the ways out of a game."""

from functools import partial
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, QueryDict

from campaigns.battles.models import Battle
from campaigns.core.action import Action
from campaigns.core.commands import NotOpen, Visit, command
from campaigns.core.forms import ActionForm, RequiredReasonForm
from campaigns.core.pages import Asker, CampaignRequest, campaign_view, find, page, require_gm
from campaigns.core.tasks import Attempt, FormFactory, Submission, Task
from campaigns.strategic import actions, gm_actions, move_forms, order_forms, shop_forms
from campaigns.strategic.models import Encounter
from campaigns.strategic.selectors import SeenGame
from campaigns.strategic.setup_forms import CorrectionForm, GroundForm, PassForm, ResultForm
from campaigns.strategic.views import SECTION, TAG, find_game
from rules.strategic import fights, ground, moves
from rules.strategic.state import SIDES, Aim, Stage

GAME, FIGHT = "strategic/<uuid:strategic_game_id>/", "strategic/fights/<uuid:encounter_id>/"
MOVED_ON = "The game has moved on since that page was drawn, so nothing was changed."
FORMS: dict[Stage, type[move_forms.MoveForm]] = {
    Stage.MUSTER: shop_forms.MusterForm,
    Stage.ROLL: order_forms.BeginForm,
    Stage.ORDERS: order_forms.OrdersForm,
    Stage.CHOOSE: move_forms.SiteForm,
    Stage.ALARM: move_forms.AlarmForm,
    Stage.ADVANCE: move_forms.ScoutsForm,
    Stage.REVEAL: move_forms.RevealForm,
    Stage.QUESTIONS: move_forms.QuestionForm,
    Stage.ANSWER: move_forms.AnswerForm,
    Stage.COMMIT: move_forms.CommitForm,
    Stage.PURSUE: move_forms.PursuitForm,
    Stage.LOOT: move_forms.LootForm,
    Stage.REFIT: shop_forms.RefitForm,
}


def _own_game(asker: Asker, strategic_game_id: UUID) -> SeenGame:
    seen = find_game(asker, strategic_game_id)
    if seen.side is None:
        raise PermissionDenied("Only the game's two sides make its choices. A GM can pass a side over.")
    return seen


class MoveTask(Task):
    """Its form is that of the step that is due, so one that was drawn for another step is not even read."""

    def attempt(self, submission: Submission) -> Attempt:
        if submission.data is not None and submission.data.get("at", self.fixed["at"]) != self.fixed["at"]:
            raise NotOpen(self.fixed["game"].path, "" if submission.in_place else MOVED_ON)
        result = super().attempt(submission)
        assert isinstance(result.form, move_forms.MoveForm)
        self.context["intro"] = result.form.intro
        return result


@command(f"{GAME}move/", "strategic_move", "Make the move that is due", TAG, *FORMS.values())
def move(visit: Visit, strategic_game_id: UUID) -> Task:
    """Whatever the game now asks of the viewer's side."""
    seen = _own_game(visit, strategic_game_id)
    row, game = seen.row, seen.game
    if not (row.live and game.stage in FORMS and moves.may_move(game, seen.own)):
        raise NotOpen(row.path, MOVED_ON if visit.posted else "")
    kind = FORMS[game.stage]
    form = partial(kind, seen=seen, campaign=visit.campaign)
    where = f" at {game.name_of(game.turn.site)}" if game.turn.site else ""
    return MoveTask(
        kind.action,
        partial(form, query=visit.query),
        {"game": row, "at": game.moment},
        edits=game.stage in moves.RESEALABLE,
        stored=partial(form, query=QueryDict()),
        template=kind.template,
        title=kind.title,
        eyebrow=f"{game.names[seen.own]}, turn {game.number}{where}",
        submit=kind.submit,
        back=row,
        purse=game.purses[seen.own] if game.pieces else None,
        seen_here=[note.text for note in game.turn.log if note.site and note.site == game.turn.site],
        seed=uuid4().hex,
        wide=True,
        section=SECTION,
    )


def _find_fight(asker: Asker, encounter_id: UUID) -> Encounter:
    return find(asker, Encounter.objects.select_related("battle__force", "battle__opponent"), encounter_id)


@campaign_view
def fight(request: CampaignRequest, encounter_id: UUID) -> HttpResponse:
    encounter = _find_fight(request, encounter_id)
    battle, seen = encounter.battle, find_game(request, encounter.game_id)
    game, side = seen.game, seen.side
    under_way = battle.status in Battle.OPEN
    offers = moves.open_fight(game, encounter.number).offers if under_way else {}
    deployments = list(battle.deployments.select_related("unit", "crew"))
    forces = [force for force in (battle.force, battle.opponent) if force]
    setup = encounter.setup
    return page(
        request,
        "strategic/fight.html",
        row=seen.row,
        encounter=encounter,
        setup=setup,
        chosen=[(game.names[each], text) for each in SIDES if (text := ground.chosen_by(setup.ground, each))],
        chooses=battle.status == Battle.Status.FIGHTING and side is not None and ground.has_a_say(setup.ground, side),
        aim=fights.AIMS[Aim(encounter.aim)] if encounter.aim else "",
        battle=battle,
        force=forces[side or 0],
        commands=side is not None or request.member.is_gm,
        plays=side is not None,
        filed_it=side is not None and battle.filed_by_id == seen.row.force_ids[side],
        offers=[
            (game.names[each], "a draw" if offer.winner is None else f"a win for {game.names[offer.winner]}")
            for each, offer in offers.items()
        ],
        answers=side is not None and 1 - side in offers,
        forces=[(each, [d for d in deployments if d.unit.force_id == each.pk]) for each in forces],
        section=SECTION,
    )


@command(f"{FIGHT}ground/", "strategic_ground", "Choose a fight's home edge and mapsheets", TAG, GroundForm)
def choose_ground(visit: Visit, encounter_id: UUID) -> Task:
    encounter = _find_fight(visit, encounter_id)
    side, now = _own_game(visit, encounter.game_id).own, encounter.setup.ground
    return Task(
        actions.choose_ground,
        partial(GroundForm, ground=now, side=side),
        {"encounter": encounter},
        edits=True,
        title="Choose the ground",
        intro="Both sides see it on the fight's page. You can change it until the fight is over."
        if ground.has_a_say(now, side)
        else "In this fight, your side chooses neither a home edge nor a mapsheet.",
        submit="Choose",
        quiet=True,
        back=encounter.path,
        section=SECTION,
    )


@command(f"{FIGHT}concede/", "strategic_concede_fight", "Concede a fight", TAG)
def concede_fight(visit: Visit, encounter_id: UUID) -> Task:
    encounter = _find_fight(visit, encounter_id)
    _own_game(visit, encounter.game_id)
    return Task(
        actions.concede_fight,
        fixed={"encounter": encounter},
        title="Concede the fight?",
        intro="Your units fall back unharmed, and the other side wins. If shots were fired, report the fight instead.",
        submit="Concede",
        danger=True,
        back=encounter.path,
        section=SECTION,
    )


@command(f"{FIGHT}result/", "strategic_result", "Name a fight's result", TAG, ResultForm)
def offer_result(visit: Visit, encounter_id: UUID) -> Task:
    encounter = _find_fight(visit, encounter_id)
    seen = _own_game(visit, encounter.game_id)
    offers = next((each.offers for each in seen.game.open_fights if each.number == encounter.number), {})
    theirs = offers.get(1 - seen.own)
    offered = "" if theirs is None else "draw" if theirs.winner is None else str(theirs.winner)
    return Task(
        actions.offer_result,
        partial(ResultForm, game=seen.game, offered=offered),
        {"encounter": encounter},
        title="Agree on a result",
        intro="It stands once both sides name the same. No shot is fired; to agree on damage too, file a report.",
        submit="Name this result",
        back=encounter.path,
        section=SECTION,
    )


def _confirm(visit: Visit, seen: SeenGame, action: Action, form: FormFactory = ActionForm, **context: Any) -> Task:
    if not seen.row.live and not visit.posted:
        raise NotOpen(seen.row.path)
    return Task(action, form, {"game": seen.row}, back=seen.row, section=SECTION, **context)


@command(f"{GAME}concede/", "strategic_concede", "Concede a strategic game", TAG)
def concede(visit: Visit, strategic_game_id: UUID) -> Task:
    seen = _own_game(visit, strategic_game_id)
    word, intro = "Concede", "The game ends now, and the other side wins, whatever the objective points."
    if seen.game.stage == Stage.MUSTER:
        word, intro = "Call off", ""
    context = {"title": f"{word} the game?", "intro": intro, "submit": word, "danger": True}
    return _confirm(visit, seen, actions.concede_game, ActionForm, **context)


def _gms_game(asker: Asker, strategic_game_id: UUID) -> SeenGame:
    seen = find_game(asker, strategic_game_id)
    require_gm(asker)
    return seen


@command(f"{GAME}pass/", "strategic_pass", "Pass over a side", TAG, PassForm)
def pass_over(visit: Visit, strategic_game_id: UUID) -> Task:
    seen = _gms_game(visit, strategic_game_id)
    form = partial(PassForm, game=seen.game, sides=seen.game.waiting)
    intro = "The side does as little as the rules allow. You see none of its secrets."
    return _confirm(visit, seen, gm_actions.pass_over, form, title="Pass over a side", intro=intro, submit="Pass over")


@command(f"{GAME}correct/", "strategic_correct", "Correct a side's points", TAG, CorrectionForm)
def correct(visit: Visit, strategic_game_id: UUID) -> Task:
    seen = _gms_game(visit, strategic_game_id)
    form = partial(CorrectionForm, game=seen.game, sides=SIDES)
    intro = "A negative number takes points away."
    return _confirm(visit, seen, gm_actions.correct, form, title="Correct points", intro=intro, submit="Correct")


@command(f"{GAME}void-turn/", "strategic_void_turn", "Void a turn", TAG, RequiredReasonForm)
def void_turn(visit: Visit, strategic_game_id: UUID) -> Task:
    intro = "It starts over with new objectives. Nothing is paid or won for it, but damage and losses stand."
    context = {"title": "Void the turn?", "intro": intro, "submit": "Void the turn", "danger": True, "quiet": True}
    return _confirm(visit, _gms_game(visit, strategic_game_id), gm_actions.void_turn, RequiredReasonForm, **context)


@command(f"{GAME}void/", "strategic_void", "Void a strategic game", TAG, RequiredReasonForm)
def void_game(visit: Visit, strategic_game_id: UUID) -> Task:
    context = {"title": "Void the game?", "submit": "Void the game", "danger": True}
    context["intro"] = "Nobody wins, and its forces are free again."
    return _confirm(visit, _gms_game(visit, strategic_game_id), gm_actions.void_game, RequiredReasonForm, **context)
