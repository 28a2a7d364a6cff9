import pytest
from django.test import Client

from accounts.actions import close_account, open_account
from accounts.models import User
from accounts.owner import owner_link
from rules.refusal import Refusal
from tests.accounts.people import PASSWORD, sign_up_form, signed_in, together, who

pytestmark = pytest.mark.django_db


def owners():
    return [user.username for user in User.objects.filter(is_owner=True, is_active=True)]


def test_the_link_makes_one_owner(client, kai):
    link = owner_link()
    assert client.post(link, sign_up_form("natasha")).url == "/"
    assert (who(client), owner_link()) == ("natasha", None)
    again = Client().post(link, sign_up_form("phelan"))
    assert again.status_code == 404
    assert "works once" in again.text
    assert (owners(), User.objects.count()) == (["natasha"], 2)


def test_a_mistake_does_not_spend_the_link(client, kai):
    link = owner_link()
    assert client.post(link, sign_up_form("kai")).status_code == 400
    assert client.post(link, {"mine": "1"}).status_code == 400
    assert (owners(), owner_link()) == ([], link)


def test_someone_who_signed_up_first_can_use_that_account(kai):
    signed_in(kai).post(owner_link(), {"mine": "1"})
    assert owners() == ["kai"]


def test_a_guessed_link_makes_nothing(client):
    assert client.post(f"/accounts/owner/{'0' * 32}/", sign_up_form("natasha")).status_code == 404
    assert User.objects.count() == 0


def test_a_site_whose_owner_left_gets_a_new_link(client):
    first = owner_link()
    client.post(first, sign_up_form("natasha"))
    close_account(User.objects.get())
    assert Client().post(first, sign_up_form("phelan")).status_code == 404
    Client().post(owner_link(), sign_up_form("kai"))
    assert owners() == ["kai"]


@pytest.mark.django_db(transaction=True)
def test_of_those_who_race_for_the_link_one_wins():
    secret = owner_link().split("/")[-2]

    def attempt(number):
        try:
            return open_account(username=f"pilot{number}", password=PASSWORD, owner_secret=secret).username
        except Refusal:
            return None

    winners = list(filter(None, together(8, attempt)))
    assert (len(winners), owners(), User.objects.count()) == (1, winners, 1)
