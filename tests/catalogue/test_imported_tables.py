from collections import Counter

import pytest

from campaigns.catalogue.actions import file_table
from campaigns.catalogue.imported_tables import tables_of
from campaigns.catalogue.tables import SOURCE, rating_in, table_for
from campaigns.core.approvals import approve
from campaigns.core.force_actions import found_force
from campaigns.core.models import Approval, Force
from campaigns.core.undo import undo
from campaigns.formats.filing import Place
from campaigns.market.models import Search
from campaigns.market.searches import ask_for_unit
from campaigns.roster.construction.planning import plan_unit
from campaigns.roster.construction.rolling import roll_remaining
from campaigns.roster.wishes import Wish
from rules.refusal import Refusal
from tests import play
from tests.catalogue.files import LIGHTS, era, for_campaign, for_site, rat, zipped


def table(game, rating="b", weight_class="light", faction="mercenary"):
    return table_for(game.campaign, faction=faction, rating=rating, kind="mech", weight_class=weight_class)


def weights(found):
    return {design.name: weight for design, weight in found.weighted}


def offered(game, force, *faces):
    play.fund(game, force, sp=500)
    asked = ask_for_unit(game.player.call(), force=force, wish=Wish("mech", "light", "b"))
    entry = approve(game.gm.call(6, 6, *faces), approval=Approval.objects.get(status="waiting"))
    return Search.objects.get(pk=asked.answer["id"]).name, entry


def test_an_imported_table_serves_only_where_it_is_filed_until_undone(game):
    entry = for_campaign(game, rat())
    assert [design.name for design in table(game).rows.values()] == LIGHTS
    others = (table(game, "c"), table(game, weight_class="heavy"), table(game, faction="comstar"))
    assert {each.source for each in others} == {SOURCE}
    undo(game.gm.call(), entry_id=entry.pk)
    assert table(game).source == SOURCE


def test_a_purchase_is_rolled_on_it(game, force):
    for_campaign(game, rat())
    assert offered(game, force, 1, 3)[0] == "Wasp WSP-1A"


def test_a_row_that_cannot_be_rolled_is_named_and_rolled_again(game, force):
    imported = for_campaign(game, rat(names=["Nothing N-1", *LIGHTS[1:]]))
    assert "catalogue lacks: 1 of 11." in imported.notes[0]
    name, entry = offered(game, force, 1, 1, 3)
    assert (name, [roll.sides for roll in entry.rolls.all()]) == ("Wasp WSP-1A", [6, 6, 35])
    assert "A 2 is Nothing N-1, which is not in the catalogue" in " ".join(entry.notes)


def test_references_keep_their_odds(game, force):
    inner = rat("Scouts", LIGHTS[:2], [1, 3])
    for_campaign(game, rat(names=["@Scouts", LIGHTS[0], "@Nowhere"], weights=[4, 2, 9]), inner)
    found = table(game)
    assert weights(found) == {"Locust LCT-1V": 3, "Stinger STG-3R": 3}
    assert Counter(found.design_at(face).name for face in range(1, 7)) == weights(found)
    assert offered(game, force, 4)[0] == "Stinger STG-3R"


def test_tables_that_refer_to_one_another_roll_on_until_a_unit(game):
    own = "Mercenaries Light B 'Mech"
    for_campaign(game, rat(own, ["@Scouts", LIGHTS[0]], [1, 1]))
    for_campaign(game, rat("Scouts", [f"@{own}", "@Spares"], [1, 1]), rat("Spares", ["@Spares", LIGHTS[1]], [3, 1]))
    found = table(game)
    # A Locust at once, or else once in two by way of the Scouts: p = 1/2 + p/4.
    chances = {name: weight / sum(weights(found).values()) for name, weight in weights(found).items()}
    assert chances == pytest.approx({LIGHTS[0]: 2 / 3, LIGHTS[1]: 1 / 3}, abs=0.001)
    assert found.source == "An imported table."


def test_a_circle_with_no_unit_is_refused_even_across_imports(game):
    for_campaign(game, rat(names=["@Scouts"]))
    with pytest.raises(Refusal, match="nothing to import"):
        for_campaign(game, rat("Scouts", ["@Mercenaries Light B 'Mech"]))


def test_a_table_that_stands_in_serves_only_where_the_faction_has_none(game):
    for_campaign(game, rat(f"St. Ives {game.campaign.year} Light B 'Mech"))
    assert table(game, faction="capellan_confederation").title.startswith("St. Ives")
    for_campaign(game, rat("Liao 2800 'Mechs"))
    assert table(game, faction="capellan_confederation").title.startswith("Liao")


def test_a_table_with_nothing_to_roll_gives_way(game):
    for_campaign(game, rat(names=["Nothing N-1", "Atlas AS7-D"]))
    assert table(game).source == SOURCE


def test_the_same_table_is_not_added_twice_with_or_without_its_folders(game):
    alone = rat("Light 'Mechs")
    for content in (alone, zipped({"3067/Mercenaries/B/t.txt": alone})):
        for_campaign(game, content)
    with pytest.raises(Refusal, match="nothing to import"):
        for_campaign(game, alone)
    assert tables_of(game.campaign).get().place == Place("mercenary", "b", "mech", "light")


