"""API tokens. A secret is random enough that one fast hash protects it."""

import secrets
from hashlib import sha256

from django.db import transaction

from accounts.models import ApiToken, User
from rules.refusal import Refusal

MOST_TOKENS = 20


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="backslashreplace")).hexdigest()


@transaction.atomic
def issue_token(user: User, name: str) -> str:
    """The new token's secret, which cannot be had again."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if user.tokens.count() >= MOST_TOKENS:
        raise Refusal(f"An account can hold {MOST_TOKENS} tokens. Revoke one first.")
    secret = f"wc_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, name=name, digest=_digest(secret), hint=secret[:9])
    return secret


def find_token(secret: str) -> ApiToken | None:
    return ApiToken.objects.select_related("user").filter(digest=_digest(secret), user__is_active=True).first()
