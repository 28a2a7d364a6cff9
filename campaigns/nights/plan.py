"""Who plays whom at each table of a night, and in which battle. Every member may see all of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from campaigns.battles.actions import confirm_report
from campaigns.battles.models import Battle
from campaigns.contracts.models import Contract, Party
from campaigns.core.models import Campaign, Entry, Force, Member, Seat, Touch
from campaigns.core.versions import kept
from campaigns.miniatures.selectors import collections_in
from campaigns.nights.models import Night, NightTable
from campaigns.nights.selectors import turnouts
from campaigns.opposition.models import Muster
from campaigns.opposition.sight import commanders
from campaigns.printing.sheets import without_sheets

# A battle that is confirmed from this long before the start counts as the night's, if it was set up by the end.
EARLY = timedelta(hours=6)
UNFOUGHT = (Battle.Status.DEPLOYING, Battle.Status.FIGHTING)


@dataclass
class Table:
    night: Night
    row: NightTable
    forces: list[Force]
    opponents: list[Force]
    battles: list[Battle] = field(default_factory=list)
    contract: Contract | None = None
    commander: Member | None = None
    # The other table at which the enemy's commander has a force.
    commander_also_at: NightTable | None = None
    # Its enemy is prepared and not revealed, and so is not printed.
    hidden: bool = False
    # Whether collections can tell if there are models for it.
    counts_models: bool = False
    # The units that have no record sheet, and the forces none of whose players has said yes.
    sheetless: list[str] = field(default_factory=list)
    unconfirmed: list[Force] = field(default_factory=list)

    @property
    def seated(self) -> list[Force]:
        return [*self.forces, *self.opponents]

    @property
    def mission(self) -> Battle | Contract | None:
        return self.contract or next(iter(self.battles), None)

    @property
    def played(self) -> bool:
        begun = self.night.starts_at - EARLY <= timezone.now()
        return begun and bool(self.battles) and not any(each.status in UNFOUGHT for each in self.battles)


class Plan:
    """In a fixed number of queries, however many tables. It can be kept, since it stores nothing of the clock."""

    def __init__(self, night: Night) -> None:
        self.night, (self.turnout,) = night, turnouts([night])
        self.forces = {force.pk: force for force in Force.objects.filter(campaign=night.campaign_id)}
        self.players: dict[UUID, list[Member]] = defaultdict(list)
        self.members = {each.pk: each for each in Member.objects.filter(campaign=night.campaign_id, present=True)}
        for force, pk in Seat.objects.filter(campaign=night.campaign_id).values_list("force", "member"):
            if pk in self.members and self.members[pk].plays:
                self.players[force].append(self.members[pk])
        rows = NightTable.objects.filter(night=night)
        every = (Table(night, row, self._known(row.forces), self._known(row.opponents)) for row in rows)
        # Undoing a force's founding leaves its table empty.
        self.tables = [table for table in every if table.seated]
        if self.tables:
            self._find_missions()
            self._find_units()

    def _known(self, ids: Sequence[str]) -> list[Force]:
        return [self.forces[pk] for each in ids if (pk := UUID(each)) in self.forces]

    def _coming(self, force: Force) -> bool:
        return any(player in self.turnout.yes for player in self.players[force.pk])

    @property
    def silent(self) -> list[Member]:
        answers = self.turnout.answers
        return [member for member in self.members.values() if member.plays and member.pk not in answers]

    @property
    def byes(self) -> list[Force]:
        byes = (table.contract.bye for table in self.tables if table.contract and table.contract.bye)
        return [self.forces[pk] for pk in dict.fromkeys(bye.force_id for bye in byes if not bye.retired)]

    @property
    def unseated(self) -> list[Force]:
        """Those whose player said yes."""
        placed = {*self.byes, *(force for table in self.tables for force in table.seated)}
        return [force for force in self.forces.values() if force.active and force not in placed and self._coming(force)]

    @property
    def to_print(self) -> list[Battle]:
        return list(dict.fromkeys(each for table in self.tables for each in table.battles if each.status in UNFOUGHT))

    def _tables_of(self, member_id: UUID, *, but: Table) -> Iterator[NightTable]:
        for table in self.tables:
            players = {player.pk for force in table.seated for player in self.players[force.pk]}
            if table is not but and member_id in players:
                yield table.row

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
        found = found.select_related("force", "opponent").defer("report")
        return sorted(found, key=lambda battle: battle.status in Battle.OPEN)

    def _find_missions(self) -> None:
        seated = [force for table in self.tables for force in table.seated]
        battles = self._battles(seated)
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
                table.commander_also_at = next(self._tables_of(commander, but=table), None)
            table.unconfirmed = [force for force in table.seated if not self._coming(force)]

    def _find_units(self) -> None:
        battles = self.to_print
        unrevealed = Muster.objects.filter(battle__in=[battle.fight_id for battle in battles], revealed=False)
        hidden, sheetless = set(unrevealed.values_list("battle", flat=True)), without_sheets(battles)
        collected = collections_in(self.night.campaign_id).exists()
        for table in self.tables:
            table.hidden = any(battle.fight_id in hidden for battle in table.battles)
            table.counts_models = collected and not (table.opponents or table.hidden)
            table.sheetless = list(dict.fromkeys(name for each in table.battles for name in sheetless.get(each.pk, ())))


def plan_of(campaign: Campaign, night: Night) -> Plan:
    return kept(campaign, f"night.{night.pk}", [Entry], lambda: Plan(night))
