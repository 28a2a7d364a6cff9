from decimal import Decimal
from fractions import Fraction
from uuid import UUID

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.functional import cached_property

from campaigns.core.insignia import COLORS, EMBLEMS
from campaigns.core.models.base import Journaled, Row
from campaigns.core.rule_sets import OF_THE_CHAOS_CAMPAIGN, every_rule_set
from rules.factions import FACTIONS
from rules.ruleset import Ruleset, ruleset_under
from rules.working import Worked


class Campaign(Journaled):
    name = models.CharField(max_length=80)
    year = models.PositiveSmallIntegerField()
    economy = models.CharField(max_length=12, default="chaos")
    rule_sets = models.JSONField(default=every_rule_set, help_text="The optional ones that are switched on.")
    tracks_on = models.BooleanField(default=True, help_text="A Chaos Campaign may play contracts alone.")
    typed_dice = models.BooleanField(default=True)
    own_tables = models.BooleanField(default=True)
    auto_approve = models.BooleanField(default=False)
    allow_unofficial = models.BooleanField(default=False)
    checklist_hidden = models.BooleanField(default=False)
    house_rules = models.JSONField(default=dict)
    archived_at = models.DateTimeField(null=True, help_text="While it is set, the campaign is read-only.")
    # Advances with every change, journaled or not. Open pages poll it.
    counter = models.BigIntegerField(default=0)
    last_entry = models.BigIntegerField(default=0)
    # Like the counter, these are kept outside the journal.
    wake_at = models.DateTimeField(null=True, help_text="The next deadline. The first visit after it acts on it.")
    noticed_entry = models.BigIntegerField(default=0, help_text="The notices are as they should be after this entry.")
    news = models.JSONField(default=dict, help_text="The latest reveal, for every open page: text, page and counter.")
    versions = models.JSONField(default=dict, help_text="By model and by force, the entry that last changed its rows.")

    undo_shows = {
        "name": "name",
        "year": "year",
        "rule_sets": "rule sets",
        "tracks_on": "tracks",
        "house_rules": "house rules",
    }

    class Meta:
        indexes = [
            models.Index(
                fields=["id"], condition=Q(noticed_entry__lt=models.F("last_entry")), name="campaigns_unnoticed"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def path(self) -> str:
        return self.url("home")

    def url(self, route: str) -> str:
        return reverse(route, args=[self.pk])

    @property
    def rules(self) -> Ruleset:
        return ruleset_under(self.house_rules, fortune=self.fortune)

    @property
    def fortune(self) -> bool:
        return self.economy == "fortune"

    @property
    def playing(self) -> frozenset[str]:
        """The rule sets to show: those switched on, and the economy's own. With them is `tracks`, while those are."""
        economy = self.rules.economy
        own = OF_THE_CHAOS_CAMPAIGN if economy.has_tracks else {economy.book}
        return frozenset(self.rule_sets) | own | ({"tracks"} if economy.has_tracks and self.tracks_on else set())

    @property
    def money(self) -> str:
        """What prices are in."""
        return self.rules.economy.money

    @property
    def owed_in(self) -> str:
        """What the warchest and any debt are in."""
        return self.rules.economy.owed_in


class Role(models.TextChoices):
    GM = "gm", "GM"
    PLAYER = "player", "Player"
    SPECTATOR = "spectator", "Spectator"


class Member(Row):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    name = models.CharField(max_length=150)
    role = models.CharField(max_length=12, choices=Role)
    # Someone who leaves keeps their row, so that their units and their spending still have a name.
    present = models.BooleanField(default=True)
    removed_at = models.DateTimeField(null=True, help_text="When a GM removed them. Older links no longer admit them.")

    # `access.member_of()` fills these: the first force that they still play, and how many things wait for them.
    own_force_id: UUID | None = None
    notice_count: int | None = None

    class Meta:
        ordering = ["created_at"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def plays(self) -> bool:
        return self.present and self.role != Role.SPECTATOR


class Force(Row):
    class Stage(models.TextChoices):
        BUILDING = "building"
        ACTIVE = "active"
        DISBANDED = "disbanded"

    name = models.CharField(max_length=80)
    faction = models.CharField(max_length=40)
    formation = models.CharField(max_length=12)
    color = models.CharField(max_length=12, default=COLORS[0])
    emblem = models.CharField(max_length=12, default=EMBLEMS[0])
    own_emblem = models.UUIDField(null=True, help_text="The picture that stands in place of the drawn emblem.")
    stage = models.CharField(max_length=12, choices=Stage, default=Stage.BUILDING)
    # Entered as it stood in a campaign already under way, not built with CP.
    carried_over = models.BooleanField(default=False)
    raised = models.BooleanField(default=False, help_text="Raised for one strategic game, with which it disbands.")
    realm = models.CharField(max_length=40, blank=True, help_text="Where its last track was fought.")
    in_battle = models.CharField(max_length=120, blank=True, help_text="The battle that it is deployed to.")
    sale_halted = models.BooleanField(default=False, help_text="The GM stopped the forced sale; the debt stands.")
    contracted = models.BooleanField(default=False, help_text="It has settled a contract since its last track.")
    tracks_passed = models.PositiveIntegerField(default=0)
    best_rate = models.DecimalField(max_digits=12, decimal_places=4, default=Decimal(0))
    notes = models.TextField(blank=True)
    wp = models.BigIntegerField(default=0)
    sp = models.BigIntegerField(default=0)
    cbills = models.BigIntegerField(default=0)
    points = models.BigIntegerField(default=0, help_text="Strategic points.")
    debt = models.BigIntegerField(default=0)

    undo_shows = {
        "name": "name",
        "stage": "stage",
        "formation": "formation",
        "color": "color",
        "emblem": "emblem",
        "in_battle": "deployed to",
        "tracks_passed": "tracks passed",
    }

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.CheckConstraint(condition=Q((f"{purse}__gte", 0)), name=f"{purse}_not_negative")
            for purse in ("wp", "sp", "cbills", "points", "debt")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return self.url("force")

    @property
    def clan(self) -> bool:
        return FACTIONS[self.faction].clan

    @property
    def building(self) -> bool:
        return self.stage == self.Stage.BUILDING

    @property
    def active(self) -> bool:
        return self.stage == self.Stage.ACTIVE


class Seat(Row):
    """A player's place in a force, with their own Construction Points, kept in halves."""

    force = models.ForeignKey(Force, models.PROTECT, related_name="seats")
    member = models.ForeignKey(Member, models.PROTECT, related_name="seats")
    cp = models.BigIntegerField(default=0)

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(fields=["force", "member"], condition=Q(retired=False), name="one_seat"),
            models.CheckConstraint(condition=Q(cp__gte=0), name="cp_not_negative"),
        ]

    def __str__(self) -> str:
        return f"{self.member} in {self.force}"

    @property
    def cp_left(self) -> Fraction:
        return Fraction(self.cp, 2)


class Invitation(Row):
    token = models.CharField(max_length=40, unique=True)
    role = models.CharField(max_length=12, choices=Role)
    force = models.ForeignKey(Force, models.PROTECT, null=True, related_name="+")
    revoked = models.BooleanField(default=False)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"{self.get_role_display()} invitation"

    @property
    def path(self) -> str:
        return self.url("invitation")

    def subjects(self) -> set:
        return {self.pk}


class Approval(Row):
    """A request that waits for a GM, or for the consent of the asker's partners in a force."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        GRANTED = "granted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        LAPSED = "lapsed"

    force = models.ForeignKey(Force, models.PROTECT, related_name="+")
    asker = models.ForeignKey(Member, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=40)
    summary = models.TextField()
    payload = models.JSONField(default=dict)
    status = models.CharField(max_length=12, choices=Status, default=Status.WAITING)
    by_consent = models.BooleanField(default=False)
    awaited = models.JSONField(default=list, help_text="Ids of the members whose consent is still missing.")
    price = models.CharField(max_length=40, blank=True)
    workings = models.JSONField(default=list)
    notes = models.JSONField(default=list)

    undo_shows = {"status": "status"}

    class Meta:
        ordering = ["created_at"]
        verbose_name = "request"

    def __str__(self) -> str:
        return self.summary

    @property
    def path(self) -> str:
        return self.url("approval")

    @property
    def worked(self) -> list[Worked]:
        return [Worked.from_json(working) for working in self.workings]
