"""The forms that open a turn: its dice, and the orders board."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.core.fields import LineField
from campaigns.strategic import actions
from campaigns.strategic.display import DUTIES, ROLES, order_name, place_name
from campaigns.strategic.move_forms import MoveForm, PieceRow
from rules.strategic import accounts, fights
from rules.strategic.costs import DEPLOYED, Role
from rules.strategic.state import BASES, INACTIVE, OBJECTIVES, Order, Site
from rules.units import WeightClass, weight_class


class BeginForm(MoveForm):
    action, title, submit = actions.begin_turn, "Begin the turn", "Roll the objectives"

    def build(self) -> str:
        self.dice = {"value": 2, "type": 1} if self.game.fast else {"distance": 2, "value": 2, "type": 1}
        if self.campaign.typed_dice:
            ways = {"server": "Roll for me", "typed": "I rolled real dice"}
            self.fields["dice"] = forms.ChoiceField(
                label="Dice", choices=ways, initial="server", required=False, widget=forms.RadioSelect
            )
            each = ", ".join(f"{many} for its {what}" for what, many in self.dice.items())
            for site in OBJECTIVES:
                self.fields[site] = LineField(
                    label=f"Dice for {site.title()}", max_length=30, help_text=f"In order: {each}."
                )
            self.shown_when = dict.fromkeys(OBJECTIVES, ("dice", "typed"))
        return "Both sides are paid, and three objectives are rolled."

    def clean(self) -> dict[str, Any]:
        super().clean()
        many = sum(self.dice.values())
        for site in (site for site in OBJECTIVES if site in self.cleaned_data):
            if not re.fullmatch(f"[1-6]{{{many}}}", faces := re.sub(r"[ ,+/]", "", self.cleaned_data[site])):
                self.add_error(site, f"Enter {many} dice, each from 1 to 6.")
            else:
                self.cleaned_data[site] = faces
        return self.cleaned_data

    def arguments(self) -> dict[str, Any]:
        return {"faces": [int(face) for site in OBJECTIVES for face in self.cleaned_data.get(site, "")] or None}


def order_value(order: Order) -> str:
    return f"{order.site}:{order.role}" if order.site else order.role


class OrdersForm(MoveForm):
    action, title, submit, template = actions.give_orders, "Orders", "Seal the orders", "strategic/orders.html"
    picks = ("all", "none", Role.INACTIVE, *WeightClass)

    def build(self) -> str:
        game, side = self.game, self.side
        self.sites = [*OBJECTIVES, BASES[1 - side], BASES[side]]
        home = [Order(Role.INACTIVE), Order(Role.RESERVE)]
        self.orders = {order_value(o): o for o in (*home, *(Order(r, s) for s in self.sites for r in DEPLOYED))}
        options = [
            (value, order_name(order, side).removeprefix("Base ").capitalize()) for value, order in self.orders.items()
        ]
        self.last = self._values(game.last_orders)
        sealed = self._values({key: post.first for key, post in game.turn.posts.items() if post.first})
        start = self.last if "repeat" in self.query else sealed
        for piece in game.army(side):
            self.add_row(piece, options if piece.fit else options[:2], start.get(piece.key, Role.INACTIVE))
        reserve = "A reserve costs nothing and is repaired; an inactive unit earns its ready cost, but can be looted."
        ready = "Every unit but an inactive one pays its ready cost; only inactive ones can be repaired, or looted."
        return f"Scouts and main bodies pay their active cost × the distance. {reserve if game.fast else ready}"

    def _values(self, orders: Mapping[int, Order]) -> dict[int, str]:
        return {
            piece.key: order_value(order if piece.fit or not order.site else INACTIVE)
            for piece in self.game.army(self.side)
            if (order := orders.get(piece.key))
        }

    def board(self) -> list[tuple[PieceRow, str, str]]:
        """Each row, its unit's weight class, and its orders of last turn."""
        return [
            (row, str(weight_class("mech", row.piece.profile.tons)), self.last.get(row.piece.key, Role.INACTIVE))
            for row in self.rows()
        ]

    def places(self) -> list[tuple[Site, str, str, int, str]]:
        """Each site, its name, what is to be had there, its distance, and the key that chooses it."""
        found = []
        for site, key in zip(self.sites, "123AD", strict=True):
            objective = self.game.turn.objectives.get(site)
            what = f"{fights.AIMS[objective.aim]}, {objective.value} points" if objective else ""
            distance = accounts.distance_to(self.rules, self.game, self.side, site)
            found.append((site, place_name(site, self.side), what, distance, key))
        return found

    def glossary(self) -> list[tuple[str, str]]:
        """The roles, and how this turn's objectives are won."""
        aims = dict.fromkeys(objective.aim for objective in self.game.turn.objectives.values())
        return [
            *((ROLES[role], duty) for role, duty in DUTIES.items()),
            *((fights.AIMS[aim], self.rules.worded(fights.HOW_TO_WIN[aim])) for aim in aims),
        ]

    def arguments(self) -> dict[str, Any]:
        return {"orders": {key: self.orders[value] for key, value in self.chosen().items()}}
