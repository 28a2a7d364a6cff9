"""A throwaway site, on the server that `warchest serve` runs."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tests.warchest.processes import workers_of

ROOT = Path(__file__).resolve().parents[2]
_SITE_VARIABLES = ("WARCHEST_", "DISCORD_", "EMAIL_URL")


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    def peak_megabytes(self) -> float:
        """The most resident memory that any worker has held, shared pages included."""
        statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in workers_of(self))
        return max(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses))) * 1024 / 1e6


class Site:
    def __init__(self, folder: Path, database_url: str = "") -> None:
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(_SITE_VARIABLES)}
        self.environment.update(
            WARCHEST_DATA_DIR=str(folder),
            DATABASE_URL=database_url,
            DJANGO_SETTINGS_MODULE="scripts.benchmark.settings",
        )

    def _start(self, *arguments: str) -> subprocess.Popen[str]:
        command = [sys.executable, "manage.py", *arguments]
        return subprocess.Popen(command, cwd=ROOT, env=self.environment, stdout=subprocess.PIPE, text=True)

    def manage(self, *arguments: str) -> str:
        process = self._start(*arguments)
        output = process.communicate()[0]
        if process.returncode:
            sys.exit(f"{output}\n`warchest {arguments[0]}` failed.")
        return output

    def seed(self, name: str, *arguments: int) -> Any:
        code = f"from scripts.benchmark.seeds import run; run({name!r}, *{arguments})"
        return json.loads(self.manage("shell", "--no-imports", "-v0", "-c", code))

    @contextmanager
    def serving(self, workers: int) -> Iterator[Server]:
        with self._start("serve", "--port=0", f"--workers={workers}") as process:
            try:
                assert process.stdout
                if not (found := re.search(r":(\d+)/", process.stdout.readline())):
                    sys.exit("The server did not start.")
                yield Server(int(found[1]), process.pid)
            finally:
                process.terminate()
