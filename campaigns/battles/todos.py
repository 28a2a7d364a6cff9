"""What battles wait for. Between players, the engagement prompts the two sides itself."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from uuid import UUID

from campaigns.battles.models import Battle
from campaigns.core.models import Campaign, Force, Member
from campaigns.core.situation import ForceCard, Situation, follows
from campaigns.core.todos import Rank, Todo
from campaigns.roster.todos import summaries_in
from rules.names import listed


@follows(Battle)
def open_battles(situation: Situation) -> dict[UUID, Battle]:
    """For `situation.read()`: by force, the battle that it is bound for or fighting with no player against it."""
    found = Battle.objects.filter(campaign=situation.campaign, status__in=Battle.OPEN, opponent=None)
    return {battle.force_id: battle for battle in found.defer("report", "workings")}


@follows(Battle)
def _contested(situation: Situation) -> list[Battle]:
    """The open battles between players."""
    found = Battle.objects.filter(campaign=situation.campaign, status__in=Battle.OPEN).exclude(opponent=None)
    return list(found.defer("report", "workings"))


def next_move(situation: Situation, battle: Battle, force: Force, member: Member) -> Iterator[Todo]:
    if battle.status == Battle.Status.DEPLOYING and force.in_battle:
        why = f"{force} is deployed to {force.in_battle}."
        yield Todo("clock", f"{battle} must wait", why, "View", battle.path, waits_for_others=True)
    elif battle.status == Battle.Status.DEPLOYING and not situation.read(summaries_in)[force.pk].can_field:
        why = f"{battle} waits. Repair, crew or buy a unit, or stand down."
        yield Todo("alert", f"{force} has nothing to field", why, "See the choices", force.url("force_tracks"))
    elif battle.status == Battle.Status.DEPLOYING:
        yield Todo("battle", f"Deploy to {battle}", "Choose the units that go.", "Deploy", battle.url("deploy"))
    elif battle.status == Battle.Status.FIGHTING and battle.filed_by_id:
        why = f"“{battle.dispute}”" if battle.dispute else "Mend it, and file it again."
        yield Todo("alert", f"The report of {battle} is back with you", why, "Report", battle.url("report"))
    elif battle.status == Battle.Status.FIGHTING and "table" not in member.campaign.playing:
        yield Todo("battle", f"Fight {battle}", "Afterward, say what happened.", "Report", battle.url("report"))
    elif battle.status == Battle.Status.FIGHTING:
        yield Todo(
            "battle",
            f"Fight {battle}",
            "Track it at the table and the report fills itself in, or just say what happened.",
            "Report",
            battle.url("report"),
            other=("Tracker", battle.url("tracker")),
        )
    elif battle.status == Battle.Status.DISPUTED and not member.is_gm:
        why = f"“{battle.dispute}” Take it back and mend it, or leave it to a GM."
        yield Todo("alert", f"The report of {battle} is disputed", why, "View", battle.path)
    elif not member.is_gm:
        yield Todo("clock", f"The report of {battle} is filed", "A GM has yet to confirm it.", waits_for_others=True)


def _review(
    battle: Battle, detail: str, button: str = "Review", force: Force | None = None, route: str = "report"
) -> Todo:
    path = battle.url(route)
    return Todo("battle", f"Report of {battle}", detail, button, path, rank=Rank.GM, force=force, about=battle.pk)


def _reviews(situation: Situation) -> Iterator[Todo]:
    """One for each fight with a filed report, however many forces have a part in it."""
    battles, fights = situation.read(open_battles), defaultdict(list)
    for force in situation.forces:
        if (battle := battles.get(force.pk)) and battle.status in Battle.WAITING:
            fights[battle.fight_id].append((force, battle))
    for filed in fights.values():
        force, battle = next((each for each in filed if each[1].status == Battle.Status.DISPUTED), filed[0])
        route = "report_together" if len(filed) > 1 else "report"
        if battle.status == Battle.Status.DISPUTED:
            yield _review(battle, f"Its report is disputed: “{battle.dispute}”", "Decide", force, route)
        elif len(filed) > 1:
            who = listed(each.name for each, _ in filed)
            yield _review(battle, f"{who} have filed their parts. Confirm them together.", force=force, route=route)
        else:
            yield _review(battle, f"{force} has filed its report. Confirm it, or correct it.", force=force)


def _left_to_a_gm(situation: Situation, battle: Battle) -> Iterator[Todo]:
    """A battle between players falls to a GM when they disagree, or when nobody is left to make the next move."""
    played = {side for side in battle.sides if situation.players_of(side)}
    if battle.status == Battle.Status.DISPUTED:
        yield _review(battle, f"Its report is disputed: “{battle.dispute}”", "Decide")
    elif battle.status == Battle.Status.FILED and not played - {battle.filed_by_id}:
        yield _review(battle, "It is filed, and the other side has no player to confirm it.")
    elif battle.status == Battle.Status.FILED and battle.agreed:
        yield _review(battle, "Both sides agree on it. Confirm it, or correct it.")
    elif not played and battle.status != Battle.Status.DEPLOYING:
        yield _review(battle, "Neither side has a player to report it.", "Report")


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    battles, own = situation.read(open_battles), situation.forces_of(member)
    if member.is_gm:
        yield from _reviews(situation)
    for force in situation.forces:
        if not (battle := battles.get(force.pk)):
            continue
        for todo in next_move(situation, battle, force, member):
            if force in own:
                yield replace(todo, rank=Rank.NEXT_BATTLE, force=force, about=battle.pk)
            elif member.is_gm and not situation.players_of(force.pk):
                detail = f"{force} has no player, so this falls to a GM."
                yield replace(todo, detail=detail, rank=Rank.GM, force=force, about=battle.pk)
    for battle in situation.read(_contested) if member.is_gm else ():
        yield from _left_to_a_gm(situation, battle)


def fill_card(situation: Situation, card: ForceCard) -> None:
    force, battle = card.force, situation.read(open_battles).get(card.force.pk)
    if battle and force.active and force.in_battle in ("", battle.name):
        words = {
            Battle.Status.DEPLOYING: "Bound for",
            Battle.Status.FIGHTING: "Fighting",
            **dict.fromkeys(Battle.WAITING, "Reported on"),
        }
        card.state, card.tone = f"{words.get(Battle.Status(battle.status), 'Back from')} {battle}", "accent"


def deployed(campaign: Campaign) -> dict[UUID, str]:
    underway = Battle.objects.filter(campaign=campaign, status__in=Battle.OPEN[1:], opponent=None)
    return dict(underway.values_list("force", "name"))
