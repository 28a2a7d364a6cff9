"""The one way to write in a firefight's log: under the campaign's lock, and once for each key."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Concatenate, Generic, ParamSpec
from uuid import UUID

import msgspec
from django.db import transaction

from campaigns.core.action import fingerprinted
from campaigns.core.call import Call, digest
from campaigns.core.errors import Conflict, Forbidden, KeyReused
from campaigns.core.events import EventRoll, append
from campaigns.core.locking import lock, unjournaled
from campaigns.core.models import Campaign, Member
from campaigns.squads.casualties import report_all
from campaigns.squads.events import FirefightEvent, SoldierState
from campaigns.squads.models import Deed, Firefight
from campaigns.squads.scene import Rights, Scene, scene_of
from rules.ambush.d10 import D10
from rules.ambush.soldiers import Fighter
from rules.refusal import Refusal
from rules.working import Worked

P = ParamSpec("P")

MOST_DEEDS = 2000


@dataclass
class MoveResult:
    """The log fills in the event's `involved` and `after`, from `soldiers`."""

    event: FirefightEvent
    words: str
    by: str = ""
    # Everyone whose state it read, as they are afterward.
    soldiers: Sequence[Fighter] = ()
    workings: Sequence[Worked] = ()
    takes_back: int | None = None


class MoveContext:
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
    def __init__(self, steps: Callable[Concatenate[MoveContext, P], MoveResult], kind: str, when_over: bool) -> None:
        self.steps, self.kind, self.when_over = steps, kind, when_over

    def __call__(self, call: Call, firefight: Firefight, /, *args: P.args, **kwargs: P.kwargs) -> Deed:
        call = fingerprinted(call, self.kind, firefight, args, kwargs)
        with transaction.atomic():
            lock(call.campaign)
            if deed := earlier_deed(call):
                return deed
            with unjournaled(call.campaign) as campaign:
                context = self._table(call, campaign, firefight)
                result = self.steps(context, *args, **kwargs)
                context.d10.require_all_used()
                deed = self._write(context, result)
                if any(side.fielded.battle_id for side in context.scene.sides):
                    report_all(campaign, scene_of(firefight))
                return deed

    def _table(self, call: Call, campaign: Campaign, firefight: Firefight) -> MoveContext:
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
        return MoveContext(call, campaign, scene, rights)

    def _write(self, context: MoveContext, result: MoveResult) -> Deed:
        scene, kept = context.scene, {each.id: each.state for each in result.soldiers if each.id}
        after = {pk: SoldierState.of(state) for pk, state in kept.items() if state != scene.fighters[pk].state}
        rolls = [EventRoll(t.label, 10, list(t.faces), context.typed, meaning=t.meaning) for t in context.d10.throws]
        return append(
            Deed,
            context.rights.member,
            msgspec.structs.replace(result.event, involved=list(kept), after=after),
            rolls=rolls,
            workings=result.workings,
            log=Deed.Log.FIREFIGHT,
            fight=scene.firefight.pk,
            number=len(scene.deeds) + 1,
            key=_key(context.call),
            fingerprint=context.call.fingerprint,
            turn=scene.round,
            takes_back=result.takes_back,
            verb=self.kind,
            card=result.by,
            words=result.words,
        )


def move(
    kind: str, *, when_over: bool = False
) -> Callable[[Callable[Concatenate[MoveContext, P], MoveResult]], Move[P]]:
    """Makes a function of a `MoveContext` callable as `move(call, firefight, ...)`."""
    return lambda steps: Move(steps, kind, when_over)
