"""The opposing forces that wait for a GM."""

from django.db.models import Q

from campaigns.battles.models import Battle
from campaigns.battles.todos import open_battles
from campaigns.core.models import Member
from campaigns.core.situation import Situation
from campaigns.core.todos import Rank, Todo
from campaigns.opposition.models import Muster

REPORTED = (Battle.Status.FILED, Battle.Status.SETTLED)


def _steps(situation: Situation) -> list[Todo]:
    battles = situation.read(open_battles).values()
    fights = {battle.fight_id: battle for battle in battles if battle.status == Battle.Status.FIGHTING}
    musters = list(Muster.objects.filter(battle__in=fights).values_list("battle", "revealed"))
    beside = Battle.objects.filter(Q(pk__in=fights) | Q(lead__in=fights)).defer("report", "workings") if fights else ()
    fought = {each.fight_id for each in beside if each.filed_by_id or each.status in REPORTED}
    forces, steps = {force.pk: force for force in situation.forces}, []
    for fight, battle in fights.items():
        revealed = [shown for each, shown in musters if each == fight]
        if not revealed and fight not in fought:
            words = ("dice", f"Prepare the enemy for {battle}", "One tap rolls an opposing force to match.", "Prepare")
        elif not all(revealed):
            words = ("seal", f"A force at {battle} is still hidden", "Reveal it when the game starts.", "See it")
        else:
            continue
        steps.append(Todo(*words, battle.url("opposition"), rank=Rank.GM, force=forces[battle.force_id]))
    return steps


def todos(situation: Situation, member: Member) -> list[Todo]:
    return situation.read(_steps) if member.is_gm else []
