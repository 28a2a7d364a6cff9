"""The one way to write in a firefight's log: under the campaign's lock, and once for each key."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Concatenate, Generic, ParamSpec
from uuid import UUID

from django.db import transaction

from campaigns.core.action import fingerprinted
from campaigns.core.call import Call, digest
from campaigns.core.errors import Conflict, Forbidden, KeyReused
from campaigns.core.locking import lock, unjournaled
from campaigns.core.models import Campaign, Member
from campaigns.squads.casualties import report_all
from campaigns.squads.models import Deed, Firefight
from campaigns.squads.scene import Rights, Scene, scene_of
from rules.ambush.d10 import D10
from rules.ambush.soldiers import Fighter
from rules.refusal import Refusal

P = ParamSpec("P")

MOST_DEEDS = 2000


@dataclass
class Happening:
    """What a move comes to."""

    summary: str
    by: str = ""
    # Everyone whose state it read, as they are afterward.
    soldiers: Sequence[Fighter] = ()
    notes: Sequence[str] = ()
    area: str = ""
    refers_to: UUID | None = None
    details: dict[str, Any] = field(default_factory=dict)


class Table:
    """What a move works through."""

    def __init__(self, call: Call, campaign: Campaign, scene: Scene, rights: Rights) -> None:
        self.call, self.campaign, self.rules, self.scene, self.rights = call, campaign, campaign.rules, scene, rights
        self.d10, self.typed = D10(call.dice), False

    def dice(self, faces: Sequence[int] | None) -> D10:
        """The server's, unless real ones were typed in."""
        if faces is not None and not self.campaign.typed_dice:
            raise Refusal("In this campaign the server rolls all dice.", field="dice")
        self.d10, self.typed = D10(self.call.dice, faces), faces is not None
        return self.d10

    def runs(self, fighter: Fighter) -> bool:
        return self.rights.runs(self.scene.side_of(fighter).fielded.squad)

    def own(self, soldier_id: str | UUID) -> Fighter:
        fighter = self.scene.fighter(soldier_id)
        if not self.runs(fighter):
            raise Forbidden(f"Only those who run {self.scene.side_of(fighter).fielded}, and a GM, act for {fighter}.")
        return fighter


def _key(call: Call) -> str:
    return digest(f"{call.campaign.pk}|{call.actor.pk}|{call.key}")


def earlier_deed(call: Call) -> Deed | None:
    """The deed that this very request has already made."""
    deed = Deed.objects.filter(key=_key(call)).first()
    if deed and deed.fingerprint != call.fingerprint:
        raise KeyReused(
            f"This was sent once already, with other values (line {deed.number}). Check it and send it anew."
        )
    return deed


class Move(Generic[P]):
    def __init__(self, steps: Callable[Concatenate[Table, P], Happening], kind: str, when_over: bool) -> None:
        self.steps, self.kind, self.when_over = steps, kind, when_over

    def __call__(self, call: Call, firefight: Firefight, /, *args: P.args, **kwargs: P.kwargs) -> Deed:
        call = fingerprinted(call, self.kind, firefight, args, kwargs)
        with transaction.atomic():
            lock(call.campaign)
            if deed := earlier_deed(call):
                return deed
            with unjournaled(call.campaign) as campaign:
                table = self._table(call, campaign, firefight)
                happening = self.steps(table, *args, **kwargs)
                table.d10.require_all_used()
                deed = self._write(table, happening)
                if any(side.fielded.battle_id for side in table.scene.sides):
                    report_all(campaign, scene_of(firefight))
                return deed

    def _table(self, call: Call, campaign: Campaign, firefight: Firefight) -> Table:
        member = Member.objects.filter(campaign=campaign, user=call.actor, present=True).first()
        if member is None:
            raise Forbidden("You are not in this campaign.")
        if not Firefight.objects.filter(campaign=campaign, pk=firefight.pk).exists():
            raise Conflict("That firefight is gone: it was undone meanwhile.")
        scene, rights = scene_of(firefight), Rights(member)
        if not scene.has_a_part(rights):
            raise Forbidden("Only a GM and those with a squad in this firefight can do that.")
        if scene.over and not self.when_over:
            raise Conflict("The firefight is over. Reopen it to carry on.")
        if len(scene.deeds) >= MOST_DEEDS and (scene.over or self.kind != "end"):
            raise Refusal(f"The log is full, at {MOST_DEEDS:,} lines. All that is left is to end the firefight.")
        return Table(call, campaign, scene, rights)

    def _write(self, table: Table, happening: Happening) -> Deed:
        scene, throws = table.scene, [asdict(throw) for throw in table.d10.throws]
        kept = {each.id: each for each in happening.soldiers if each.id}
        if self.kind == "take_back" and happening.refers_to:
            Deed.objects.filter(firefight=scene.firefight, pk=happening.refers_to).update(void=True)
        return Deed.objects.create(
            campaign=table.campaign,
            firefight=scene.firefight,
            number=len(scene.deeds) + 1,
            member=table.rights.member,
            key=_key(table.call),
            fingerprint=table.call.fingerprint,
            kind=self.kind,
            summary=happening.summary,
            by=happening.by,
            involved=list(kept),
            after={pk: each.state.to_json() for pk, each in kept.items() if each.state != scene.fighters[pk].state},
            area=happening.area,
            refers_to=happening.refers_to,
            rolled=bool(throws),
            details={"notes": list(happening.notes), "throws": throws, "typed": table.typed, **happening.details},
        )


def move(kind: str, *, when_over: bool = False) -> Callable[[Callable[Concatenate[Table, P], Happening]], Move[P]]:
    """Makes a function of a `Table` callable as `move(call, firefight, ...)`."""
    return lambda steps: Move(steps, kind, when_over)