def test_the_campaigns_tables_come_first_and_then_the_sites_latest_so_far(game):
    for_site(*(rat(f"Mercenaries {year} Light B 'Mech") for year in (3025, 3060, 3068)))
    assert "3060" in table(game).title
    for_campaign(game, rat("Mercenaries 3085 'Mechs"))
    assert "3085" in table(game).title


def test_a_gms_correction_outlasts_a_new_version(game):
    for_site(rat())
    file_table(game.gm.call(), table_id=tables_of(None).get().pk, place=Place("comstar", "a", "mech", "light"))
    for_site(rat(names=LIGHTS[::-1]))
    assert (table(game).source, table(game, "a", faction="comstar").rows[2].name) == (SOURCE, "Panther PNT-9R")


def test_any_weight_draws_on_each_classes_table_alike(game):
    names = {"Light": LIGHTS, "Medium": ["Griffin GRF-1N"], "Heavy": ["Archer ARC-2R"], "Assault": ["Atlas AS7-D"]}
    for_campaign(game, *(rat(f"Mercenaries {weight} B 'Mech", rows) for weight, rows in names.items()))
    found = weights(table(game, weight_class=""))
    assert found["Atlas AS7-D"] / sum(found.values()) == pytest.approx(1 / 4, abs=0.001)


def test_the_generators_table_is_narrowed_to_the_weight_class(game):
    models = {"Locust": "LCT-1V", "Wasp": "WSP-1A", "Atlas": "AS7-D"}
    file = era({name: ("IS:4", {model: "General:8"}) for name, model in models.items()})
    for_campaign(game, file, factions=("mercenary",), year=3067)
    found = table(game)
    assert (sorted(weights(found)), found.source) == (["Locust LCT-1V", "Wasp WSP-1A"], "An imported table.")


def test_the_generators_share_of_clan_designs_follows_the_catalogue(game):
    names = {name: play.design(game, name).name for name in ("Wasp WSP-1A", "Puma Prime")}
    file = era(dict.fromkeys(names.values(), ("IS:4", {"": "General:8"})))
    shares = b"<factions><faction key='MERC'><pctClan>0,0,0,10,25</pctClan></faction></factions>"
    for_campaign(game, file.replace(b"<factions/>", shares), factions=("mercenary",), year=3067)
    best = weights(table(game, "a"))
    assert best[names["Puma Prime"]] / sum(best.values()) == pytest.approx(1 / 4, abs=0.001)
    assert list(weights(table(game, "d"))) == ["Wasp WSP-1A"]


def test_a_specific_unit_has_the_worst_rating_that_lists_it(game, force):
    names = {"A": ["WSP-1A Wasp", LIGHTS[0]], "B": ["Wasp WSP-1A"], "F": [LIGHTS[1]]}
    for_campaign(game, *(rat(f"Mercenaries Light {rating} 'Mech", rows) for rating, rows in names.items()))
    wasp, locust = play.design(game, "Wasp WSP-1A"), play.design(game, LIGHTS[0])
    assert [rating_in(game.campaign, design, "mercenary")[0] for design in (wasp, locust)] == ["b", "a"]
    play.fund(game, force, sp=500)
    asked = ask_for_unit(game.player.call(), force=force, wish=Wish("mech", design=wasp))
    # B is 6, light is -1, and a specific unit is +1.
    assert Search.objects.get(pk=asked.answer["id"]).target.whole == 6
    page = game.player.client.get(f"{game.campaign.path}designs/{wasp.pk}/").text
    assert ("Light A &#x27;Mech" in page, "Light F &#x27;Mech" in page) == (True, False)


def test_a_design_on_a_drawn_table_is_rated_as_one_that_it_is_drawn_for(game):
    columns = {rating: set(table(game, rating, "heavy").rows.values()) for rating in "abcdf"}
    for design in set.union(*columns.values()):
        assert design in columns[rating_in(game.campaign, design, "mercenary")[0]], design


def test_a_clan_design_may_be_asked_of_an_inner_sphere_table_that_lists_it(game, force):
    wish = Wish("mech", design=play.design(game, "Mad Cat Prime"))
    play.fund(game, force, sp=500)
    with pytest.raises(Refusal, match="Choose a Clan's table"):
        ask_for_unit(game.player.call(), force=force, wish=wish)
    for_campaign(game, rat("Mercenaries Heavy A 'Mech", ["Timber Wolf Prime"]))
    assert "A-rated on the Mercenary table" in ask_for_unit(game.player.call(), force=force, wish=wish).summary


def test_construction_rolls_on_it(game):
    for_campaign(game, rat("Mercenaries Light D 'Mech"))
    founded = found_force(game.player.call(), name="Recruits", faction="mercenary", formation="lance")
    force = Force.objects.get(pk=founded.answer["id"])
    plan_unit(game.player.call(), force=force, kind="mech", weight_class="light")
    roll_remaining(game.player.call(6, 5), force=force)
    assert force.units.get().name == "Jenner JR7-D"
