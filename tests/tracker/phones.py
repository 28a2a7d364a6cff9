"""One person's phone at one table."""

import json
import re
from html import unescape
from urllib.parse import parse_qsl, urlencode
from uuid import uuid4

from campaigns.battles.drafts import draft_of
from campaigns.contracts.lists import SupportUnit, choose_support
from campaigns.tracker.log import record
from campaigns.tracker.models import Game
from campaigns.tracker.table import TrackerState
from tests import play
from tests.cast import LoadedDice
from tests.contracts.deal import Deal, company


class Phone:
    def __init__(self, person, subject):
        self.person, self.subject = person, subject
        self.path = subject.path if isinstance(subject, Game) else subject.url("tracker")

    @property
    def table(self):
        return TrackerState.of(self.person.member, self.subject)

    def send(self, verb, *faces, key=None, **values):
        key, sent = key or uuid4().hex, {"do": verb, **{name: str(value) for name, value in values.items()}}
        self.last = key
        self.recorded = record(self.person.member, self.subject, [(key, sent)], LoadedDice(*faces))
        return self.recorded.refusals.get(key)

    def tap(self, verb, *faces, **values):
        """With these dice. Gives its line of the log."""
        assert (refusal := self.send(verb, *faces, **values)) is None, refusal.message
        return next(line.words for line in self.recorded.table.lines if line.key == self.last)

    def refused(self, verb, *faces, **values):
        return self.send(verb, *faces, **values).message

    def back(self, key=None):
        return self.tap("back", of=key or self.last)

    def hit(self, card, what, by=1):
        return self.tap("count", card=card, what=what, by=by)

    def end_turn(self, *faces):
        return self.tap("end_turn", *faces, turn=self.table.state.turn)

    def add(self, name, side="enemy", **more):
        unit = {"source": "typed", "name": name, "kind": "mech", "gunnery": 4, "piloting": 5, **more}
        self.tap("add", side=side, **unit)
        return list(self.recorded.table.cards)[-1]

    def card(self, name, side=None):
        cards = self.table.cards.values()
        return next(card for card in cards if name in card.piece.name and side in (None, card.piece.side))

    def exchange(self, taps=None, have=""):
        """As the page's script does it."""
        taps = {key: urlencode(tap) for key, tap in (taps or {}).items()}
        return self.person.client.post(self.path, {"taps": json.dumps(taps), "have": have})

    def buttons(self):
        """The taps that the page offers."""
        found = re.findall(r'name="tap" value="([^"]*)"([^>]*)>', self.person.client.get(self.path).text)
        return [dict(parse_qsl(unescape(value))) for value, rest in found if " disabled" not in rest]

    def everything(self):
        """All that this phone can be shown of the table."""
        client = self.person.client
        return client.get(self.path).text + client.get(f"{self.path}log/").text + self.exchange().text

    def draft(self, card=None):
        values = draft_of(self.subject) or {}
        return {n.removeprefix(f"{card}-"): v for n, v in values.items() if n.startswith(card)} if card else values


def sign_contract(cast, attacker, defender):
    """Sabotage, 12 turns. The player's Wolves attack the rival's Hawks, who are weaker and get a Wasp as support."""
    wolves, hawks = (
        company(cast, cast.player, "Wolves", play.LANCE[:2]),
        company(cast, cast.rival, "Hawks", play.LANCE[2:3]),
    )
    deal = Deal(cast, wolves, hawks, size="large", tons=400)
    deal.reach("clauses")
    deal.act(choose_support, hawks, units=[SupportUnit(play.design(cast, "Wasp WSP-1A"))])
    deal.sign(wolves, **attacker)
    deal.sign(hawks, **defender)
    return deal.contract.battle
