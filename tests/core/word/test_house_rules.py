import json
from fractions import Fraction

import pytest

from campaigns.core.errors import Forbidden
from campaigns.core.house_rules import set_house_rules
from campaigns.core.operation import Can, operation
from campaigns.core.undo import undo
from campaigns.formats.listed import Unreadable
from campaigns.formats.rulesets import is_ruleset, read_ruleset, write_ruleset
from campaigns.market.searches import buy_rolls
from campaigns.reference.registry import CALCULATORS
from campaigns.reference.small_forms import SmallForm
from campaigns.reference.tables import tables_of
from rules import house
from rules.refusal import Refusal
from rules.ruleset import default_ruleset
from tests import play
from tests.real_files import EXAMPLES
from tests.site.reading import PageReader

RULES = default_ruleset()
HEAD = 'format = "warchest-ruleset"\nversion = 1\n[figures]\n'


def test_every_default_lies_in_its_own_range():
    assert [key for key, figure in RULES.figures.items() if figure.value not in house.span_of(key)] == []
    assert house.checked({key: house.written(figure.value) for key, figure in RULES.figures.items()}) == {}


def test_every_figure_is_on_the_form_of_its_table():
    forms = {table.name: table for table in tables_of(RULES)}
    assert [row.key for table in forms.values() for row in table.rows] == list(RULES.figures)


@pytest.mark.parametrize(("typed", "value"), [("1,5", "1.5"), (" 1,500 ", "1500"), ("3/4", "0.75"), (".50", "0.5")])
def test_figures_are_read_as_people_type_them(typed, value):
    assert house.checked({"repair.mech.heavy": typed}) == {"repair.mech.heavy": value}


@pytest.mark.parametrize(
    ("figures", "said"),
    [
        ({"formation.lance": "0"}, "a whole number from 1 to 36"),
        ({"formation.lance": "4.5"}, "a whole number"),
        ({"xp.kill": "0.3"}, "in steps of 0.5"),
        ({"market.sp": "1e999999"}, "must be"),
        ({"market.sp": ""}, "must be"),
        ({"technology.least.b": "90"}, "must be above B"),
        ({"ambush.range.short.pistol": "9"}, "must be above Pistol"),
        ({"ambush.pierced.maneuver": "7"}, "must be above Maneuver"),
        ({"generator.terms.least_cost": "500"}, "Most Cost .* must not be below Least Cost"),
        ({"repair.mech.dented": "1"}, "no figure called"),
    ],
)
def test_a_figure_that_would_break_a_rule_is_refused(figures, said):
    with pytest.raises(Refusal, match=said):
        house.checked(figures)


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


def test_a_figure_from_another_version_does_not_bar_a_change(game):
    with operation(game.gm.call(), "campaign.rules", needs=Can.GM) as op:
        op.save(op.campaign, house_rules={"market.gone": "1"})
        op.record("As though imported")
    set_house_rules(game.gm.call(), figures={"market.sp": "20"})
    assert play.fresh(game.campaign).house_rules == {"market.sp": "20"}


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


def test_a_ruleset_reads_the_same_however_it_is_saved():
    text = write_ruleset({"contract.pay_scale": "150/100"})
    nested = HEAD.replace("[figures]", "[figures.contract]") + 'pay_scale = "1,5"'
    pasted = f"```toml\n{HEAD}contract.pay_scale = 15.00000000e-1\n```"
    for variant in (text, "\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\r"), nested, pasted):
        assert is_ruleset(variant)
        assert read_ruleset(variant) == {"contract.pay_scale": "1.5"}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (HEAD + "\nmarket.rolls = 0", "Line 5: Rolls .* from 1 to 100"),
        (HEAD + "market.rols = 2", "Line 4: There is no figure called market.rols"),
        (HEAD + "market.sp = ", "Line 4: Invalid value"),
        (HEAD + "a." * 90_000 + "a = 1", "Line 4: That name has too many dots"),
        (HEAD + 'market.sp = 1\n"market.sp" = 2', "Line 5: market.sp is given twice"),
        (HEAD + "market.sp = 1e99999999999999999999", "Line 4: That number is too long"),
        (HEAD + "[figures.repair.mech]\nheavy = 2\n[figures.repair.vehicle]\nheavy = -2", "Line 7: "),
        (HEAD.replace("= 1", "= 2"), "Line 2: .* version 1"),
        ("market.sp = 5\n" + HEAD, "outside the"),
        ("name = 'x'", "not a ruleset"),
        (HEAD + "a = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_ruleset_names_its_cause(text, said):
    with pytest.raises(Unreadable, match=said):
        read_ruleset(text)


def test_the_reference_needs_no_sign_in_and_a_campaign_shows_its_own_figures(game, client):
    set_house_rules(game.gm.call(), figures={"repair.mech.heavy": "3"})
    asked = "calculators/?calculator=repair-cost&kind=mech&tons=55&damage=heavy&work=1"
    assert "<dd>110</dd>" in client.get(f"/rules/{asked}").text
    assert "<dd>165</dd>" in game.spectator.client.get(f"{game.campaign.path}rules/{asked}").text
    assert "Tons: Enter a number" in client.get(f"/rules/{asked}".replace("55", "lots")).text
    shown = "".join(client.get("/rules/", {"book": book}).text for book in set(RULES.books.values()))
    assert shown.count('<abbr class="mark') == len(RULES.figures)


def _typed(value, name=""):
    if isinstance(value, dict):
        return [pair for key, each in value.items() for pair in _typed(each, f"{name}.{key}".lstrip("."))]
    if isinstance(value, list):
        places = (f"{name}.{place}" if isinstance(each, dict) else name for place, each in enumerate(value))
        return [pair for place, each in zip(places, value, strict=True) for pair in _typed(each, place)]
    return [] if value is None or value is False else [(name, str(value))]


@pytest.mark.skipif(not EXAMPLES.is_file(), reason="Set WARCHEST_SHARED to the folder that holds the examples.")
@pytest.mark.parametrize("name", CALCULATORS)
def test_each_small_form_gives_the_published_answers(rf, name):
    cases = [case for case in json.loads(EXAMPLES.read_text("utf-8")) if case["calculator"] == name]
    for case in (case for case in cases if len(_typed(case["input"])) < 60):
        form = SmallForm(CALCULATORS[name], RULES, rf.get("/", [*_typed(case["input"]), ("work", "1")]).GET)
        assert bool(form.errors) == (case["expect"] == "refused"), (case, form.errors)
        if not form.errors:
            shown = {value.replace(",", "").replace("−", "-") for _, value in form.figures}
            numbers = {house.written(Fraction(str(v))) for v in case["expect"].values() if type(v) in (int, float)}
            assert numbers <= shown, case
