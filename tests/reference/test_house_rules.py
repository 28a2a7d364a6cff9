import pytest

from campaigns.core.errors import Forbidden
from campaigns.core.house_rules import set_house_rules
from campaigns.core.undo import undo
from campaigns.formats.rulesets import is_ruleset
from campaigns.market.searches import buy_rolls
from campaigns.reference.dice_tables import dice_tables
from campaigns.reference.tables import tables_of
from rules.ruleset import default_ruleset
from tests import play
from tests.site.reading import PageReader

RULES = default_ruleset()


def test_every_figure_is_on_the_form_of_its_table():
    forms = {table.name: table for table in tables_of(RULES)}
    assert [row.key for table in forms.values() for row in table.rows] == list(RULES.figures)


def test_a_price_follows_the_change_and_undo_takes_it_back(game, force):
    with pytest.raises(Forbidden):
        set_house_rules(game.player.call(), figures={"market.sp": "1"})
    entry = set_house_rules(game.gm.call(), figures={"market.sp": "20", "market.rolls": "4"})
    assert entry.summary.endswith(": 20, was 75")
    assert play.fresh(game.campaign).house_rules == {"market.sp": "20"}
    (step,) = buy_rolls.preview(game.player.call(), force=force).workings[0].steps
    assert (step.amount, step.mark) == (20, "house")
    undo(game.gm.call(), entry_id=entry.pk)
    assert buy_rolls.preview(game.player.call(), force=force).workings[0].value == 75


def test_house_rules_go_out_as_a_file_and_come_back_in_place_of_others(game):
    wanted = {"repair.mech.heavy": "2.5", "switch.bonus_needs_objective": "1"}
    set_house_rules(game.gm.call(), figures=wanted)
    text = game.spectator.client.get(f"{game.campaign.path}rules/export/").text
    assert is_ruleset(text)
    set_house_rules(game.gm.call(), figures={"market.sp": "1", "repair.mech.heavy": "2"})
    address = f"{game.campaign.path}rules/import/"
    preview = game.gm.client.post(address, {"text": text})
    assert "75, was 1" in preview.text
    game.gm.client.post(address, PageReader(preview.text).values | {"text": text})
    assert play.fresh(game.campaign).house_rules == wanted


def test_the_reference_needs_no_sign_in_and_a_campaign_shows_its_own_figures(game, client):
    set_house_rules(game.gm.call(), figures={"repair.mech.heavy": "3"})
    asked = "calculators/?calculator=repair-cost&kind=mech&tons=55&damage=heavy&work=1"
    assert "<dd>110</dd>" in client.get(f"/rules/{asked}").text
    assert "<dd>165</dd>" in game.spectator.client.get(f"{game.campaign.path}rules/{asked}").text
    assert "Tons: Enter a number" in client.get(f"/rules/{asked}".replace("55", "lots")).text
    shown = "".join(client.get("/rules/", {"book": book}).text for book in set(RULES.books.values()))
    assert shown.count('<abbr class="mark') == len(RULES.figures) + len(dice_tables())


def test_two_gms_change_one_table_and_both_changes_stand(game):
    address = f"{game.campaign.path}rules/change/"
    typed = PageReader(game.gm.client.get(address, {"table": "market"}).text).values | {"market.rolls": "5"}
    set_house_rules(game.gm.call(), figures={"market.sp": "20"})
    bill = game.gm.client.post(address, typed)
    game.gm.client.post(address, PageReader(bill.text).values)
    assert play.fresh(game.campaign).house_rules == {"market.sp": "20", "market.rolls": "5"}


def test_a_table_that_is_not_there_is_named_as_such(game):
    reply = game.gm.client.get(f"{game.campaign.path}rules/change/", {"table": "nothing"}, follow=True)
    assert "There is no such table of rules." in reply.text
