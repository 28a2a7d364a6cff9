"""The resolver: the odds first, and then the dice."""

from functools import partial
from typing import Any
from uuid import UUID

from campaigns.core.commands import Visit, command
from campaigns.core.forms import ActionForm
from campaigns.core.tasks import Attempt, Quote, Submission, Task, refuse
from campaigns.squads.attacking import OddsChanged, attack, describe_result, plan, token
from campaigns.squads.events import Attacked
from campaigns.squads.fight_forms import ONE_SHOT, AttackForm
from campaigns.squads.fight_views import Participant
from campaigns.squads.scene import Scene
from campaigns.squads.tasks import AS_A_MOVE, FIGHT, FIGHTER, TAG, MoveTask
from rules.ambush.attacks import resolve
from rules.ambush.d10 import D10, NeedsDie
from rules.ambush.odds import odds_of
from rules.ambush.soldiers import Fighter
from rules.ambush.weapons import BLADES
from rules.dice import RandomDice
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.working import number


def _start(visit: Visit, scene: Scene, attacker: Fighter | None) -> dict[str, Any]:
    """The same soldier's last attack, or a grenade that has scattered."""
    if not attacker and (weapon := visit.query.get("landed")):
        return {"weapon": weapon, "landed": True}
    own = (deed.event for deed in reversed(scene.deeds) if deed.card == (attacker.id if attacker else ""))
    last: dict[str, Any] = next((event.asked for event in own if isinstance(event, Attacked)), {})
    asked = {name: value for name, value in last.items() if name not in ONE_SHOT}
    living = {each.id for each in scene.fighters.values() if not each.dead}
    return {**asked, "others": [each for each in asked.get("others", ()) if each in living]}


def _odds(rules: Ruleset, scene: Scene, form: ActionForm) -> dict[str, Any]:
    """The odds, and what any real dice typed in so far come to. The server's dice never fall here."""
    if not form.is_valid():
        return {}
    arguments = form.arguments()
    try:
        planned = plan(scene, arguments["order"])
        odds = odds_of(rules, planned)
    except Refusal as refusal:
        return {"bar": refusal.message}
    seen: dict[str, Any] = {"odds": odds, "hit": odds["hit"], "token": token(odds), "many": len(planned.targets) > 1}
    if arguments["faces"] is not None:
        dice = D10(RandomDice(), arguments["faces"])
        try:
            seen["outcome"] = describe_result(rules, planned, resolve(rules, dice, planned))
            dice.require_all_used()
        except Refusal as refusal:
            seen |= {"prompt": refusal.message, "outcome": ""}
        seen["throws"] = dice.throws
    return seen


class AttackTask(MoveTask):
    """Its odds serve as its bill."""

    def attempt(self, submission: Submission) -> Attempt:
        result = Attempt(form := self.make_form(submission.data))
        filled = form if form.is_bound else self.make_form({field.name: field.value() for field in form})
        seen = result.context = _odds(submission.call.campaign.rules, self.scene, filled)
        try:
            if submission.commits:
                self.send(result, submission)
            elif form.is_bound and "bar" in seen and not submission.interactive:
                raise Refusal(seen["bar"])
        except OddsChanged as changed:
            result.warning = changed.message
        except Refusal as refusal:
            # Someone who rolls real dice is asked for the next, which is no error of theirs.
            if isinstance(refusal, NeedsDie) and submission.interactive:
                result.warning = refusal.message
            else:
                result.status = refuse(form, refusal)
        return result

    def quote(self, result: Attempt) -> Quote | None:
        if not (odds := result.context.get("odds")):
            return None
        notes = [f"{each.label} ({each.dice}): {number(each.percent)}%" for each in odds.prospects]
        typed = filter(None, (result.context.get("outcome"), result.context.get("prompt")))
        return Quote(result.context["token"], "", [odds.chance], [*notes, *typed], awaits_dice=True)


def _attack(visit: Visit, seen: Participant, attacker: Fighter | None) -> Task:
    seen.require(attacker)
    start = {} if visit.posted else _start(visit, seen.scene, attacker)
    return AttackTask(
        seen.scene,
        attack,
        partial(AttackForm, campaign=visit.campaign, scene=seen.scene, attacker=attacker, initial=start),
        template="squads/attack.html",
        preview_template="squads/_odds_swap.html",
        card=attacker and seen.card(attacker),
        blades="|".join(["weapon", *BLADES]),
    )


WITH_ODDS = AS_A_MOVE | {"previews": True}


@command(f"{FIGHTER}attack/", "firefight_attack", "Attack with a soldier", TAG, AttackForm, **WITH_ODDS)
def by_soldier(visit: Visit, firefight_id: UUID, soldier_id: UUID) -> Task:
    seen = Participant.of(visit.member, firefight_id)
    return _attack(visit, seen, seen.soldier(soldier_id))


@command(f"{FIGHT}attack/", "firefight_outsider", "Attack with someone on no sheet", TAG, AttackForm, **WITH_ODDS)
def by_outsider(visit: Visit, firefight_id: UUID) -> Task:
    return _attack(visit, Participant.of(visit.member, firefight_id), None)
