"""What a track between two forces waits for."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from campaigns.battles.models import Battle
from campaigns.battles.todos import next_move
from campaigns.core.models import Force, Member
from campaigns.core.situation import ForceCard, Situation, follows
from campaigns.core.todos import Rank, Todo
from campaigns.roster.todos import summaries_in
from campaigns.tracks.versus.models import SealedDeployment


@follows(SealedDeployment, Battle, Force)
def _open_sides(situation: Situation) -> list[tuple[Battle, list[SealedDeployment]]]:
    found = SealedDeployment.objects.filter(campaign=situation.campaign, battle__status__in=Battle.OPEN)
    sides = defaultdict(list)
    for side in found.select_related("battle", "force").defer("units", "battle__report", "battle__workings"):
        sides[side.battle].append(side)
    return list(sides.items())


def _deploying(situation: Situation, battle: Battle, side: SealedDeployment, other: SealedDeployment) -> Todo | None:
    if side.sealed:
        why = f"Yours is sealed. {other.force} has yet to deploy."
        return Todo("clock", f"{battle} waits for {other.force}", why, "View", battle.path, waits_for_others=True)
    if side.force.in_battle or not situation.read(summaries_in)[side.force_id].can_field:
        return None
    why = f"Choose your units in secret. {other.force} has {'sealed its own' if other.sealed else 'yet to deploy'}."
    rank = Rank.PRESSING if other.sealed else Rank.NEXT_BATTLE
    return Todo("seal", f"Deploy against {other.force}", why, "Deploy", battle.url("seal_deployment"), rank=rank)


def _reported(battle: Battle, force: Force, rival: Force) -> Todo:
    if battle.status == Battle.Status.DISPUTED and battle.filed_by_id == force.pk:
        why = f"“{battle.dispute}” Take it back and mend it, or leave it to a GM."
        return Todo("alert", f"The report of {battle} is disputed", why, "View", battle.path, rank=Rank.PRESSING)
    if battle.status == Battle.Status.FILED and battle.filed_by_id == rival.pk and not battle.agreed:
        why = f"{rival} has filed it. Agree to it, or dispute it."
        return Todo("battle", f"Check the report of {battle}", why, "Check", battle.url("agree"), rank=Rank.PRESSING)
    return Todo("clock", f"The report of {battle} is filed", "A GM has yet to confirm it.", waits_for_others=True)


def _for_a_side(
    situation: Situation, member: Member, battle: Battle, side: SealedDeployment, other: SealedDeployment
) -> Iterator[Todo]:
    if battle.status in Battle.WAITING:
        yield _reported(battle, side.force, other.force)
    elif battle.status == Battle.Status.DEPLOYING and (todo := _deploying(situation, battle, side, other)):
        yield todo
    else:
        yield from (replace(todo, rank=Rank.NEXT_BATTLE) for todo in next_move(situation, battle, side.force, member))


def _for_a_gm(situation: Situation, battle: Battle, sides: list[SealedDeployment]) -> Iterator[Todo]:
    """Battles themselves bring a GM the reports that are agreed, disputed or left without players."""
    if battle.status == Battle.Status.DEPLOYING:
        for side in (each for each in sides if not each.sealed and not situation.players_of(each.force_id)):
            why = f"{side.force} has no player, so this falls to a GM."
            yield Todo("battle", f"Deploy for {side.force}", why, "Deploy", battle.url("versus_pass_over"))
    elif battle.status == Battle.Status.FILED and not battle.agreed:
        rival = next(each.force for each in sides if each.force_id != battle.filed_by_id)
        if situation.players_of(rival.pk):
            why = f"{rival} has yet to check it. You can confirm it without them."
            yield Todo("battle", f"Report of {battle}", why, "Review", battle.url("report"), routine=True)


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    own = situation.forces_of(member)
    for battle, sides in situation.read(_open_sides):
        played = [(side, other) for side, other in (sides, sides[::-1]) if side.force in own]
        for side, other in played:
            found = _for_a_side(situation, member, battle, side, other)
            yield from (replace(todo, force=side.force, about=battle.pk) for todo in found)
        if member.is_gm:
            yield from (replace(todo, rank=Rank.GM, about=battle.pk) for todo in _for_a_gm(situation, battle, sides))


def fill_card(situation: Situation, card: ForceCard) -> None:
    for battle, sides in situation.read(_open_sides):
        if card.force.pk in battle.sides and card.force.in_battle in ("", battle.name):
            rival = next(each.force for each in sides if each.force_id != card.force.pk)
            card.state, card.tone = f"Facing {rival} at {battle}", "accent"
