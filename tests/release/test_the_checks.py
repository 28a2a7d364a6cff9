"""Each check of the record notices the kind of break that it is there for."""

import json
import sys
from copy import deepcopy
from dataclasses import dataclass, replace
from types import ModuleType

import pytest
from django.core.management import load_command_class
from django.urls import get_resolver

from campaigns.core.action import action
from rules.ruleset import default_ruleset
from tests.release import api_outline, offers, python_names
from tests.release.played_site import differences
from tests.release.records import RECORDS
from tests.release.test_record import missing

CONVERT = "forces/{}/convert/"


def test_a_page_or_a_house_rule_that_goes(monkeypatch):
    routes, rules = get_resolver().url_patterns, default_ruleset()
    monkeypatch.setattr(get_resolver(), "url_patterns", [each for each in routes if str(each.pattern) != "health/"])
    assert missing(RECORDS[0], offers.pages) == ["/health/"]
    fewer = replace(rules, figures={key: figure for key, figure in rules.figures.items() if key != "market.sp"})
    monkeypatch.setattr(offers, "default_ruleset", lambda: fewer)
    assert missing(RECORDS[0], offers.house_rules) == ["market.sp"]


def test_a_flag_that_goes_or_comes_to_be_required(monkeypatch):
    def arguments(self, parser):
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--force", required=True)

    monkeypatch.setattr(type(load_command_class("warchest", "restore")), "add_arguments", arguments)
    assert missing(RECORDS[0], offers.commands) == ["warchest restore FILE", "warchest restore [--replace]"]


def test_an_output_key_that_goes(monkeypatch):
    monkeypatch.setattr(offers, "_printed", lambda *arguments: {"format": "rat", "campaign": {"id": 1}})
    gone = missing(RECORDS[0], offers.outputs)
    assert ("demo --json: .campaign.path" in gone, "demo --json: .campaign.id" in gone) == (True, False)


def test_a_variable_that_is_no_longer_read(monkeypatch, tmp_path):
    for name in ("warchest/settings.py", "scripts/start", "scripts/test", "docker-compose.yml"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("import os\nos.environ.get('EMAIL_URL')  # not DATABASE_URL")
    monkeypatch.setattr(offers, "CHECKOUT", tmp_path)
    gone = missing(RECORDS[0], offers.environment)
    assert ("DATABASE_URL" in gone, "EMAIL_URL" in gone) == (True, False)


API_CHANGES = {
    f"POST {CONVERT} has gone": lambda api: api.pop(CONVERT),
    "no longer answers 200": lambda api: api[CONVERT]["POST"].pop("200"),
    "query.Idempotency-Key has gone": lambda api: api[CONVERT]["POST"].pop("query"),
    "body.amount has gone": lambda api: api["#ConvertInRequest"].pop("amount!"),
    "body.why is newly required": lambda api: api["#ConvertInRequest"].update({"why!": "string"}),
    "body.amount was integer, and is string": lambda api: api["#ConvertInRequest"].update({"amount!": "string"}),
    "and is wp": lambda api: api["#ConvertInRequest"].update({"source!": "wp"}),
    "answer.entry has gone": lambda api: api["#Converted"].pop("entry!"),
    "answer.entry can now be missing": lambda api: api["#Converted"].update(entry=api["#Converted"].pop("entry!")),
    "answer.entry can now be null": lambda api: api["#Converted"].update({"entry!": "string|null"}),
    "answer.entry has another type": lambda api: api["#Converted"].update({"entry!": ["string"]}),
}


def test_an_api_may_only_grow():
    then = json.loads((RECORDS[0] / "api.json").read_text())
    for words, change in API_CHANGES.items():
        change(now := deepcopy(then))
        assert [words in fault for fault in api_outline.broken(then, now)] == [True], words
    now = json.loads(json.dumps(then).replace("#Converted", "#Renamed"))
    now["#ConvertInRequest"]["why"] = now["#Renamed"]["more!"] = "string"
    assert api_outline.broken(then, now) == []


@pytest.mark.parametrize(
    ("now", "holds"),
    [
        (lambda rules, unit=1, *, dice: 0, True),
        (lambda rules, unit=1, more=0, *, dice=None, other=0: 0, True),
        (action("test")(lambda op, rules, unit=1, *, dice: 0), True),
        (lambda rules, unit, *, dice: 0, False),
        (lambda rules, spec=1, *, dice: 0, False),
        (lambda rules, more=0, unit=1, *, dice: 0, False),
        (lambda rules, *, unit=1, dice: 0, False),
        (lambda rules, /, unit=1, *, dice: 0, False),
        (lambda rules, unit=1, *, dice, more: 0, False),
        (lambda rules, unit=1: 0, False),
        (5, False),
    ],
)
def test_parameters_may_only_grow(monkeypatch, now, holds):
    monkeypatch.setitem(sys.modules, "offered", module := ModuleType("offered"))
    module.price = now
    assert (python_names.broken(["offered", "    price(rules,unit=,*,dice)"]) == []) == holds


def test_a_module_name_or_member_that_goes(monkeypatch):
    @dataclass
    class Bill:
        total: int

        def plus(self, label, amount): ...

    monkeypatch.setitem(sys.modules, "offered", module := ModuleType("offered"))
    module.Bill, module.MOST = Bill, 1
    record = ["offered", "    LEAST MOST", "    Bill(total) .plus(amount) .times()", "rules.gone", "    roll()"]
    assert python_names.broken(record) == [
        "offered:LEAST has gone",
        "offered:Bill.plus took (amount), and takes (label,amount)",
        "offered:Bill.times has gone",
        "rules.gone:roll has gone",
    ]


def test_a_played_site_may_change_only_its_sentences():
    old = {"name": "Iron Wolves", "wp": 5, "text": "It is so", "rows": [{"damage": "heavy"}]}
    assert list(differences(old, old | {"text": "So it is", "more": 1})) == []
    for change in ({"name": "Iron Dogs"}, {"wp": 6}, {"text": ""}, {"rows": []}, {"rows": [{}]}):
        assert len(list(differences(old, old | change))) == 1, change
