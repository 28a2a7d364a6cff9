"""What the battles against a generated or a GM's enemy wait for."""

from collections.abc import Iterator
from dataclasses import replace
from uuid import UUID

from campaigns.battles.models import Battle
from campaigns.core.models import Campaign, Member
from campaigns.core.situation import ForceCard, Situation
from campaigns.core.todos import Rank, Todo


def open_battles(situation: Situation) -> dict[UUID, Battle]:
    """For `situation.read()`: by force, the battle that it is bound for or fighting with no player against it."""
    found = Battle.objects.filter(campaign=situation.campaign, status__in=Battle.OPEN, opponent=None)
    return {battle.force_id: battle for battle in found.defer("report", "workings")}


def _battle(battle: Battle, member: Member) -> Iterator[Todo]:
    if battle.status == Battle.Status.DEPLOYING:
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
    elif not member.is_gm:
        yield Todo("clock", f"The report of {battle} is filed", "A GM has yet to confirm it.", waits_for_others=True)


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    battles, own = situation.read(open_battles), situation.forces_of(member)
    for force in situation.forces:
        if not (battle := battles.get(force.pk)):
            continue
        if member.is_gm and battle.status == Battle.Status.FILED:
            detail, path = f"{force} has filed its report. Confirm it, or correct it.", battle.url("report")
            yield Todo(
                "battle", f"Report of {battle}", detail, "Review", path, rank=Rank.GM, force=force, about=battle.pk
            )
        if force in own and force.active:
            for todo in _battle(battle, member):
                yield replace(todo, rank=Rank.NEXT_BATTLE, force=force, about=battle.pk)


def fill_card(situation: Situation, card: ForceCard) -> None:
    force, battle = card.force, situation.read(open_battles).get(card.force.pk)
    if battle and force.active and force.in_battle in ("", battle.name):
        words = {
            Battle.Status.DEPLOYING: "Bound for",
            Battle.Status.FIGHTING: "Fighting",
            Battle.Status.FILED: "Reported on",
        }
        card.state, card.tone = f"{words.get(Battle.Status(battle.status), 'Back from')} {battle}", "accent"


def deployed(campaign: Campaign) -> dict[UUID, str]:
    underway = Battle.objects.filter(campaign=campaign, status__in=Battle.OPEN[1:], opponent=None)
    return dict(underway.values_list("force", "name"))
