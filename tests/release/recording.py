"""What scripts/record_release.py runs, in a copy of the release. The suite does not collect it."""

import json
import lzma
import sys
import tempfile
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection

from warchest import __version__


def write_lines(file, lines):
    file.write_text("".join(f"{line}\n" for line in lines), "utf-8")


def record_played_site(folder):
    from tests.release import played_site, scene

    facts = scene.play()
    with tempfile.TemporaryDirectory() as scratch, connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(database := Path(scratch, "copy"))])
        (folder / played_site.DATABASE).write_bytes(lzma.compress(database.read_bytes(), preset=9))
        (folder / played_site.FACTS).write_text(json.dumps(facts, indent=1) + "\n")
        with played_site.opened(folder, Path(scratch)) as visit:
            answers = {"pages": visit.crawl()} | visit.play_on()
    (folder / played_site.ANSWERS).write_bytes(lzma.compress(json.dumps(answers, indent=1).encode()))


def record_offers(folder):
    from campaigns.formats.rulesets import write_ruleset
    from tests.release import api_outline, offers, python_names

    for offered in offers.LISTS:
        write_lines(folder / f"{offered.__name__}.txt", sorted(offered()))
    write_lines(folder / "python.txt", python_names.record())
    entries = (json.dumps(dict([entry]), separators=(",", ":"))[1:-1] for entry in api_outline.outline().items())
    write_lines(folder / "api.json", ["{", ",\n".join(entries), "}"])
    (folder / "ruleset.toml").write_text(write_ruleset(offers.HOUSE_RULES), "utf-8")


if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    (record := Path(sys.argv[1], __version__)).mkdir(exist_ok=True)
    record_played_site(record)
    record_offers(record)
    print(f"Wrote {record}. Commit it.")
