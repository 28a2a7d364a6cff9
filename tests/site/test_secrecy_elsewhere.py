"""The contracts' secrecy test, on the routes that it has no rows for: those with ids of other features."""

from django.utils import timezone

from tests.contracts.sealed import SECRETS, Table, marks_in
from tests.scenes import rolled_back


def test_no_other_features_route_shows_a_secret(db, world, monkeypatch):
    cast, table, moment = world.cast, Table(world.cast), timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: moment)
    world.rows.setdefault("campaign", {"own": cast.campaign})

    def fill(route, parameters):
        return None if table.ids(parameters) is not None else list(world.choices(route, parameters).values())

    with rolled_back():
        table.seal(SECRETS[0])
        pages, calls = table.addresses(fill)
        *others, marked = (table.read(who, pages, calls) for who in (cast.rival, cast.spectator, table.playing_gm))
        own = table.read(cast.player, table.contract_pages(), {})
    assert [marks_in(seen) for seen in (*others, marked)] == [{}, {}, {}]
    assert {"Griffin IIC", "Q7351"} <= set().union(*marks_in(own).values())

    table.seal(SECRETS[1])
    for key, text in table.read(table.playing_gm, pages, calls).items():
        assert text.splitlines() == marked[key].splitlines(), key
