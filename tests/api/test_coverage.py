"""Whatever a page can do, the API can."""

import inspect
import re
import sys

from campaigns.core.action import Action
from campaigns.core.commands import Command
from campaigns.core.features import features
from campaigns.squads.log import Move
from campaigns.story.urls import SHARED
from campaigns.tracker.verbs import verbs
from tests.api.reach import names_in, reach, writers
from tests.api.routes import api_routes, every_pattern

COMMANDS = [each for feature in features() for each in feature.commands]
# Pages that take a POST, and what the API has in their place.
ELSEWHERE = {"tracker_add": "api_tracker", "game_add": "api_game", "stop_mail": "api_notifications"}
# They name an action, but only to read its entries; the last names the limit on files in a zip.
ONLY_READ = {"battle", "build", "market", "map", "night", "night_papers", "force_file"}
# It checks membership itself, which acts on any deadline that has passed.
ONLY_READ |= {"picture"}
ONLY_READ |= {f"{where}{name}" for _, _, name in SHARED for where in ("", "public_")}
# The clock takes these, or they follow from something done to an account.
NOBODYS = {"contract.deadline", "strategic.deadline", "member.leave", "member.reset", "campaign.abandon"}
# This one follows from an import or an upgrade.
NOBODYS |= {"catalogue.builds"}


def reachable():
    views = [route.command.look_up if route.command else route.view for route in api_routes() if route.writes]
    return set().union(*map(writers, views))


def test_every_action_can_be_reached():
    reached = reachable()
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("campaigns.")]
    every = {each for module in modules for each in vars(module).values() if isinstance(each, Action | Move)}
    assert len(every) > 140
    assert {each.kind for each in every - reached} == NOBODYS


def test_every_page_that_takes_a_post_has_a_call():
    """A command has one by its nature. These are the other pages."""
    writing = {route.name for route in api_routes() if route.writes}
    commands = {each.name for each in COMMANDS}
    pages = {page.name: page.callback for route, page in every_pattern() if not route.startswith(("api/", "accounts/"))}
    taking = {
        name
        for name, view in pages.items()
        if name not in commands and (writers(view) or {"POST", "FILES", "unjournaled"} & names_in(view))
    }
    assert {"tracker", "notifications", "join"} <= taking
    assert {name for name in taking - ONLY_READ if ELSEWHERE.get(name, f"api_{name}") not in writing} == set()


def test_a_command_is_described_by_the_forms_that_it_uses():
    for command in (each for each in COMMANDS if isinstance(each, Command)):
        found = reach(command.look_up)
        assert all(any(form is each for each in found) for form in command.forms), command.name


def test_every_verb_of_the_tracker_is_a_tap_with_the_fields_that_it_reads():
    for verb in verbs().values():
        read = re.findall(r'tap\.(?:choice|whole|sent\.get)\("(\w+)"', inspect.getsource(verb.work))
        assert set(read) <= set(verb.reads), verb.name
