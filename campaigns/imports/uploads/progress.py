"""How far a long request has come. It is kept in a file, since the request's transaction would hide a row."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings

from accounts.models import User
from campaigns.catalogue.importing import Meter
from campaigns.core.call import Call, digest

EVERY_SECONDS = 0.2


def _file(user: User, key: str) -> Path:
    return Path(settings.DATA_DIR) / "progress" / digest(f"{user.pk}:{key}")


@contextmanager
def metered(call: Call) -> Iterator[Meter]:
    """The form's key names the request to the page that sent it."""
    file, last = _file(call.actor, call.key), time.monotonic()

    def meter(stage: str, done: int, total: int) -> None:
        nonlocal last
        if (now := time.monotonic()) - last >= EVERY_SECONDS:
            last = now
            with suppress(OSError):
                file.parent.mkdir(exist_ok=True)
                file.write_text(json.dumps({"stage": stage, "done": done, "total": total}))

    try:
        yield meter
    finally:
        with suppress(OSError):
            file.unlink()


def progress_of(user: User, key: str) -> dict[str, Any]:
    """Empty before the work starts, while the file is half written, and on a machine other than the working one."""
    try:
        state: dict[str, Any] = json.loads(_file(user, key).read_text())
    except (OSError, ValueError):
        return {}
    return state
