"""Whatever a page can do, the API can."""

import inspect
import re
import sys

from campaigns.core.action import Action
from campaigns.hub.api.calls import CALLS
from campaigns.hub.api.twins import Twin, page_routes
from campaigns.squads.log import Move
from campaigns.tracker.verbs import verbs
from tests.api.reach import names_in, reach, writers
from tests.api.routes import api_routes

# Pages that take a POST, and what the API has in their place.
ELSEWHERE = {"tracker_add": "api_tracker", "game_add": "api_game", "stop_mail": "api_notifications"}
# They name an action, but only to read its entries.
ONLY_READ = {"battle"}
# The clock takes these, or they follow from something done to an account.
NOBODYS = {"contract.deadline", "strategic.deadline", "member.leave", "member.reset", "campaign.abandon"}


def reachable():
    views = [route.twin_of.callback if route.twin_of else route.view for route in api_routes() if route.writes]
    return set().union(*map(writers, views))


def test_every_action_can_be_reached():
    reached = reachable()
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("campaigns.")]
    every = {each for module in modules for each in vars(module).values() if isinstance(each, Action | Move)}
    assert len(every) > 140
    assert {each.kind for each in every - reached} == NOBODYS


def test_every_page_that_takes_a_post_has_a_call():
    writing = {route.name for route in api_routes() if route.writes}
    taking = {
        name
        for name, (_, page) in page_routes().items()
        if writers(page.callback) or {"POST", "FILES", "unjournaled"} & names_in(page.callback)
    }
    assert {"tracker", "upload", "battle_record", "notifications", "sell"} <= taking
    assert {name for name in taking - ONLY_READ if ELSEWHERE.get(name, f"api_{name}") not in writing} == set()


def test_a_twin_is_described_by_the_forms_of_its_page():
    for calls in CALLS.values():
        for name, call in calls.items():
            if isinstance(call, Twin) and call.forms:
                found = reach(page_routes()[call.page or name][1].callback)
                assert all(any(form is each for each in found) for form in call.forms), name


def test_every_verb_of_the_tracker_is_a_tap_with_the_fields_that_it_reads():
    for verb in verbs().values():
        read = re.findall(r'tap\.(?:choice|whole|sent\.get)\("(\w+)"', inspect.getsource(verb.work))
        assert set(read) <= set(verb.reads), verb.name
