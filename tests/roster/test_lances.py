import re

from campaigns.market.sales import sell_units
from campaigns.roster.actions import assign_crew
from campaigns.roster.lances.actions import change_lance, dissolve_lance, form_lance
from campaigns.roster.models import Lance
from tests.api.bots import Caller
from tests.imports.pages import text_of
from tests.play import engage, field_force, fresh, unit
from tests.roster.checks import Form, made, proven, refused


def lances(game, force):
    rows = Caller(game.spectator).rows(f"forces/{force.pk}/lances/")
    return {row["name"]: (row["leader"], row["units"]) for row in rows}


def test_a_lance_is_formed_changed_and_dissolved(game, force):
    marauder, griffin, wolverine = (unit(force, name) for name in ("Marauder", "Griffin", "Wolverine"))
    given = {"name": "Fire Lance", "units": [marauder, griffin], "leader": griffin.crew}
    fire = made(Lance, proven(game, game.player, form_lance, force=force, **given))
    assert lances(game, force) == {"Fire Lance": (str(griffin.crew_id), [str(griffin.pk), str(marauder.pk)])}

    entry = proven(game, game.player, form_lance, force=force, name="Recon", units=[fresh(griffin), wolverine])
    assert f"{griffin} leaves Fire Lance." in entry.notes
    assert lances(game, force)["Fire Lance"] == (None, [str(marauder.pk)])

    engage(game, force)
    proven(game, game.player, change_lance, lance=fire, name="Hammer", units=[fresh(wolverine)], leader=wolverine.crew)
    proven(game, game.player, dissolve_lance, lance=made(Lance, entry))
    assert lances(game, force) == {"Hammer": (str(wolverine.crew_id), [str(wolverine.pk)])}
    assert (fresh(marauder).lance, fresh(griffin).lance) == (None, None)


def test_what_a_lance_cannot_be(game, force):
    marauder, griffin = unit(force, "Marauder"), unit(force, "Griffin")
    theirs = unit(field_force(game, game.rival, "Others", ["Locust LCT-1V"]), "Locust")
    form_lance(game.player.call(), force=force, name="Fire Lance", units=[])
    refused("called Fire Lance already", game.player, form_lance, force=force, name="fire lance", units=[])
    refused("is not with", game.player, form_lance, force=force, name="New", units=[theirs])
    refused("crews none", game.player, form_lance, force=force, name="New", units=[marauder], leader=griffin.crew)


def test_a_leader_leads_from_any_of_its_units_and_a_sold_unit_leaves(game, force):
    marauder, griffin, wolverine = (unit(force, name) for name in ("Marauder", "Griffin", "Wolverine"))
    form_lance(game.player.call(), force=force, name="Fire", units=[marauder, griffin], leader=marauder.crew)
    assign_crew(game.player.call(), unit=griffin, crew=marauder.crew, swap=True)
    assert lances(game, force)["Fire"] == (str(marauder.crew_id), [str(griffin.pk), str(marauder.pk)])
    assign_crew(game.player.call(), unit=wolverine, crew=marauder.crew, swap=True)
    sell_units(game.player.call(), force=force, units=[marauder])
    assert lances(game, force)["Fire"] == (None, [str(griffin.pk)])


def test_lances_and_ranks_on_the_pages(game, force):
    marauder, name = unit(force, "Marauder"), "<b>Ō'Brien's</b> Lance"
    form = Form(game.player, force, "lance_new")
    assert (form.values["name"], len(form.values["units"])) == (["Command Lance"], 4)
    form.rejects("name", name="x" * 61).send(name=name, leader=marauder.crew_id)
    assert Form(game.player, force, "lance_new").values.get("units", []) == []
    entry = Form(game.player, marauder.crew, "crew_edit").send(rank="Star Captain")
    assert entry.summary == f"{marauder.crew} now holds the rank of Star Captain"

    for path in (force.path, force.url("paper_roster"), marauder.path, marauder.crew.path):
        reply = game.spectator.client.get(path)
        assert "<b>Ō" not in reply.text
        assert all(words in text_of(reply) for words in (name, f"Star Captain {marauder.crew}")), path
        assert re.search(r">Leader<|as its leader", reply.text), path
    assert name in text_of(game.rival.client.get(game.campaign.url("search"), {"q": "brien"}))

    lance = Lance.objects.get()
    first, second = Form(game.player, lance, "lance_edit"), Form(game.player, lance, "lance_edit")
    first.send(name="Renamed")
    second.send(units=[marauder.pk])
    assert lances(game, force) == {"Renamed": (str(marauder.crew_id), [str(marauder.pk)])}
