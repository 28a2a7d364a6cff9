"""The generator and its economy, as plain functions."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from campaigns.formats.track_pack_writer import written_pack
from campaigns.formats.track_packs import read_pack
from rules.chaos.objectives import most_paid
from rules.chaos.packs import Pack
from rules.chaos.scenario import Scenario
from rules.dice import RandomDice
from rules.factions import FACTIONS
from rules.generator.cast import Place, Setting, adjective, words
from rules.generator.figures import Means, means_of, new_lance, resized, rewards_total, shared_out
from rules.generator.tracks import Order, arc, missions, offers, one_track
from rules.ruleset import default_ruleset
from rules.units import Damage, Formation, Kind, Spec, TechBase
from scripts.simulate_tracks import summary

RULES = default_ruleset()
LANCE = means_of(RULES, new_lance(modern=0), Formation.LANCE)
COMPANY = means_of(RULES, new_lance(modern=1) * 3, Formation.LANCE)
ORDER = Order(LANCE, Setting(3025))


def many(order, count=150):
    dice = RandomDice(1)
    return [one_track(RULES, dice, order).terms for _ in range(count)]


def aims(terms):
    return [objective for objective in Scenario.of(terms).objectives if not objective.penalty]


def pays(terms, total):
    """The total is rounded to 25 WP, and a counted objective to 5 WP for each time."""
    slack = 14 + sum(2.5 * objective.most for objective in aims(terms))
    return most_paid(aims(terms)) == pytest.approx(total, abs=slack)


def test_likely_repairs_follow_the_repair_table():
    assert (Means(4, 440, Fraction(1, 2)), Means(12, 1320, 3)) == (LANCE, COMPANY)
    units = [
        Spec(Kind.MECH, Fraction(50), tech_base=TechBase.CLAN),
        Spec(Kind.VEHICLE, Fraction(60)),
        Spec(Kind.INFANTRY, troopers=8),
        Spec(Kind.MECH, Fraction(100), damage=Damage.DESTROYED),
        Spec(Kind.DROPSHIP, Fraction(3600)),
    ]
    assert means_of(RULES, units, Formation.LANCE).repairs == 200 + 60 + 7


def test_usual_rewards_cover_the_cost_and_the_repairs():
    # 1.9 × (300 + 440 SP × 75% ÷ 0.5) = 1,824
    assert rewards_total(RULES, LANCE, 300, 75).whole == 1825
    for terms in many(ORDER):
        assert pays(terms, 1.9 * (terms["cost"] + 8.8 * terms["share_percent"]))
        assert 75 <= terms["share_percent"] <= 100
        assert all(25 <= option["bonus"] <= 75 for option in terms["options"])


@pytest.mark.parametrize("order", [replace(ORDER, harsh=True), replace(ORDER, means=COMPANY)], ids=["harsh", "company"])
def test_the_terms_span_the_published_ranges(order):
    tracks = many(order)
    for name, ends in (("cost", (200, 400)), ("share_percent", (33, 67)), ("opposing_percent", (75, 125))):
        assert (min(terms[name] for terms in tracks), max(terms[name] for terms in tracks)) == ends
    assert {len(aims(terms)) for terms in tracks} == {2, 3}


def test_harsh_rewards_are_those_of_published_tracks():
    for terms in many(replace(ORDER, harsh=True)):
        assert pays(terms, 1.4 * terms["cost"])
        assert all(100 <= each.reward <= 400 for each in aims(terms) if not each.counted and not each.group)
        assert all(90 <= each.reward * each.full_times <= most_paid(aims(terms)) for each in aims(terms))
        assert all(75 <= option["bonus"] <= 200 for option in terms["options"])


def test_shares_add_up_and_resizing_keeps_proportions():
    assert (shared_out(1000, [1, 1, 1]), shared_out(60, [0, 0])) == ([350, 325, 325], [35, 25])
    terms = {
        "cost": 300,
        "share_percent": 100,
        "objectives": [{"name": "A", "reward": 200}, {"name": "B", "reward": 100}],
    }
    assert resized(RULES, LANCE, terms) == [{"name": "A", "reward": 1500}, {"name": "B", "reward": 750}]


def test_resizing_keeps_grades_penalties_and_the_other_side_in_proportion():
    rows = [
        {"name": "Full", "reward": 450, "group": "Raid"},
        {"name": "Partial", "reward": 200, "group": "Raid"},
        {"name": "Kills", "reward": 75, "counted": True, "most": 4},
        {"name": "Loss", "reward": -50},
        {"name": "Theirs", "reward": 500, "side": "defender"},
    ]
    sized = resized(RULES, LANCE, {"cost": 300, "share_percent": 100, "role": "attacker", "objectives": rows})
    assert sized == [row | {"reward": 3 * row["reward"]} for row in rows]


def test_generated_tracks_use_what_the_books_do():
    played = [Scenario.of(terms) for terms in many(ORDER)]
    assert all(each.role and each.turn_limit and each.terrain and each.home_edge for each in played)
    objectives = [objective for each in played for objective in each.objectives]
    assert all(any(getattr(each, name) for each in objectives) for name in ("counts", "group", "penalty"))
    assert {each.salvage for each in played} == {"holder", "none", "objective"}
    assert any(each.tables for each in played)
    assert any(option.quality_change for each in played for option in each.options)
    assert any(track.conditions for track in arc(RULES, RandomDice(1), ORDER, 9))


@pytest.mark.parametrize("mission", missions())
def test_a_briefing_names_the_campaigns_enemy_and_world(mission):
    dice, world = RandomDice(2), "{site} Ō'Brien"
    for enemy in FACTIONS:
        terms = one_track(RULES, dice, replace(ORDER, enemy=enemy, places=[Place(world, "comstar")]), mission).terms
        assert (terms["place"], terms["realm"], terms["opposing_faction"]) == (world, "comstar", enemy)
        assert world in terms["briefing"]
        assert adjective(enemy) in terms["briefing"]
        assert not re.search(r"[{}]|  ", " ".join(terms[part] for part in ("briefing", "setup")).replace(world, "X"))
        assert terms["allied_faction"] != enemy or enemy == "mercenary"


def test_the_words_suit_any_cast():
    assert len(missions()) >= 10
    assert not re.search(
        r"\b[Aa]n? \{|\b([Hh]e|[Ss]he|[Hh]is|[Hh]er|him)\b", repr([words("missions"), words("scenery")])
    )
    for lead_in in (each for part in words("scenery")["lead_ins"].values() for each in part):
        assert all(f"{{{blank}}}" in lead_in for blank in ("place", "foe", "leader_in_full", "contact_in_full"))


def test_it_draws_on_the_setting_and_the_year():
    places = [Place(name, "periphery") for name in "ABCD"]
    setting = Setting(3025, "federated_suns", ["federated_suns", "comstar"], places)
    tracks = many(replace(ORDER, setting=setting))
    enemies = [terms["opposing_faction"] for terms in tracks]
    assert {terms["place"] for terms in tracks} == set("ABCD")
    assert enemies.count("comstar") > 100
    assert not any(enemy == "federated_suns" or FACTIONS[enemy].clan for enemy in enemies)


@pytest.mark.parametrize("stages", [2, 3, 5, 9])
def test_every_way_through_an_arc_is_as_long_and_branches(stages):
    for seed in range(5):
        tracks = arc(RULES, RandomDice(seed), ORDER, stages)
        assert tracks == arc(RULES, RandomDice(seed), ORDER, stages)
        named, stage = {track.key: track for track in tracks}, [track for track in tracks if track.opening]
        for _ in range(stages - 1):
            assert all(2 <= len(track.next) <= 6 for track in stage)
            stage = [named[key] for key in {key for track in stage for key in track.next}]
        assert [track.next for track in stage] == [(), ()]
        assert len({track.terms["opposing_faction"] for track in tracks}) == 1
        pack = Pack("Arc", tuple(tracks))
        assert (read_pack(written_pack(pack).encode()), pack.warnings) == (pack, [])


def test_offers_run_from_cheap_to_dear_and_never_reuse_a_name():
    taken = []
    for _ in range(6):
        tracks = offers(RULES, RandomDice(1), replace(ORDER, taken=taken))
        costs = [track.terms["cost"] for track in tracks]
        assert costs[0] <= 250 < costs[1] < costs[2]
        taken += [track.name.upper() for track in tracks]
    assert len(set(taken)) == 18


@pytest.mark.parametrize("value", ["0", "1/3", "100000"])
def test_no_house_rule_makes_a_track_that_could_not_be_written(value):
    for key in (key for key in RULES.figures if key.startswith("generator.")):
        for order in (Order(Means(0, 0, Fraction(1, 2)), Setting(1)), replace(ORDER, harsh=True)):
            pack = Pack("Odd", tuple(offers(RULES.with_house_rules({key: value}), RandomDice(1), order)[:1]))
            assert read_pack(written_pack(pack).encode()) == pack, key


@pytest.mark.parametrize("tracks", ["Generated as it goes", "The Thirsty War"])
@pytest.mark.parametrize("force", ["Introductory lance", "Lance, rated D"])
def test_two_objectives_in_three_usually_grow_and_one_in_three_meets_debt(tracks, force):
    good, poor = (summary(RULES, force, tracks, Fraction(thirds, 3), runs=60, seed=3025) for thirds in (2, 1))
    assert good.grew > 0.6 > 0.25 > good.met_debt
    assert poor.met_debt >= 0.5 > 0.3 > poor.grew


def test_harsh_rewards_starve_a_lance_that_does_well():
    assert summary(RULES, "Introductory lance", "Harsh, as it goes", Fraction(2, 3), runs=20, seed=3025).grew < 0.2
