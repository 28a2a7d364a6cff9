"""What the calculators answer, assume and ask for."""

import pytest

from campaigns.reference.registry import CALCULATORS

MECH = {"kind": "mech", "tons": 50}
TRACK = {"total_fp": 39, "share_percent": 75, "deployed_fp": 27, "opposing_percent": 125}
TO_SP = {"amount": 10, "source": "wp", "target": "sp"}
TO_WP = {"amount": 100, "source": "sp", "target": "wp"}
PLATOON = {"specialization": "marines", "troopers": 10, "gunnery": 3}
RAID = {"mission": "sabotage"}
SERVICE = {"pay": 1_000_001, "limit": 100, "own_tons": 80}
WRECK = {"value": 5_000_000, "damage": "destroyed"}

ANSWERS = [
    ("construction-cost", {}, {"cp": 0}),
    ("construction-cost", {"units": [MECH, {"kind": "infantry"}]}, {"cp": 9.5}),
    ("construction-cost", {"units": [{"kind": "battle_armor", "gunnery": 3}]}, {"cp": 12}),
    ("construction-cost", {"units": [{"kind": "protomech", "troopers": 5}]}, {"cp": 10}),
    ("force-rating", {}, {"fp": 0, "size_modifier": 1, "tech_percent": 0, "equipment_rating": "F", "sp_per_wp": 0.5}),
    ("force-rating", {"units": [MECH] * 5 + [{"kind": "jumpship"}]}, {"fp": 45, "size_modifier": 2, "sp_per_wp": 1}),
    ("convert", {**TO_WP, "sp_per_wp": 4.5}, {"received": 22, "taken": 99}),
    ("convert", {**TO_WP, "sp_per_wp": 2, "best_sp_per_wp": 4}, {"received": 25, "taken": 100}),
    ("convert", {"amount": 29_999, "source": "cbills", "target": "sp"}, {"received": 2, "taken": 20_000}),
    ("availability", {}, {"target": 7, "odds": 21 / 36}),
    ("availability", {"row": "b", "table": "clan", "clan_force": True}, {"target": 7}),
    ("unit-price", MECH, {"buy": 500, "sell": 500}),
    ("unit-price", {"kind": "infantry", "troopers": 7}, {"buy": 25, "sell": 24}),
    ("repair-cost", MECH, {"sp": 0, "downtime": 0}),
    ("repair-cost", {**MECH, "damage": "crippled", "quirk": None}, {"sp": 200, "downtime": 1}),
    ("refit-cost", MECH, {"sp": 50, "downtime": 0}),
    ("rearm-cost", {}, {"sp": 0}),
    ("rearm-cost", {"tons": {"introductory": 0.5, "advanced": 1}}, {"sp": 33}),
    ("track-size", {**TRACK, "allied_percent": 50}, {"max_fp": 29.25, "opposing_fp": 34, "allied_fp": 14}),
    ("track-size", TRACK, {"allied_fp": 0, "mapsheets": 1}),
    ("track-payout", {}, {"earned": 0, "wp": 0, "debt": 0}),
    ("track-payout", {"options": [{"bonus": -100, "chosen": True}], "wp": 30}, {"earned": -100, "wp": 0, "debt": 70}),
    ("track-payout", {"objectives": [{"reward": 500}], "options": [{"bonus": 50}]}, {"earned": 0}),
    ("battle-xp", {}, {"xp": 1}),
    ("crew-skill", {"roll": 10.0}, {"experience": "Veteran", "gunnery": 3, "piloting": 4}),
    ("advancement", {"gunnery": 4, "piloting": 5}, {"xp": 0, "sp": 0}),
    ("specialization-cost", PLATOON, {"sp": 20}),
    ("contract-terms", {"mission": "rapid_recon", "tons": 100}, {"defender_pay": 1_250_000, "turns": 8}),
    ("support-budget", {}, {"attacker_bv": 0, "budget": 0, "supported": None}),
    ("support-budget", {"attacker": [{"bv": 1000, "c3": True}]}, {"budget": 840, "supported": "defender"}),
    ("clauses", RAID, {"points_left": 3, "salvage_percent": 0, "loss_percent": 0}),
    ("clauses", {**RAID, "role": "defender", "traded": 2, "clauses": {"minefields": 2}}, {"points_left": 3}),
    ("settlement", SERVICE, {"mission_pay": 500_001, "bonus": 0, "transport": 160_000}),
    ("settlement", {**SERVICE, "holds_field": True, "salvage_percent": 50, "salvage": [WRECK]}, {"salvage": 500_000}),
    ("settlement", {**SERVICE, "loss_percent": 10, "losses": [WRECK]}, {"compensation": 400_000}),
    ("settlement", {**SERVICE, "loss_percent": 10, "losses": [{"value": 70, "damage": "lost"}]}, {"compensation": 7}),
]

# As floats, 100 × 0.29 falls short of 29, 0.1 is a little over a tenth, and the last rate is exactly 1.
EXACT = [
    ("convert", b'{"amount": 100, "source": "wp", "target": "sp", "sp_per_wp": 0.29}', {"received": 29}),
    ("rearm-cost", {"tons": {"standard": 0.1}}, {"sp": 1}),
    ("convert", b'{"amount": 5, "source": "wp", "target": "sp", "sp_per_wp": 0.99999999999999999999}', {"received": 4}),
    ("track-size", {**TRACK, "total_fp": 0.3, "share_percent": 100, "deployed_fp": 0.3}, {"max_fp": 0.3}),
]

