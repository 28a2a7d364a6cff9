"""What every action and every form of the roster and the market is put through."""

import pytest

from campaigns.core.errors import Forbidden
from campaigns.core.models import Approval, Entry, Force, Row, Seat
from campaigns.core.undo import undo
from campaigns.market import feature as market_feature
from campaigns.market.models import RollStock, Search
from campaigns.roster import feature as roster_feature
from campaigns.roster.models import Crew, Gear, Lance, Unit
from rules.refusal import Refusal
from tests.core.clients import FormFields
from tests.play import fresh


def routes(start, feature=roster_feature):
    """A feature's pages and commands that take one id, and whose address starts so."""
    every = [(each.route, each.name) for each in feature.FEATURE.commands]
    every += [(str(each.pattern), each.name) for each in feature.FEATURE.pages]
    return [name for route, name in every if route.startswith(start) and route.count("<") == 1]


OF_A_FORCE, OF_A_UNIT, OF_A_CREW = routes("forces/"), routes("units/"), routes("crews/")
OF_THE_MARKET = routes("forces/", market_feature)


def state():
    models = (Force, Seat, Approval, Unit, Crew, Gear, Lance, Search, RollStock)
    return {model: list(model.objects.order_by("pk").values()) for model in models}


def charged(lines):
    return [(line.currency, line.amount) for line in lines]


def proven(game, person, action, *dice, **arguments):
    """Take the action, having shown that outsiders cannot, that it charges what it quotes, and that it undoes."""
    before = state()
    # A preview trusts the rows that it is given, since a page has just read them.
    arguments = {name: fresh(value) if isinstance(value, Row) else value for name, value in arguments.items()}
    for outsider in (game.rival, game.spectator):
        with pytest.raises(Forbidden):
            action(outsider.call(), **arguments)
    quoted = action.preview(person.call(*dice), **arguments)
    assert state() == before
    entry = action(person.call(*dice, shown=quoted.price), **arguments)
    assert charged(entry.lines.all()) == charged(quoted.lines)
    assert entry.rolled == quoted.awaits_dice
    assert state() != before
    if entry.rolled and person is not game.gm:
        with pytest.raises(Forbidden):
            undo(person.call(), entry_id=entry.pk)
    undo((game.gm if entry.rolled else person).call(), entry_id=entry.pk)
    assert state() == before
    return action(person.call(*dice), **arguments)


def refused(words, person, action, **arguments):
    """The action is refused in these words, before any die falls."""
    call = person.call(1, 1)
    with pytest.raises(Refusal, match=words) as caught:
        action(call, **arguments)
    assert call.dice.faces == [1, 1]
    return caught.value


def made(model, entry):
    return model.objects.get(pk=entry.answer["id"])


class Form:
    """A page's form, as one person has it open."""

    def __init__(self, person, row, route, query=""):
        self.client, self.path = person.client, row.url(route)
        self._read(self.client.get(self.path + query))
        assert self.reply.status_code == 200

    def _read(self, reply):
        self.reply, self.html = reply, reply.content.decode()
        fields = FormFields(self.html)
        self.values = {name: fields.values.get(name, []) for name in fields.names}

    def _post(self, typed):
        assert typed.keys() <= self.values.keys()
        typed = {name: list(map(str, v if isinstance(v, list) else [v])) for name, v in typed.items()}
        self.sent = self.values | typed
        self._read(self.client.post(self.path, self.sent))
        return typed

    def rejects(self, field, **typed):
        """Nothing changes, a message stands beside the field, and the form holds what was typed."""
        before, good = Entry.objects.count(), self.values
        typed = self._post(typed)
        assert (self.reply.status_code, Entry.objects.count()) == (400, before)
        assert list(self.reply.context["form"].errors) == [field]
        assert f'id="id_{field}_error"' in self.html
        assert {name: self.values[name] for name in typed} == typed
        self.values = good
        return self

    def send(self, **typed):
        """Confirms the bill if the page asks."""
        before = Entry.objects.count()
        self._post(typed)
        if self.reply.status_code == 200:
            assert Entry.objects.count() == before
            self._post({})
        assert self.reply.status_code == 302, self.reply.context["form"].errors
        assert Entry.objects.count() == before + 1
        assert self.client.get(self.reply.url, follow=True).status_code == 200
        return Entry.objects.first()

    def send_again(self):
        return self.client.post(self.path, self.sent)
