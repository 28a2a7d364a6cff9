"""A throwaway PostgreSQL cluster. It listens only on a socket in its own private folder."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

# Debian, Homebrew and Postgres.app keep the server's programs off PATH.
PLACES = [
    "usr/lib/postgresql/*/bin/initdb",
    "opt/homebrew/opt/postgresql*/bin/initdb",
    "Applications/Postgres.app/Contents/Versions/*/bin/initdb",
]
OPTIONS = "-c listen_addresses= -c fsync=off -c synchronous_commit=off -c full_page_writes=off"


def programs():
    """The folder that holds initdb and pg_ctl, or None."""
    found = shutil.which("initdb") or max((path for place in PLACES for path in Path("/").glob(place)), default=None)
    return Path(found).resolve().parent if found else None


@contextmanager
def cluster():
    """Yields the socket's folder, which is the host to connect to, as `postgres`."""
    # PostgreSQL refuses to run as root.
    account = {"user": "postgres", "group": "postgres", "extra_groups": []} if os.geteuid() == 0 else {}
    # Not under TMPDIR: a socket's path must be short, and open to that account.
    with tempfile.TemporaryDirectory(prefix="warchest-postgres-", dir="/tmp") as folder:
        if account:
            shutil.chown(folder, "postgres", "postgres")

        def run(program, *arguments):
            command = [programs() / program, "-D", "data", *arguments]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, **account)
            if done.returncode:
                log = Path(folder, "log")
                raise RuntimeError(f"{program} failed: {done.stderr}{log.read_text() if log.exists() else ''}")

        run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "start", "--wait", "--log=log", "-o", f"{OPTIONS} -k {folder} -p 5432")
        try:
            yield folder
        finally:
            run("pg_ctl", "stop", "--wait", "--mode=immediate")
