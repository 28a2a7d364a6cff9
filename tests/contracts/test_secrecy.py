"""One player's marked secrets show nowhere to anybody else. To the viewer who sees most, a GM who plays the other
side, a world with other secrets also looks exactly the same."""

import pytest
from django.utils import timezone

from tests.contracts.sealed import SECRETS, STAGES, Table, marks_in
from tests.scenes import rolled_back
from tests.site.reading import ONLY


@pytest.fixture
def table(game, monkeypatch):
    table, moment = Table(game), timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: moment)
    return table


def test_nobody_else_finds_a_secret_on_any_route(game, table):
    viewers = {"rival": game.rival, "spectator": game.spectator, "GM": game.gm, "playing GM": table.playing_gm}
    with rolled_back():
        table.seal(SECRETS[0])
        pages, calls = table.addresses()
        marked = {name: table.read(person, pages, calls) for name, person in viewers.items()}
        own = table.read(game.player, table.contract_pages(), calls)
    for name, seen in marked.items():
        assert marks_in(seen) == {}, name
        assert '"envelope":[\n{' in seen["get", "campaigns/<uuid:campaign_id>/export/", 0], name
        assert [key for key, text in seen.items() if text.startswith("5")] == [], name
    for route in ("bid", "list", "clauses"):
        assert ONLY or any(key[:2] == ("post", route) for key in marked["rival"]), f"the last {route} was never sent"

    # The same reading finds each mark, where it may be seen.
    found = marks_in(own)
    assert {stage: found.get(("get", "contract", place)) for place, stage in enumerate(STAGES)} == {
        "bidding": {"4,321,987"},
        "tie": {"4,321,987"},
        "lists": {"Griffin IIC"},
        "clauses": {"four light machine guns", "Q7351"},
        "battle": {"Q7351"},
        "void": None,
    }
    assert found["get", "contracts/<uuid:contract_id>/", 0] == {"4321987"}

    table.seal(SECRETS[1])
    other = table.read(table.playing_gm, *table.addresses())
    assert other.keys() == marked["playing GM"].keys()
    for key, text in marked["playing GM"].items():
        assert text.splitlines() == other[key].splitlines(), key
