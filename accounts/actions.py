"""Changes to accounts."""

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.db import transaction

from accounts.adapter import Adapter
from accounts.links import reset_key, reset_path
from accounts.locks import one_at_a_time
from accounts.models import User
from accounts.owner import opens_site
from accounts.watchers import WATCHERS
from rules.refusal import Refusal


def _require_owner_link(secret: str) -> None:
    if not opens_site(secret):
        raise Refusal("This link has been used, and the site has its owner.")


def open_account(*, username: str, password: str | None, email: str = "", owner_secret: str | None = None) -> User:
    user = User(username=username, email=email, is_owner=owner_secret is not None)
    # Hashing is slow by design, so it comes before the lock.
    user.set_password(password)
    with one_at_a_time("accounts"):
        if owner_secret is not None:
            _require_owner_link(owner_secret)
        if User.objects.filter(username__iexact=username).exists():
            raise Refusal(Adapter.error_messages["username_taken"], field="username")
        user.save()
    return user


def make_owner(user: User, *, owner_secret: str) -> None:
    with one_at_a_time("accounts"):
        _require_owner_link(owner_secret)
        user.is_owner = True
        user.save(update_fields=["is_owner"])


@transaction.atomic
def set_email(user: User, email: str) -> None:
    EmailAddress.objects.filter(user=user).delete()
    user.email = email
    user.save(update_fields=["email"])


def disconnect_discord(user: User) -> None:
    if not user.has_usable_password():
        raise Refusal("Set a password first, or you would have no way to sign in.")
    SocialAccount.objects.filter(user=user).delete()


@transaction.atomic
def issue_reset(user: User, *, by: User) -> str:
    """The path of a link that sets the user's password once. There is no link unless every watcher has heard."""
    for watcher in WATCHERS:
        watcher.reset_issued(user, by=by)
    return reset_path(reset_key(user))


@transaction.atomic
def close_account(user: User) -> None:
    """The row stays, nameless, because journals refer to it."""
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    for watcher in WATCHERS:
        watcher.closing(user)
    user.tokens.all().delete()
    SocialAccount.objects.filter(user=user).delete()
    set_email(user, "")
    # No username may hold a space, so this one is free.
    user.username = f"closed account {user.pk}"
    user.first_name = user.last_name = ""
    user.is_active = False
    user.set_unusable_password()
    user.save()
