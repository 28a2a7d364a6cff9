"""Filling a muster that is sized by BV, keeps to miniatures or a cap, or is a named enemy."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import Any

from campaigns.core.operation import Operation
from campaigns.miniatures.chassis import model_of
from campaigns.miniatures.selectors import Shelves
from campaigns.opposition.fight import Fight
from campaigns.opposition.history import History, Veteran, history_of
from campaigns.opposition.models import Muster, NamedEnemy, NpcUnit
from campaigns.opposition.options import Source, from_miniatures, from_tables
from campaigns.opposition.rolling import Roller, design_fields, skill_fields
from campaigns.opposition.strength import fielded
from rules.chaos.extras import ExtraUnit
from rules.chaos.lineups import Held, Option, Order, choose_lineup, odds_of, price_with
from rules.chaos.opposition import MIXES, MOST_UNITS, Slot, draw
from rules.units import Kind

Crew = tuple[tuple[int, int], str]


def fill(op: Operation, fight: Fight, muster: Muster, *, extras: bool = False) -> None:
    """Bring the muster to its budget, with as little change as there can be; with `extras`, add the track's too."""
    wanted = fight.extras(muster.side)
    if muster.by_bv or muster.owners or muster.most_units or muster.enemy_id:
        chooser = Chooser(op, muster, fight)
        # First, since they take models and places.
        if extras:
            chooser.add_extras(wanted)
        chooser.spend()
        return
    roller = Roller(op, muster)
    roller.spend()
    if extras:
        roller.add_extras(wanted)


