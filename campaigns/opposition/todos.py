"""The opposing forces that wait for a GM, or for their commander."""

from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from campaigns.battles.models import Battle
from campaigns.battles.todos import open_battles
from campaigns.core.models import Force, Member, Seat
from campaigns.core.situation import Situation, follows
from campaigns.core.todos import Rank, Todo
from campaigns.opposition.models import Commander, Muster
from campaigns.opposition.sight import commanders


@dataclass(frozen=True)
class _Open:
    """An open fight. `revealed` is by side, and `battle` is the one of it that is furthest on."""

    battle: Battle
    force: Force
    revealed: dict[str, bool]
    fought: bool
    commander: Member | None


@follows(Battle, Muster, Commander, Member, Seat, Force)
def _fights(situation: Situation) -> list[_Open]:
    battles = sorted(situation.read(open_battles).values(), key=lambda battle: Battle.OPEN.index(battle.status))
    if not (fights := {battle.fight_id: battle for battle in battles}):
        return []
    revealed: dict[UUID, dict[str, bool]] = {fight: {} for fight in fights}
    for fight, side, shown in Muster.objects.filter(battle__in=fights).values_list("battle", "side", "revealed"):
        revealed[fight][side] = shown
    beside = Battle.objects.filter(Q(pk__in=fights) | Q(lead__in=fights)).defer("report", "workings")
    fought = {each.fight_id for each in beside if each.filed_by_id or each.status in Battle.REPORTED}
    named = {each.battle_id: each.member for each in commanders().filter(battle__in=fights).select_related("member")}
    forces = {force.pk: force for force in situation.forces}
    return [_Open(b, forces[b.force_id], revealed[pk], pk in fought, named.get(pk)) for pk, b in fights.items()]


def _for_a_gm(fight: _Open) -> Iterator[Todo]:
    """While a commander could do it, a GM is not notified."""
    battle, commander = fight.battle, fight.commander
    if not fight.revealed and not fight.fought:
        detail = f"{commander} commands it, and can too." if commander else "One tap rolls an opposing force to match."
        words = ("dice", f"Prepare the enemy for {battle}", detail, "Prepare")
    elif not all(fight.revealed.values()):
        words = ("seal", f"A force at {battle} is still hidden", "Reveal it when the game starts.", "See it")
    else:
        return
    yield Todo(*words, battle.url("opposition"), routine=commander is not None, rank=Rank.GM, force=fight.force)


def _for_its_commander(fight: _Open, member: Member) -> Iterator[Todo]:
    battle, revealed = fight.battle, fight.revealed.get(Muster.Side.OPPOSING)
    title, path = f"Command the enemy at {battle}", battle.url("opposition")
    if battle.status == Battle.Status.FILED and not battle.agreed:
        words = (f"The report of {battle} is filed", "Agree or dispute it, before a GM confirms it.", "Check it")
        path = battle.url("agree")
    elif battle.status in Battle.REPORTED or (revealed is None and fight.fought):
        return
    elif revealed is None:
        words = (title, "Prepare it. Nobody else sees it until it is revealed.", "Prepare")
    elif revealed and battle.status == Battle.Status.FIGHTING and "table" in member.campaign.playing:
        words, path = (title, "You run its side of the tracker.", "Tracker"), battle.url("tracker")
    else:
        words = (title, "It is revealed." if revealed else "Reveal it when the game starts.", "See it")
    yield Todo("battle", *words, path, rank=Rank.NEXT_BATTLE, about=battle.pk)


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    for fight in situation.read(_fights) if member.plays else ():
        if fight.commander == member:
            yield from _for_its_commander(fight, member)
        elif member.is_gm and fight.battle.status == Battle.Status.FIGHTING:
            yield from _for_a_gm(fight)
