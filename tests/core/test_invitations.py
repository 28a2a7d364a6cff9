import pytest
import segno
from django.test import Client

from campaigns.core.member_actions import change_role, invite, leave_for_good, remove_member, revoke_invitation
from campaigns.core.models import Invitation, Member, Seat
from campaigns.tracks.hard_times import disband
from rules.refusal import Refusal
from tests import play
from tests.core.clients import Bot, hidden, said, submit


def link(game, role="player", force=None):
    return Invitation.objects.get(pk=invite(game.gm.call(), role=role, force=force).answer["id"])


def address(invitation):
    return f"/join/{invitation.token}/"


def join(person, invitation):
    return person.client.post(address(invitation), hidden(person.client.get(address(invitation))))


def leave(person):
    remove_member(person.call(), member=person.member)


@pytest.mark.parametrize("role", ["gm", "player", "spectator"])
def test_a_link_and_its_qr_code_admit_with_a_role(game, role):
    made = submit(game.gm, f"{game.campaign.path}invitations/new/", role=role)
    invitation, page = Invitation.objects.first(), game.gm.client.get(made.url).text
    url = f"http://testserver{address(invitation)}"
    assert f'value="{url}"' in page
    assert segno.make(url, error="m").svg_inline(omitsize=True, light="#fff").partition("<path")[2] in page
    assert (join(game.stranger, invitation).url, game.stranger.member.role) == (game.campaign.path, role)


def test_opening_a_link_joins_nobody_and_a_visitor_is_asked_to_sign_in(game):
    invitation, before = link(game), Member.objects.count()
    assert game.stranger.client.get(address(invitation)).status_code == 200
    assert f"/accounts/signup/?next={address(invitation)}" in Client().post(address(invitation)).text
    assert Member.objects.count() == before


def test_only_a_gm_ever_sees_a_link(game):
    invitation = link(game, "gm")
    pages = [game.campaign.path + page for page in ("", "people/", "journal/")]
    for path in (*pages, game.gm.client.get(pages[2]).context["rows"][0].path):
        assert invitation.token not in game.player.client.get(path).text


def test_a_revoked_link_admits_nobody_even_from_an_open_page(game):
    invitation = link(game)
    form = hidden(game.stranger.client.get(address(invitation)))
    submit(game.gm, invitation.url("revoke"))
    assert game.stranger.client.post(address(invitation), form).status_code == 404
    assert not Member.objects.filter(user=game.stranger.user).exists()
    with pytest.raises(Refusal, match="already revoked"):
        revoke_invitation(game.gm.call(), invitation=invitation)


@pytest.mark.parametrize("who", ["stranger", "rival"])
def test_joining_a_shared_force_brings_73_cp_and_no_wp(game, force, who):
    person, invitation = getattr(game, who), link(game, force=force)
    assert [join(person, invitation).status_code for _ in range(2)] == [302, 302]
    assert (Seat.objects.get(member=person.member).cp_left, play.purse(force)) == (73, (1000, 0, 0))


def test_a_spectator_gets_no_force(game, force):
    with pytest.raises(Refusal, match="spectator plays no force"):
        link(game, "spectator", force)
    assert "Ask a GM to make you a player" in said(join(game.spectator, link(game, force=force)))


def test_a_link_to_a_disbanded_force_admits_to_the_campaign_and_promises_no_more(game, force):
    invitation = link(game, force=force)
    disband(game.player.call(), force=force)
    assert force.name not in game.stranger.client.get(address(invitation)).text
    join(game.stranger, invitation)
    assert (game.stranger.member.plays, Seat.objects.count()) == (True, 1)


def test_a_link_does_not_change_a_members_role_and_says_so(game):
    reply = game.spectator.client.get(address(link(game, "gm")), follow=True)
    assert "You are already in this campaign" in said(reply)
    assert game.spectator.member.role == "spectator"


def test_someone_who_left_comes_back_to_their_force_with_no_new_cp(game, shared_force):
    invitation, before = link(game, force=shared_force), game.partner.member
    leave(game.partner)
    assert game.partner.client.get(game.campaign.path).status_code == 404
    join(game.partner, invitation)
    assert (game.partner.member.plays, Seat.objects.get(member=before).cp_left) == (True, 73)


def test_someone_removed_needs_a_newer_link_for_good(game):
    old = link(game, "gm")
    remove_member(game.gm.call(), member=game.player.member)
    assert "A GM removed you" in said(join(game.player, old))
    assert join(game.player, link(game)).status_code == 302
    leave(game.player)
    assert (join(game.player, old).status_code, game.player.member.present) == (400, False)


@pytest.mark.parametrize(("first", "then", "back"), [("gm", "player", "player"), ("player", "spectator", "spectator")])
def test_leaving_and_coming_back_does_not_reverse_a_demotion(game, first, then, back):
    person, old = game.stranger, link(game, first)
    join(person, old)
    change_role(game.gm.call(), member=person.member, role=then)
    leave(person)
    join(person, old)
    assert (person.member.present, person.member.role) == (True, back)
    leave(person)
    join(person, link(game, first))
    assert person.member.role == first


def test_someone_made_a_spectator_comes_back_as_one_by_an_old_link_to_a_force(game, force):
    old = link(game, force=force)
    change_role(game.gm.call(), member=game.rival.member, role="spectator")
    leave(game.rival)
    assert join(game.rival, old).status_code == 302
    assert (game.rival.member.present, game.rival.member.role, Seat.objects.count()) == (True, "spectator", 1)


def test_an_old_link_never_gives_more_than_its_own_role(game):
    old = link(game)
    change_role(game.gm.call(), member=game.player.member, role="gm")
    leave(game.player)
    join(game.player, old)
    assert game.player.member.role == "player"


def test_a_full_campaign_admits_nobody(game, monkeypatch):
    monkeypatch.setattr("campaigns.core.member_actions.MOST_MEMBERS", 5)
    assert "holds 5 people at most" in said(join(game.stranger, link(game)))


@pytest.mark.parametrize(
    "lose_the_role",
    [
        lambda game, other: change_role(game.gm.call(), member=other.member, role="player"),
        lambda game, other: remove_member(game.gm.call(), member=other.member),
        lambda game, other: remove_member(other.call(), member=other.member),
        lambda game, other: leave_for_good(other.call()),
    ],
    ids=["demoted", "removed", "left", "closed"],
)
def test_whoever_stops_being_a_gm_loses_their_links_to_join_as_one(game, lose_the_role):
    other = game.admit("referee", "gm")
    made = [(other, "gm"), (other, "player"), (game.gm, "gm")]
    links = [invite(person.call(), role=role).answer["id"] for person, role in made]
    lose_the_role(game, other)
    assert [Invitation.objects.get(pk=link).revoked for link in links] == [True, False, False]


def test_the_api_says_that_an_invitation_was_revoked(game):
    link = Invitation.objects.get(pk=invite(game.gm.call(), role="player").answer["id"])
    revoke_invitation(game.gm.call(), invitation=link)
    reply = Bot(game.stranger).post(f"join/{link.token}/", {})
    assert reply.status_code == 404
    assert reply.json()["detail"].startswith("This invitation was revoked")
