import pytest
from django.test import Client

from accounts.models import User
from accounts.owner import owner_link
from campaigns.core.models import Invitation, Member
from campaigns.transfer.models import Claim
from tests.accounts.people import sign_up_form, who


@pytest.fixture
def link(cast, settings):
    settings.OPEN_SIGN_UP = False
    Invitation.objects.bulk_create([Invitation(campaign=cast.campaign, token="come-in", role="player")])
    return "/join/come-in/"


def test_an_invitation_admits_a_newcomer(client, cast, link):
    assert f'href="/accounts/signup/?next={link}"' in client.get(link).text
    assert "Make an account" in client.get("/accounts/login/", {"next": link}).text
    assert client.get("/accounts/signup/", {"next": link}).status_code == 200
    assert client.post("/accounts/signup/", sign_up_form("newcomer", next=link)).url == link
    client.post(link, {"key": "a" * 32})
    assert Member.objects.filter(campaign=cast.campaign, user__username="newcomer").exists()


def test_nobody_else_gets_in_or_learns_which_names_are_taken(client, cast, link):
    Invitation.objects.filter(token="come-in").update(revoked=True)
    before, taken = User.objects.count(), User.objects.first().username
    for place in ("", link, "/join/guess/", "/claim/come-in/", "/join/\0/", "/", cast.campaign.path, "/nowhere"):
        for name in ("newcomer", taken):
            reply = client.post("/accounts/signup/", sign_up_form(name, next=place))
            assert (reply.status_code, "By invitation only" in reply.text, name in reply.text) == (403, True, False)
    assert User.objects.count() == before
    assert "Ask a GM for an invitation" in client.get("/accounts/login/").text


def test_the_owners_link_needs_no_invitation(db, settings):
    settings.OPEN_SIGN_UP, client = False, Client()
    client.post(owner_link(), sign_up_form("natasha"))
    assert who(client) == "natasha"


def test_a_place_to_claim_admits_until_it_is_taken(cast, link):
    member = Member.objects.filter(campaign=cast.campaign).first()
    [claim] = Claim.objects.bulk_create([Claim(campaign=cast.campaign, member=member, token="yours")])
    assert f"/accounts/signup/?next={claim.link}" in Client().get(claim.link).text
    assert Client().post("/accounts/signup/", sign_up_form("first", next=claim.link)).url == claim.link
    Claim.objects.update(retired=True)
    assert Client().post("/accounts/signup/", sign_up_form("second", next=claim.link)).status_code == 403
