"""Reads the environment variables that set a site up. docs/host/hosting.md lists them."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import environ  # type: ignore[import-untyped]
from platformdirs import user_data_path

# Requests that one worker answers at once. Each needs a database connection, as do its courier, watch and reset mail.
THREADS = 8
SQLITE_FILE = "warchest.sqlite3"


class BadSetting(Exception):
    """The message names the variable and what would do. It never repeats a value that may hold a password."""


def _data_path(value: str) -> Path:
    return Path(value).expanduser().resolve() if value else user_data_path("warchest", appauthor=False)


def require_database(data_folder: str, database_url: str) -> None:
    """Asked before the settings are loaded, since loading them makes the folder."""
    if not (database_url or os.path.exists(_data_path(data_folder) / SQLITE_FILE)):
        raise BadSetting(f"There is no site in {_data_path(data_folder)}. Check WARCHEST_DATA_DIR and DATABASE_URL.")


def data_dir(value: str) -> Path:
    folder = _data_path(value)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting(
            f"Cannot make the data folder {folder}: {error.strerror}. Set WARCHEST_DATA_DIR to a folder you can write."
        ) from None
    return folder


def write_private(path: Path, text: str, *, replace: bool) -> None:
    """Write a file that only this user can read, and that nobody can find half written."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}-")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        if replace:
            os.replace(draft, path)
        else:
            # A link cannot overwrite, so of several processes that start together the first wins.
            with suppress(FileExistsError):
                os.link(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        if not path.exists():
            write_private(path, secrets.token_urlsafe(50) + "\n", replace=False)
        key = path.read_text(encoding="utf-8", errors="replace").strip()
    except OSError as error:
        raise BadSetting(
            f"Cannot keep a secret key in {folder}: {error.strerror}. Set WARCHEST_DATA_DIR to a folder you can write."
        ) from None
    if len(key) < 32:
        raise BadSetting(f"The secret key in {path} is too short. Delete the file for a new key, which signs all out.")
    return key


@dataclass(frozen=True)
class Address:
    origin: str
    host: str

    @property
    def secure(self) -> bool:
        return self.origin.startswith("https:")


def public_address(value: str) -> Address | None:
    if not value:
        return None
    found = re.fullmatch(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?/?", value.strip().lower())
    if not found or int(found[3] or 0) > 65535:
        raise BadSetting("WARCHEST_URL must be an address with no path, such as https://warchest.example.org.")
    scheme, host, port = found.groups()
    # Browsers leave the usual port out of the Origin header.
    usual = port in (None, "443" if scheme == "https" else "80")
    return Address(f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}", host)


def database(value: str, folder: Path) -> dict[str, Any]:
    if not value:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / SQLITE_FILE,
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # Each thread has a cache, in KB, of its own. The system's serves them all nearly as quickly.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-600;",
            },
        }
    config: dict[str, Any] = {}
    with suppress(ValueError):
        config = dict(dj_database_url.parse(value, conn_health_checks=True))
    if config.get("ENGINE") != "django.db.backends.postgresql" or not config["NAME"]:
        raise BadSetting(
            "DATABASE_URL must look like postgres://user:password@host:5432/name, with any symbols in the password"
            " percent-encoded. Leave it unset to use SQLite in the data folder."
        )
    from warchest.postgres import PooledConnection

    # The pool doubles its pause between tries until it gives up. Giving up soon has the next request start afresh.
    pool = {
        "min_size": 1,
        "max_size": THREADS + 3,
        "timeout": 5,
        "reconnect_timeout": 4,
        "connection_class": PooledConnection,
    }
    config["OPTIONS"] = {"connect_timeout": 10, **config.get("OPTIONS", {}), "pool": pool}
    return config


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    user: str
    password: str
    sender: str
    starttls: bool = False
    ssl: bool = False


MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def mail_server(value: str) -> MailServer | None:
    if not value:
        return None
    with suppress(ValueError):
        url = urlsplit(value)
        # django-environ would take smtps for STARTTLS, and a + in the sender for a space.
        scheme = "smtp+ssl" if url.scheme == "smtps" else url.scheme
        if scheme in MAIL_PORTS and url.hostname and not url.path.strip("/"):
            config = environ.Env.email_url_config(f"{scheme}://{url.netloc}?{url.query.replace('+', '%2B')}")
            user, options = config["EMAIL_HOST_USER"] or "", config.get("OPTIONS", {})
            sender = str(options.pop("FROM", user if "@" in user else f"warchest@{url.hostname}"))
            if "@" in sender and sender.isprintable() and not options:
                return MailServer(
                    host=config["EMAIL_HOST"],
                    port=config["EMAIL_PORT"] or MAIL_PORTS[scheme],
                    user=user,
                    password=config["EMAIL_HOST_PASSWORD"] or "",
                    sender=sender,
                    starttls=bool(config.get("EMAIL_USE_TLS")),
                    ssl=bool(config.get("EMAIL_USE_SSL")),
                )
    raise BadSetting(
        "EMAIL_URL must look like smtp+tls://user:password@host:587?from=warchest@example.org"
        " (or smtps://, or smtp:// for no encryption). Leave it unset to send no mail."
    )


def open_sign_up(value: str) -> bool:
    if value not in ("", "open", "invitation"):
        raise BadSetting("WARCHEST_SIGN_UP must be open or invitation.")
    return value != "invitation"


def discord_apps(client_id: str, secret: str) -> list[dict[str, str]]:
    if not (client_id or secret):
        return []
    if not (client_id.isascii() and client_id.isdigit() and secret):
        raise BadSetting("Discord sign-in needs both DISCORD_CLIENT_ID, which is a number, and DISCORD_CLIENT_SECRET.")
    return [{"client_id": client_id, "secret": secret}]
