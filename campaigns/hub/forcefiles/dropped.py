"""How the drop page and `warchest read` hand over a force's file."""

from typing import Any

from campaigns.core.pages import CampaignRequest
from campaigns.formats.listed import Unreadable
from campaigns.hub.uploads.models import Upload


def claims(content: bytes) -> bool:
    return False


def accepts(content: bytes) -> bool:
    return False


def read(content: bytes) -> dict[str, Any]:
    raise Unreadable("It is no force list.")


def page_for(request: CampaignRequest, upload: Upload) -> str:
    raise Unreadable("It is no force list.")
