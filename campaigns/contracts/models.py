from collections.abc import Iterable, Mapping

from django.db import models
from django.db.models import Q

from campaigns.battles.models import Battle
from campaigns.core.models import Campaign, Force, Member, Row
from rules.fortune.clauses import salvage_bought
from rules.fortune.contracts import Side
from rules.names import name_of
from rules.ruleset import Ruleset, ruleset_under
from rules.working import Worked


class Contract(Row):
    class Stage(models.TextChoices):
        BIDDING = "bidding"
        LISTS = "lists", "Choosing forces"
        CLAUSES = "clauses", "Support and clauses"
        BATTLE = "battle", "In battle"
        SETTLED = "settled"

    number = models.PositiveIntegerField()
    poster = models.ForeignKey(Member, models.PROTECT, related_name="+")
    stage = models.CharField(max_length=12, choices=Stage, default=Stage.BIDDING)
    # Apart from the stage, so that undoing an earlier step never revives it.
    void = models.BooleanField(default=False)
    void_reason = models.TextField(blank=True, default="")
    size = models.CharField(max_length=12)
    tons = models.PositiveIntegerField()
    mission = models.CharField(max_length=24)
    employer = models.CharField(max_length=40)
    target = models.CharField(max_length=40)
    house_rules = models.JSONField(default=dict, help_text="As they stood when it was made.")
    max_bid = models.BigIntegerField()
    defender_pay = models.BigIntegerField()
    defender_salvage = models.PositiveSmallIntegerField()
    turns = models.PositiveSmallIntegerField()
    breakable = models.BooleanField(default=False, help_text="False if it was rolled before a side could break one.")
    most_units = models.PositiveSmallIntegerField(null=True, help_text="That a side fields, unless both sides agree.")
    workings = models.JSONField(default=list)

    bye = models.ForeignKey("Bye", models.PROTECT, null=True, related_name="+", help_text="Of its league night.")
    open_board = models.BooleanField(default=False)
    minutes = models.PositiveIntegerField(null=True, help_text="The time allowed for each round of bids.")
    deadline = models.DateTimeField(null=True)
    rebidding = models.BooleanField(default=False)
    attacker_pay = models.BigIntegerField(null=True, help_text="Set when the bids are revealed.")
    battle = models.ForeignKey(Battle, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["-number"]

    def __str__(self) -> str:
        return f"Contract {self.number}: {name_of(self.mission)}"

    @property
    def path(self) -> str:
        return self.url("contract")

    @property
    def live(self) -> bool:
        return not self.void and self.stage != self.Stage.SETTLED

    @property
    def takes_all_comers(self) -> bool:
        return self.live and self.open_board and self.stage == self.Stage.BIDDING and not self.rebidding

    @property
    def overdue(self) -> bool:
        """While it is bidding: the deadline came, and found fewer than two bids."""
        return bool(self.minutes) and not self.deadline

    @property
    def worked(self) -> list[Worked]:
        return [Worked.from_json(working) for working in self.workings]

    def past(self, stage: "Contract.Stage") -> bool:
        return self.Stage.values.index(self.stage) > self.Stage.values.index(stage)

    def rules_in(self, campaign: Campaign) -> Ruleset:
        return ruleset_under(self.house_rules, fortune=campaign.fortune)

    def employer_of(self, side: str) -> str:
        return self.employer if side == Side.ATTACKER else self.target

    def salvage_percent(self, side: str, clauses: Mapping[str, int]) -> int:
        bought = salvage_bought(ruleset_under(self.house_rules), clauses)
        return self.defender_salvage * (side == Side.DEFENDER) + bought

    def unit_limit(self, sides: Iterable["Party"]) -> int | None:
        return None if any(party.more_units == Party.Borrowing.ALLOWED for party in sides) else self.most_units

    def pay_of(self, side: str) -> int:
        return (self.attacker_pay or 0) if side == Side.ATTACKER else self.defender_pay


class Party(Row):
    """What everyone may know of one company's part in a contract. The rest is in its `Envelope`."""

    class Borrowing(models.TextChoices):
        ASKED = "asked"
        ALLOWED = "allowed"
        REFUSED = "refused"

    contract = models.ForeignKey(Contract, models.PROTECT, related_name="parties")
    force = models.ForeignKey(Force, models.PROTECT, related_name="+")
    open = models.BooleanField(default=True, help_text="The company holds this contract.")
    answered = models.BooleanField(default=False, help_text="It has bid or passed in this round.")
    bidding = models.BooleanField(default=False)
    tied = models.BooleanField(default=False)
    side = models.CharField(max_length=12, blank=True)
    borrowing = models.CharField(max_length=12, choices=Borrowing, blank=True)
    more_units = models.CharField(max_length=12, choices=Borrowing, blank=True, default="")
    list_locked = models.BooleanField(default=False)
    bv = models.JSONField(null=True)
    budget = models.JSONField(null=True, help_text="Its working, for the weaker side only.")
    support = models.JSONField(null=True, help_text="None until it is chosen.")
    traded = models.PositiveSmallIntegerField(default=0)
    clauses_locked = models.BooleanField(default=False)
    seals = models.JSONField(default=dict, help_text="By clause, the SHA-256 of its secret hexes.")
    opened = models.JSONField(default=list, help_text="The clauses whose hexes it has revealed.")
    success = models.BooleanField(null=True)
    broken = models.BooleanField(default=False, help_text="It broke the contract by leaving the field.")
    statement = models.JSONField(default=list)

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["force"], condition=Q(open=True, retired=False), name="one_contract_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return self.force.name

    @property
    def owes_support(self) -> bool:
        return self.budget is not None and self.support is None

    @property
    def strength(self) -> list[Worked]:
        return [Worked.from_json(working) for working in (self.bv, self.budget) if working]

    @property
    def worked(self) -> list[Worked]:
        return [Worked.from_json(working) for working in self.statement]


class Envelope(Row):
    """A party's sealed choices. Outside actions, only `selectors.party_seen` reads it. It names units by their ids in
    JSON, since a foreign key would show in each unit's history."""

    contract = models.ForeignKey(Contract, models.PROTECT, related_name="+")
    party = models.OneToOneField(Party, models.PROTECT, related_name="+")
    bid = models.BigIntegerField(null=True)
    rebid = models.BigIntegerField(null=True)
    units = models.JSONField(default=list)
    clauses = models.JSONField(default=dict, help_text="The points spent on each.")
    choices = models.JSONField(default=dict)
    hexes = models.JSONField(default=dict, help_text="By clause: a random salt, a space, and the hexes.")

    def __str__(self) -> str:
        return "Sealed envelope"


class Standing(Row):
    force = models.ForeignKey(Force, models.PROTECT, related_name="+")
    faction = models.CharField(max_length=40)
    points = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["force", "faction"], condition=Q(retired=False), name="one_standing")
        ]

    def __str__(self) -> str:
        return f"{self.points} faction points"


class Bye(Row):
    force = models.ForeignKey(Force, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return "Bye"
