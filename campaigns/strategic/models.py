from typing import Any
from uuid import UUID

from django.db import models

from campaigns.battles.models import Battle
from campaigns.core.models import Campaign, Force, Row
from rules.ruleset import Ruleset, ruleset_under
from rules.strategic import storage
from rules.strategic.state import Fight
from rules.strategic.state import Game as State


def columns(game: State) -> dict[str, Any]:
    """The units change seldom, so they are kept apart, and most journal entries are spared a copy of them."""
    data = storage.dump(game)
    return {"pieces": data.pop("pieces", []), "state": data}


class Stored(Row):
    """It holds both sides' secrets. Outside actions, only `selectors.game_seen` reads it."""

    state = models.JSONField()
    pieces = models.JSONField(default=list)

    class Meta:
        abstract = True

    def unsealed(self) -> State:
        return storage.load(State, {**self.state, "pieces": self.pieces})


class StrategicGame(Stored):
    number = models.PositiveIntegerField()
    first = models.ForeignKey(Force, models.PROTECT, related_name="+")
    second = models.ForeignKey(Force, models.PROTECT, related_name="+")
    raised = models.JSONField(default=list, help_text="The sides whose forces exist only for this game.")
    levies = models.JSONField(default=list, help_text="The units and crews that leave a campaign force at the end.")
    house_rules = models.JSONField(default=dict, help_text="As they stood when it began.")
    hours = models.PositiveIntegerField(null=True, help_text="The time allowed for each choice.")
    deadline = models.DateTimeField(null=True)
    over = models.BooleanField(default=False)
    round = models.BigIntegerField(default=0, help_text="The number of the entry that rolled this turn's objectives.")
    # An undo writes these two, so that undoing an earlier step never revives what it voided.
    void = models.BooleanField(default=False)
    spoiled = models.JSONField(default=list, help_text="The rounds in which a reveal was undone.")

    class Meta:
        ordering = ["-number"]

    def __str__(self) -> str:
        return f"Strategic game {self.number}"

    @property
    def path(self) -> str:
        return self.url("strategic_game")

    @property
    def live(self) -> bool:
        return not (self.over or self.void)

    @property
    def force_ids(self) -> list[UUID]:
        return [self.first_id, self.second_id]

    def subjects(self) -> set[UUID]:
        return {self.pk, *self.force_ids}

    def rules_in(self, campaign: Campaign) -> Ruleset:
        return ruleset_under(self.house_rules, fortune=campaign.fortune)


class PastTurn(Stored):
    """A game as it stood at the end of a turn."""

    game = models.ForeignKey(StrategicGame, models.PROTECT, related_name="+")
    number = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Turn {self.number}"


class Encounter(Row):
    """Ties a game's fight to its battle. All of it is public."""

    game = models.ForeignKey(StrategicGame, models.PROTECT, related_name="+")
    battle = models.OneToOneField(Battle, models.PROTECT, related_name="+")
    number = models.PositiveIntegerField()
    fight = models.JSONField(help_text="As it was set up.")
    aim = models.CharField(max_length=12, blank=True)
    value = models.PositiveIntegerField(default=0)
    turns = models.PositiveSmallIntegerField(help_text="0 is no limit.")
    units = models.JSONField(help_text="Each unit's id and its name in the game.")

    def __str__(self) -> str:
        return f"Fight {self.number}"

    @property
    def path(self) -> str:
        return self.url("strategic_fight")

    @property
    def setup(self) -> Fight:
        return storage.load(Fight, self.fight)


class TypedCosts(Row):
    """A design's figures as this campaign has typed them in: its price, its record sheet, or its four values."""

    design = models.CharField(max_length=160)
    price = models.BigIntegerField(null=True)
    sheet = models.JSONField(null=True)
    profile = models.JSONField(null=True)

    class Meta:
        verbose_name = "set of typed costs"

    def __str__(self) -> str:
        return f"The costs of {self.design}"
