"""What each table of a night still lacks. It tells only what its reader may know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaigns.battles.models import Battle
from campaigns.core.models import Campaign, Member
from campaigns.nights.models import Need
from campaigns.nights.plan import Plan, Table
from campaigns.opposition.readiness import lacks
from rules.names import listed

MOST_NAMED = 4


@dataclass(frozen=True)
class Lack:
    need: Need
    words: str
    path: str = ""


@dataclass(frozen=True)
class Readiness:
    table: Table
    lacks: list[Lack]

    @property
    def needs(self) -> list[tuple[str, str]]:
        """Each with its state: `met`, `lacking`, or `unknown` until what comes before it is there."""
        lacking = {lack.need for lack in self.lacks}
        unknown = set(Need) if Need.TRACK in lacking else set()
        if lacking & {Need.DEPLOYMENT, Need.ENEMY}:
            unknown |= {Need.MINIATURES, Need.SHEETS}
        if not self.table.counts_models:
            unknown.add(Need.MINIATURES)
        unknown -= set(self.table.row.in_hand)
        return [
            (need.label, "lacking" if need in lacking else "unknown" if need in unknown else "met")
            for need in Need
            if need != Need.ENEMY or not self.table.opponents
        ]


def _few(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return listed([*names[:MOST_NAMED], f"{more} more"] if more > 1 else names)


def _mission_lacks(campaign: Campaign, table: Table) -> Iterator[Lack]:
    names = listed(map(str, table.seated))
    if table.contract and not table.battles:
        stage = table.contract.get_stage_display().lower()
        yield Lack(Need.DEPLOYMENT, f"The contract is at this step: {stage}.", table.contract.path)
    elif not table.battles and (table.night.league or "tracks" not in campaign.playing):
        board = campaign.url("contracts") if "fortune" in campaign.playing else ""
        yield Lack(Need.TRACK, f"There is no contract for {names}.", board)
    elif not table.battles and table.opponents:
        yield Lack(Need.TRACK, f"{names} have no track or contract against each other.", campaign.url("tracks"))
    else:
        for force in table.seated:
            if not any(force.pk in battle.sides for battle in table.battles):
                yield Lack(Need.TRACK, f"{force} has not taken a track.", force.url("force_tracks"))
        if len({battle.fight_id for battle in table.battles}) > 1:
            yield Lack(Need.TRACK, f"{names} have not joined the same track.", table.battles[0].path)
    for battle in table.battles:
        if battle.status == Battle.Status.DEPLOYING:
            words = "The deployments are not both in." if battle.opponent_id else f"{battle.force} has not deployed."
            yield Lack(Need.DEPLOYMENT, words, battle.path)
        elif battle.status in Battle.WAITING:
            yield Lack(Need.TRACK, f"The report of {battle} has yet to be confirmed.", battle.path)


def readiness_of(plan: Plan, member: Member) -> list[Readiness]:
    """For each table. One that has been played lacks nothing."""
    enemies = lacks(plan.to_print, member)

    def of(table: Table) -> Readiness:
        found = [] if table.played else list(_mission_lacks(member.campaign, table))
        for battle in table.battles:
            found += [Lack(Need(each.what), each.words, each.path) for each in enemies.get(battle.pk, ())]
        if table.sheetless:
            found.append(
                Lack(Need.SHEETS, f"Warchest has no record sheet for {_few(table.sheetless)}. Bring your own.")
            )
        return Readiness(table, [lack for lack in dict.fromkeys(found) if lack.need not in table.row.in_hand])

    return list(map(of, plan.tables))
