"""Who may make an account."""

from collections.abc import Callable

from django.conf import settings

# Each says whether a path is an invitation that still works. They register at start-up.
INVITATIONS: list[Callable[[str], bool]] = []


def admits(destination: str | None) -> bool:
    """`destination` is where the newcomer goes once they have signed up."""
    return settings.OPEN_SIGN_UP or any(invites(destination or "") for invites in INVITATIONS)
