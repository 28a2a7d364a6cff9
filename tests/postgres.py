"""A throwaway PostgreSQL cluster. It listens only on a socket in its own private folder."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote
from uuid import uuid4

import psycopg

# Debian, Homebrew and Postgres.app keep the server's programs off PATH.
PLACES = [
    "usr/lib/postgresql/*/bin/initdb",
    "opt/homebrew/opt/postgresql*/bin/initdb",
    "Applications/Postgres.app/Contents/Versions/*/bin/initdb",
]
# Few tests commit, so autovacuum would tell the planner that every table is empty, and some joins would take a minute.
OFF = ("fsync", "synchronous_commit", "full_page_writes", "autovacuum", "jit")
OPTIONS = " ".join(["-c listen_addresses=", *(f"-c {setting}=off" for setting in OFF)])


def programs():
    """The folder that holds initdb and pg_ctl, or None."""
    found = shutil.which("initdb") or max((path for place in PLACES for path in Path("/").glob(place)), default=None)
    return Path(found).resolve().parent if found else None


def _account():
    """PostgreSQL refuses to run as root."""
    return {"user": "postgres", "group": "postgres", "extra_groups": []} if os.geteuid() == 0 else {}


def _run(folder, program, *arguments):
    command = [programs() / program, "-D", "data", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, **_account())
    if done.returncode:
        log = Path(folder, "log")
        raise RuntimeError(f"{program} failed: {done.stderr}{log.read_text() if log.exists() else ''}")


def start(folder, options=OPTIONS, port=5432):
    _run(folder, "pg_ctl", "start", "--wait", "--log=log", "-o", f"{options} -k {folder} -p {port}")


def stop(folder):
    """As a crash would: the next start must recover."""
    _run(folder, "pg_ctl", "stop", "--wait", "--mode=immediate")


@contextmanager
def cluster(options=OPTIONS, under="/tmp"):
    """Yields the socket's folder, which is the host to connect to, as `postgres`."""
    # Not under TMPDIR: a socket's path must be short, and open to that account.
    with tempfile.TemporaryDirectory(prefix="warchest-postgres-", dir=under) as folder:
        if _account():
            shutil.chown(folder, "postgres", "postgres")
        _run(folder, "initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        start(folder, options)
        try:
            yield folder
        finally:
            if Path(folder, "data", "postmaster.pid").exists():
                stop(folder)


def new_database(host):
    """The DATABASE_URL of an empty database in that cluster."""
    name = f"site_{uuid4().hex}"
    with psycopg.connect(host=host, port=5432, user="postgres", autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    return f"postgres://postgres@{quote(host, safe='')}:5432/{name}"
