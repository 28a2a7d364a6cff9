"""Nothing stalls in silence, and no page offers what its reader may not do."""

from html.parser import HTMLParser
from urllib.parse import urlsplit

from django.http import QueryDict
from django.urls import Resolver404, resolve

from campaigns.battles.models import Battle
from campaigns.contracts.models import Contract, Party
from campaigns.core.access import member_of
from campaigns.core.commands import Command, NoForm, NotOpen, Visit
from campaigns.core.errors import Forbidden
from campaigns.core.features import features
from campaigns.core.models import Approval, Campaign, Force
from campaigns.core.situation import Situation
from campaigns.core.tasks import Submission
from campaigns.strategic.models import StrategicGame
from tests.home.caching import nothing_kept

COMMANDS = {each.name: each for feature in features() for each in feature.commands if isinstance(each, Command)}
# Its page shows a request to anyone, and has its buttons only for those who may answer.
ALSO_TO_READ = {"approval"}


def people(cast):
    return [cast.gm, cast.player, cast.partner, cast.rival, cast.spectator]


def unsettled(campaign):
    """Each unsettled row, with the ids that a to-do which moves it on may be about."""
    contracts = Contract.objects.filter(campaign=campaign, void=False).exclude(stage=Contract.Stage.SETTLED)
    found = {each: {each.pk, each.battle_id} - {None} for each in contracts}
    battles = Battle.objects.filter(campaign=campaign, status__in=Battle.OPEN)
    for game in StrategicGame.objects.filter(campaign=campaign, over=False, void=False):
        found[game] = {game.pk, *(battle.pk for battle in battles if battle.force_id in game.force_ids)}
    for battle in battles:
        found[battle] = {battle.pk}.union(*(ids for ids in found.values() if battle.pk in ids))
    # One to-do confirms all the parts of a report that are filed.
    filed = [battle for battle in battles if battle.status in Battle.WAITING]
    for battle in filed:
        found[battle] |= {each.pk for each in filed if each.fight_id == battle.fight_id}
    return found | {each: {each.pk} for each in Approval.objects.filter(campaign=campaign, status="waiting")}


def todo_lists(cast):
    now = Situation(Campaign.objects.get(pk=cast.campaign.pk))
    members = (member_of(person.user, cast.campaign.pk) for person in people(cast))
    lists = {member: now.todos(member) for member in members if member.plays}
    with nothing_kept():
        anew = Situation(now.campaign)
        assert lists == {member: anew.todos(member) for member in lists}
        assert list(map(now.card, now.forces)) == list(map(anew.card, anew.forces))
    return now, lists


def held_by_contracts(now, lists):
    """Each battle whose force has locked a list for a contract, with that contract, if the force's players are all
    told that the battle waits for it. With no player, the GMs must be."""
    locked = Party.objects.filter(campaign=now.campaign, open=True, list_locked=True).select_related("contract")
    holders = {party.force_id: party.contract for party in locked}
    for battle in Battle.objects.filter(force__in=holders, status=Battle.Status.DEPLOYING):
        players = [member for member in lists if battle.force_id in now.seats_of(member)]
        contract, readers = holders[battle.force_id], players or [member for member in lists if member.is_gm]
        waits = {
            member
            for member in readers
            for todo in lists[member]
            if todo.about == battle.pk and todo.waits_for_others and (not players or str(contract) in todo.detail)
        }
        if readers and waits == set(readers):
            yield battle, contract


def stalled(cast):
    (now, lists), rows = todo_lists(cast), unsettled(cast.campaign)
    moving = {todo.about for todos in lists.values() for todo in todos if todo.due}
    for battle, contract in held_by_contracts(now, lists):
        rows[battle] |= rows[contract]
    return [f"{row!r} is on nobody's list" for row, ids in rows.items() if not ids & moving]


class Offers(HTMLParser):
    """Where a page's links and forms lead."""

    def __init__(self, html):
        super().__init__()
        self.paths = set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if where := dict(attributes).get({"a": "href", "form": "action"}.get(tag)):
            self.paths.add(where)


def refusal_at(person, address):
    """Why the command at this address is not this person's to use, if it is not."""
    try:
        found = resolve(urlsplit(address).path)
    except Resolver404:
        return None
    if found.url_name not in COMMANDS.keys() - ALSO_TO_READ:
        return None
    ids = dict(found.kwargs)
    visit = Visit(person.user, member_of(person.user, ids.pop("campaign_id")), QueryDict(urlsplit(address).query))
    try:
        _, result = COMMANDS[found.url_name].carry_out(visit, ids, lambda _: Submission(person.call()))
    except NoForm:
        return None
    except NotOpen:
        return "it leads elsewhere"
    except Exception as error:
        return repr(error)
    return result.refusal.message if isinstance(result.refusal, Forbidden) else None


def offered_in_vain(cast):
    """Reads each person's home page, and the pages of the forces and of all that is unsettled."""
    rows = [*Force.objects.filter(campaign=cast.campaign)[:3], *unsettled(cast.campaign)]
    faults = []
    for person in people(cast):
        offers = {}
        for path in [cast.campaign.path, *(row.path for row in rows)]:
            reply = person.client.get(path, follow=True)
            assert reply.status_code == 200, path
            offers |= dict.fromkeys(Offers(reply.text).paths, reply.resolver_match.url_name)
        refused = ((page, path, refusal_at(person, path)) for path, page in offers.items())
        faults += [
            f"{page} offers {person.user} {resolve(urlsplit(path).path).url_name}: {why}"
            for page, path, why in refused
            if why
        ]
    return faults