class Chooser(Roller):
    def __init__(self, op: Operation, muster: Muster, fight: Fight) -> None:
        super().__init__(op, muster)
        self.fight = fight
        self._crews: list[Crew] = []

    @cached_property
    def stock(self) -> Counter[str] | None:
        """The models that neither the players nor the other generated side use."""
        if not self.muster.owners:
            return None
        stock = Shelves(self.op.campaign).stock(self.muster.owners, fielded(self.fight.deployments))
        for other in self.op.rows(Muster, battle=self.muster.battle_id):
            for unit in self.op.rows(NpcUnit, muster=other, benched=False) if other != self.muster else ():
                stock.take(unit.chassis)
        return stock.free

    @cached_property
    def sources(self) -> list[Source]:
        listed = from_tables(self.tables())
        if self.stock is None:
            return listed
        return from_miniatures(self.op.campaign, self.muster.faction, self.stock, {each.design.pk for each in listed})

    @cached_property
    def options(self) -> list[Option]:
        return [
            Option(self.slot_of(design), model_of(design.chassis), design.bv or 0, weight, design.motive)
            for design, weight, _ in self.sources
        ]

    def _free(self, but: NpcUnit | None = None) -> list[int]:
        """The options that have a model left."""
        own = self.op.rows(NpcUnit, muster=self.muster, benched=False)
        used, stock = Counter(model_of(unit.chassis) for unit in own if unit != but), self.stock
        return [n for n, each in enumerate(self.options) if stock is None or stock[each.model] > used[each.model]]

    def _drawn(self, places: list[int]) -> Source:
        odds = odds_of(self.op.rules, self.muster.weight, [self.options[place] for place in places])
        return self.sources[places[draw(self.op.call.dice, odds)[0]]]

    def extra(self, extra: ExtraUnit) -> dict[str, Any] | None:
        if self.stock is None or self.named(extra.design):
            return super().extra(extra)
        slots = {place: self.options[place].slot for place in self._free()}
        fitting = [
            n for n, each in slots.items() if each.kind == extra.kind and extra.weight_class in ("", each.weight_class)
        ]
        if not fitting:
            return super().extra(extra)
        design, _, found = self._drawn(fitting)
        return self.crewed(design, found)

    def alternatives(self, unit: NpcUnit) -> list[int]:
        """The options of the unit's slot, among the miniatures; other designs than its own, if there are any."""
        slot: Slot = unit.slot
        alike = [place for place in self._free(but=unit) if self.options[place].slot == slot]
        return [place for place in alike if self.sources[place].design.pk != unit.design_id] or alike

    def replacement(self, alternatives: list[int]) -> dict[str, Any]:
        design, _, found = self._drawn(alternatives)
        return self.crewed(design, found)

    def _crew_at(self, place: int) -> Crew:
        while len(self._crews) <= place:
            skills, origin = self.crew(Kind.MECH)
            self._crews.append(((skills["gunnery"], skills["piloting"]), origin))
        return self._crews[place]

    def skills_at(self, place: int) -> tuple[int, int]:
        return self._crew_at(place)[0]

    def _fields(self, source: Source, crew: Crew) -> dict[str, Any]:
        design, (skills, origin) = source.design, crew
        return {
            **design_fields(self.op, design),
            **skill_fields(design.kind, *skills),
            "origin": [source.found, origin],
        }

    def _returning(self, veteran: Veteran, pilot: str) -> NpcUnit:
        was = veteran.unit
        origin = [f"Design: a survivor of {veteran.battle}.", "Crew: the same as then."]
        fields = {"design_id": was.design_id, "gunnery": was.gunnery, "piloting": was.piloting, "fp": was.fp}
        return NpcUnit(
            **was.figures(), **fields, **veteran.state, first_id=veteran.identity, pilot=pilot, origin=origin
        )

    def _commanders_seat(self, history: History) -> list[NpcUnit]:
        """A machine for a commander who has none: one of the stronger that leave half the budget for the rest."""
        was = history.commander and history.commander.unit
        crew = ((was.gunnery, was.piloting or 0), "Crew: the commander, as before.") if was else None
        if crew is None:
            skills, origin = self.crew(Kind.MECH)
            crew = (skills["gunnery"], skills["piloting"]), origin
        main = MIXES[self.muster.mix][0]
        prices = {
            place: price_with(option, crew[0]) if self.muster.by_bv else option.slot.fp
            for place in self._free()
            if (option := self.options[place]).slot.kind == main and (option.bv or not self.muster.by_bv)
        }
        ranked = sorted(prices, key=prices.__getitem__)
        modest = [place for place in ranked if 2 * prices[place] <= self.muster.budget] or ranked[:1]
        if not modest:
            return []
        return [NpcUnit(**self._fields(self._drawn(modest[len(modest) // 2 :]), crew), pilot=history.enemy.commander)]

    def _veterans(self) -> list[NpcUnit]:
        """Brings the survivors who are here up to date with the reports, and gives the others, unsaved."""
        if not self.muster.enemy_id:
            return []
        history = history_of(self.op.get(NamedEnemy, self.muster.enemy_id))
        # So that undoing one of those battles undoes this too.
        self.op.used.update(battle.pk for battle in history.fought)
        ready = {each.identity: each for each in history.survivors if each.ready}
        for unit in self.op.rows(NpcUnit, muster=self.muster):
            if unit.first_id in ready:
                self.op.save(unit, **ready.pop(unit.first_id).state)
            elif unit.first_id or (unit.pilot and history.commander_killed):
                self.op.retire(unit)
        here = any(unit.pilot for unit in self.op.rows(NpcUnit, muster=self.muster))
        name = "" if here or history.commander_killed else history.enemy.commander
        coming = [self._returning(each, name if each is history.commander else "") for each in ready.values()]
        if name and not any(unit.pilot and self._has_model(unit) for unit in coming):
            return [*self._commanders_seat(history), *(unit for unit in coming if not unit.pilot)]
        return coming

    def _has_model(self, unit: NpcUnit) -> bool:
        return self.stock is None or self.stock[model_of(unit.chassis)] > 0

    def _held(self, units: Iterable[NpcUnit]) -> list[Held]:
        """An extra unit takes a model and a place, and none of the budget."""
        return [
            Held(MIXES[self.muster.mix][0], model_of(unit.chassis), 0)
            if unit.extra
            else Held(
                unit.kind, model_of(unit.chassis), (unit.crewed_bv or 0) if self.muster.by_bv else Fraction(unit.fp)
            )
            for unit in units
        ]

    def spend(self) -> None:
        muster, coming = self.muster, self._veterans()
        units = self.op.rows(NpcUnit, muster=muster)
        fixed = [unit for unit in units if unit.pinned or unit.extra]
        earlier = sorted((unit for unit in (*units, *coming) if unit not in fixed), key=lambda unit: not unit.pilot)
        order = Order(
            muster.budget, muster.by_bv, muster.most_units or MOST_UNITS, self.stock, muster.mix, muster.weight
        )
        lineup = choose_lineup(
            self.op.rules,
            self.op.call.dice,
            order,
            self.options,
            self.skills_at,
            pinned=self._held(fixed),
            earlier=self._held(earlier),
            led=any(unit.pilot for unit in earlier),
        )
        for place, unit in enumerate(earlier):
            if unit not in coming:
                self.op.save(unit, benched=place not in lineup.kept)
            elif place in lineup.kept:
                self.enlist(unit)
        new = [self._fields(self.sources[option], self._crew_at(place)) for place, option in enumerate(lineup.new)]
        for fields in sorted(new, key=lambda each: (MIXES[muster.mix].index(each["kind"]), -each["tons"])):
            self.add(**fields)
        capped = len(fixed) + len(lineup.kept) + len(new) >= order.most_units
        short = Muster.Short.CAP if capped else Muster.Short.MODELS if muster.owners else ""
        self.op.save(muster, short="" if lineup.fits else short)
