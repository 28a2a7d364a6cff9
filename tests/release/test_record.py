"""All that a release offered is still offered. Mend the code, or add to the table of moves: a record never changes."""

import json

import pytest

from campaigns.formats.rulesets import read_ruleset
from rules.refusal import Refusal
from rules.ruleset import ruleset_under
from tests.release import api_outline, offers, python_names
from tests.release.records import for_each_release, lines_of


def missing(record, offered):
    return sorted(set(lines_of(record, offered.__name__)) - offered())


@for_each_release
@pytest.mark.parametrize("offered", [offers.pages, offers.house_rules, offers.commands, offers.environment])
def test_no_page_house_rule_command_or_variable_has_gone(record, offered):
    assert missing(record, offered) == []


@for_each_release
def test_the_commands_print_the_same_keys(record, db):
    assert missing(record, offers.outputs) == []


@for_each_release
def test_every_api_call_still_works(record, db):
    assert api_outline.broken(json.loads((record / "api.json").read_text()), api_outline.outline()) == []


@for_each_release
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_every_python_name_imports_and_takes_the_same_arguments(record):
    assert python_names.broken(lines_of(record, "python")) == []


@for_each_release
def test_the_ruleset_file_reads_whole(record):
    assert read_ruleset((record / "ruleset.toml").read_text("utf-8")) == offers.HOUSE_RULES


def test_a_stored_house_rule_that_is_unknown_is_an_error():
    with pytest.raises(Refusal, match=r"repair\.mech\.gone"):
        ruleset_under({"repair.mech.gone": "1"})
