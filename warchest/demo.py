"""The demo campaign that `serve --demo` adds once."""

import json
from contextlib import suppress
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.core.management import call_command

from campaigns.core.models import Campaign
from warchest.environment import write_private


@dataclass(frozen=True)
class Demo:
    campaign_id: UUID
    path: str
    sign_ins: list[tuple[str, str, str]]

    @classmethod
    def parse(cls, text: str) -> "Demo":
        """From the output of `warchest demo --json`."""
        data = json.loads(text)
        sign_ins = [(user["role"], user["username"], user["password"]) for user in data["users"]]
        return cls(UUID(data["campaign"]["id"]), data["campaign"]["path"], sign_ins)


def _kept_in() -> Path:
    return Path(settings.DATA_DIR) / "demo.json"


def existing_demo() -> Demo | None:
    """None also if the file is damaged, or its campaign is not in this database."""
    with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
        demo = Demo.parse(_kept_in().read_text(encoding="utf-8"))
        if Campaign.objects.filter(pk=demo.campaign_id).exists():
            return demo
    return None


def add_demo() -> Demo:
    output = StringIO()
    call_command("demo", json=True, league=True, stdout=output)
    write_private(_kept_in(), output.getvalue(), replace=True)
    return Demo.parse(output.getvalue())