IGNORED = [
    ("unit-price", {**MECH, "troopers": 0, "motive": "tracked", "name": ["Hunchback"]}, {"buy": 500}),
    ("unit-price", {"kind": "battle_armor", "troopers": 4, "tons": "some", "damage": "lost"}, {"sell": 200}),
    ("convert", {"amount": 3, "source": "sp", "target": "cbills", "sp_per_wp": 0}, {"received": 30_000}),
    ("availability", {"row": "ship", "weight_class": "colossal"}, {"target": 8}),
    ("refit-cost", {**MECH, "tech_base": "clan", "quirk": "difficult"}, {"sp": 50}),
    ("force-rating", {"units": [{"kind": "infantry", "tons": -1, "troopers": 0}]}, {"fp": 0.5}),
]


@pytest.mark.parametrize(("name", "body", "expected"), ANSWERS + EXACT + IGNORED)
def test_an_answer_has_its_figures_and_its_working(ask, name, body, expected):
    answer = ask(name, body).json()
    assert {key: answer.get(key) for key in expected} == expected, answer
    assert answer["working"]
    assert all(set(step) == {"sum", "unit", "label", "amount", "mark"} for step in answer["working"])


def test_the_working_adds_up_and_says_where_each_figure_comes_from(ask):
    body = {"kind": "vehicle", "tons": 35, "damage": "destroyed", "tech_base": "clan", "quirk": "easy"}
    answer = ask("repair-cost", body).json()
    assert [(step["label"], step["amount"], step["mark"]) for step in answer["working"]] == [
        ("Destroyed: 35 tons × 4", 140, "printed"),
        ("Clan surcharge: 35 tons × 10", 350, "ours"),
        ("Easy to Maintain: 490 × 0.75 = 367.5", -122.5, "printed"),
        ("Rounded up", 0.5, None),
        ("In the shop for 2 tracks", None, "printed"),
    ]
    assert answer["sp"] == 368


@pytest.mark.parametrize(
    ("name", "body", "field"),
    [
        ("unit-price", {"tons": 50}, "kind"),
        ("unit-price", {"kind": "mech"}, "tons"),
        ("unit-price", {"kind": "protomech", "troopers": 5}, "tons"),
        ("unit-price", {"kind": "infantry", "tons": 3}, "troopers"),
        ("repair-cost", {"kind": "battle_armor", "damage": "heavy"}, "troopers"),
        ("repair-cost", {"kind": "dropship", "tons": None}, "tons"),
        ("refit-cost", {"kind": "vehicle"}, "tons"),
        ("construction-cost", {"units": [MECH, {"kind": "fighter"}]}, "units.1.tons"),
        ("force-rating", {"units": [{"kind": "protomech", "tons": 30}]}, "units.0.troopers"),
        ("convert", TO_SP, "sp_per_wp"),
        ("convert", {"source": "sp", "target": "cbills"}, "amount"),
        ("track-size", {**TRACK, "share_percent": None}, "share_percent"),
        ("track-payout", {"objectives": [{"met": True}]}, "objectives.0.reward"),
        ("crew-skill", {"modifier": 2}, "roll"),
        ("advancement", {"gunnery": 4, "improve": ["gunnery"]}, "piloting"),
        ("specialization-cost", {**PLATOON, "gunnery": None}, "gunnery"),
        ("contract-terms", {"tons": 100}, "mission"),
        ("support-budget", {"defender": [{"c3": True}]}, "defender.0.bv"),
        ("clauses", {**RAID, "clauses": {"orbital_bombardment": 4}}, "size"),
        ("settlement", {**SERVICE, "own_tons": None}, "own_tons"),
    ],
)
def test_what_a_sum_cannot_do_without_is_named_and_never_read_as_zero(ask, name, body, field):
    reply = ask(name, body)
    assert (reply.status_code, reply.json()["detail"]) == (400, f"{field}: This field is required.")


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("construction-cost", {"units": [MECH, {**MECH, "gunnery": 3}]}, "Unit 2: 3/6 is not legal"),
        ("construction-cost", {"units": [{"kind": "dropship"}]}, "cannot be built with CP"),
        ("convert", {**TO_SP, "target": "cbills"}, "only through SP"),
        ("convert", {**TO_SP, "target": "wp"}, "two different currencies"),
        ("availability", {"weight_class": "assault", "table": "clan", "specific": True}, "would be 13"),
        ("repair-cost", {"kind": "infantry", "damage": "heavy"}, "Hire replacement troopers"),
        ("track-size", {**TRACK, "deployed_fp": 30}, "Leave at least 0.75 FP behind"),
        ("advancement", {"gunnery": 4, "piloting": 4, "improve": ["gunnery"] * 2}, "only one step"),
        ("clauses", {**RAID, "clauses": {"minefields": 1}}, "Only the defender may take Minefields"),
        ("clauses", {**RAID, "clauses": {"artilery": 2}}, "clauses: Each key must be paid_transport"),
    ],
)
def test_a_refusal_of_the_rules_is_a_sentence(ask, name, body, words):
    reply = ask(name, body)
    assert reply.status_code == 400
    assert words in reply.json()["detail"]


def test_a_stale_token_does_no_harm(ask):
    reply = ask("crew-skill", {"roll": 12}, headers={"Authorization": "Bearer long-since-revoked"})
    assert (reply.status_code, reply.json()["gunnery"]) == (200, 2)


def test_the_index_lists_every_calculator(client):
    page = client.get("/api/v1/rules/").json()
    assert [row["name"] for row in page["results"]] == list(CALCULATORS)
    assert page["next"] is None
    assert {
        "name": "crew-skill",
        "rule_set": "chaos",
        "summary": "A new crew's skills.",
        "url": "http://testserver/api/v1/rules/crew-skill/",
    } in page["results"]
