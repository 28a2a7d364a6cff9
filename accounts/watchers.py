"""How other apps learn of what happens to an account. They register at start-up."""

from typing import Protocol

from accounts.models import User


class AccountWatcher(Protocol):
    def reset_issued(self, user: User, *, by: User) -> None:
        """The site's owner has made a password reset link for the user."""

    def closing(self, user: User) -> None:
        """Runs in the transaction that closes the account. Raise a `Refusal` to stop it."""


WATCHERS: list[AccountWatcher] = []
