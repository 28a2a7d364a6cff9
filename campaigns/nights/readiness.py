"""What each table of a night plays, and what it still lacks. It tells only what its reader may know."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from campaigns.battles.actions import confirm_report
from campaigns.battles.models import Battle
from campaigns.contracts.models import Contract, Party
from campaigns.core.models import Force, Member, Seat, Touch
from campaigns.miniatures.selectors import collections_in
from campaigns.nights.models import Need, NightTable
from campaigns.nights.selectors import Turnout
from campaigns.opposition.models import Muster
from campaigns.opposition.readiness import lacks
from campaigns.opposition.sight import commanders
from campaigns.printing.sheets import without_sheets
from rules.names import listed

# A battle that is confirmed from this long before the start counts as the night's, if it was set up by the end.
EARLY = timedelta(hours=6)
MOST_NAMED = 4
UNFOUGHT = (Battle.Status.DEPLOYING, Battle.Status.FIGHTING)


@dataclass(frozen=True)
class Lack:
    need: Need
    words: str
    path: str = ""


@dataclass
class Table:
    row: NightTable
    forces: list[Force]
    opponents: list[Force]
    battles: list[Battle] = field(default_factory=list)
    contract: Contract | None = None
    commander: Member | None = None
    played: bool = False
    # Its enemy is prepared and not revealed, and so is not printed.
    hidden: bool = False
    # Whether collections can tell if there are models for it.
    counts_models: bool = False
    lacks: list[Lack] = field(default_factory=list)
    # The forces none of whose players has said yes.
    unconfirmed: list[Force] = field(default_factory=list)

    @property
    def seated(self) -> list[Force]:
        return [*self.forces, *self.opponents]

    @property
    def mission(self) -> Battle | Contract | None:
        return self.contract or next(iter(self.battles), None)

    @property
    def needs(self) -> list[tuple[str, str]]:
        """Each with its state: `met`, `lacking`, or `unknown` until what comes before it is there."""
        lacking = {lack.need for lack in self.lacks}
        unknown = set(Need) if Need.TRACK in lacking else set()
        if lacking & {Need.DEPLOYMENT, Need.ENEMY}:
            unknown |= {Need.MINIATURES, Need.SHEETS}
        if not self.counts_models:
            unknown.add(Need.MINIATURES)
        unknown -= set(self.row.in_hand)
        return [
            (need.label, "lacking" if need in lacking else "unknown" if need in unknown else "met")
            for need in Need
            if need != Need.ENEMY or not self.opponents
        ]


def _few(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return listed([*names[:MOST_NAMED], f"{more} more"] if more > 1 else names)


class Plan:
    """In a fixed number of queries, however many tables."""

    def __init__(self, turnout: Turnout, member: Member) -> None:
        self.turnout, self.member, self.night = turnout, member, turnout.night
        self.forces = {force.pk: force for force in Force.objects.filter(campaign=member.campaign_id)}
        self.players: dict[UUID, list[Member]] = defaultdict(list)
        self.members = {each.pk: each for each in Member.objects.filter(campaign=member.campaign_id, present=True)}
        for force, pk in Seat.objects.filter(campaign=member.campaign_id).values_list("force", "member"):
            if pk in self.members and self.members[pk].plays:
                self.players[force].append(self.members[pk])
        rows = NightTable.objects.filter(night=self.night)
        every = (Table(row, self._known(row.forces), self._known(row.opponents)) for row in rows)
        # Undoing a force's founding leaves its table empty.
        self.tables = [table for table in every if table.seated]
        if self.tables:
            self._find_missions()
            self._find_lacks()

    def _known(self, ids: Sequence[str]) -> list[Force]:
        return [self.forces[pk] for each in ids if (pk := UUID(each)) in self.forces]

    def _coming(self, force: Force) -> bool:
        return any(player in self.turnout.yes for player in self.players[force.pk])

    @cached_property
    def silent(self) -> list[Member]:
        answers = self.turnout.answers
        return [member for member in self.members.values() if member.plays and member.pk not in answers]

    @cached_property
    def byes(self) -> list[Force]:
        byes = (table.contract.bye for table in self.tables if table.contract and table.contract.bye)
        return [self.forces[pk] for pk in dict.fromkeys(bye.force_id for bye in byes if not bye.retired)]

    @cached_property
    def unseated(self) -> list[Force]:
        """Those whose player said yes."""
        placed = {*self.byes, *(force for table in self.tables for force in table.seated)}
        return [force for force in self.forces.values() if force.active and force not in placed and self._coming(force)]

    @property
    def to_print(self) -> list[Battle]:
        return list(dict.fromkeys(each for table in self.tables for each in table.battles if each.status in UNFOUGHT))

    def _battles(self, seated: list[Force]) -> list[Battle]:
        """Those that were settled on the night or since, and then those that are open."""
        confirmed = Touch.objects.filter(
            entry__campaign=self.night.campaign_id,
            entry__kind=confirm_report.kind,
            entry__undone_by=None,
            entry__created_at__gte=self.night.starts_at - EARLY,
        )
        found = Battle.objects.filter(
            Q(force__in=seated) | Q(opponent__in=seated),
            Q(status__in=Battle.OPEN) | Q(status=Battle.Status.SETTLED, pk__in=confirmed.values("subject")),
            campaign=self.night.campaign_id,
            created_at__lt=self.night.ends_at + EARLY,
        )
        return sorted(found.select_related("force", "opponent"), key=lambda battle: battle.status in Battle.OPEN)

    def _find_missions(self) -> None:
        seated = [force for table in self.tables for force in table.seated]
        battles, begun = self._battles(seated), self.night.starts_at - EARLY <= timezone.now()
        commanding = dict(commanders().filter(campaign=self.night.campaign_id).values_list("battle", "member"))
        held = Party.objects.filter(Q(open=True) | Q(contract__battle__in=battles), force__in=seated)
        parties = list(held.filter(contract__void=False).select_related("contract__bye"))
        for table in self.tables:
            ids = {force.pk for force in table.seated}
            # Between players, only what both sides are in is this table's.
            fitting = [
                each for each in battles if not table.opponents or (ids.issuperset(each.sides) and each.opponent_id)
            ]
            own = (next((each for each in fitting if force.pk in each.sides), None) for force in table.seated)
            table.battles = list(dict.fromkeys(filter(None, own)))
            fought = {battle.pk for battle in table.battles}
            contracts = [party.contract for party in parties if party.force_id in ids]
            shared = (each for each in contracts if contracts.count(each) >= min(len(ids), 2))
            table.contract = next(
                (each for each in shared if (each.battle_id in fought if fought else each.live)), None
            )
            if table.battles and (commander := commanding.get(table.battles[0].fight_id)):
                table.commander = self.members.get(commander)
            table.played = begun and bool(fought) and not any(each.status in UNFOUGHT for each in table.battles)
            table.unconfirmed = [force for force in table.seated if not self._coming(force)]

    def _mission_lacks(self, table: Table) -> Iterator[Lack]:
        campaign, names = self.member.campaign, listed(map(str, table.seated))
        if table.contract and not table.battles:
            stage = table.contract.get_stage_display().lower()
            yield Lack(Need.DEPLOYMENT, f"The contract is at this step: {stage}.", table.contract.path)
        elif not table.battles and (self.night.league or "tracks" not in campaign.playing):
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
                words = (
                    "The deployments are not both in." if battle.opponent_id else f"{battle.force} has not deployed."
                )
                yield Lack(Need.DEPLOYMENT, words, battle.path)
            elif battle.status in Battle.WAITING:
                yield Lack(Need.TRACK, f"The report of {battle} has yet to be confirmed.", battle.path)

    def _find_lacks(self) -> None:
        enemies, sheetless = lacks(self.to_print, self.member), without_sheets(self.to_print)
        unrevealed = Muster.objects.filter(battle__in=[battle.fight_id for battle in self.to_print], revealed=False)
        hidden = set(unrevealed.values_list("battle", flat=True))
        collected = collections_in(self.night.campaign_id).exists()
        for table in (table for table in self.tables if not table.played):
            table.hidden = any(battle.fight_id in hidden for battle in table.battles)
            table.counts_models = collected and not (table.opponents or table.hidden)
            found = list(self._mission_lacks(table))
            for battle in table.battles:
                found += [Lack(Need(each.what), each.words, each.path) for each in enemies.get(battle.pk, ())]
            if names := list(dict.fromkeys(name for each in table.battles for name in sheetless.get(each.pk, ()))):
                found.append(Lack(Need.SHEETS, f"Warchest has no record sheet for {_few(names)}. Bring your own."))
            table.lacks = [lack for lack in dict.fromkeys(found) if lack.need not in table.row.in_hand]
