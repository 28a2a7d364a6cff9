"""The frozen backups, and a reader of the format that shares nothing with the product's."""

import gzip
import json
from pathlib import Path

FROZEN = Path(__file__).parent / "frozen"
# Django makes these itself, and drops those of a model that has gone.
MADE_BY_DJANGO = ("auth.permission", "contenttypes.contenttype")


def frozen():
    """Oldest first."""
    found = sorted(FROZEN.glob("*.backup"), key=lambda path: lines_of(path)[0]["made_at"])
    assert found, "There is no frozen backup. Run scripts/freeze.py."
    return found


def demo_of(backup):
    return json.loads(backup.with_suffix(".json").read_text())


def lines_of(path):
    with gzip.open(path) as file:
        return [json.loads(line) for line in file]


def write_lines(path, lines):
    path.write_bytes(gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode(), 1))
    return path


def tables_of(path):
    """Each table's rows, in an order that no database affects."""
    tables = {}
    for line in lines_of(path)[1:-1]:
        if isinstance(line, dict):
            columns, rows = line["columns"], tables.setdefault(line["model"], [])
        else:
            rows.append(dict(zip(columns, line, strict=True)))
    return {name: sorted(rows, key=lambda row: json.dumps(row, sort_keys=True)) for name, rows in tables.items()}


def back_up(site):
    site.do("backup", path := site.folder / "site.backup")
    return path


def restored(site, backup):
    assert site.do("restore", backup).startswith("Restored ")
    kept = tables_of(back_up(site))
    for name, rows in tables_of(backup).items():
        if name in kept and name not in MADE_BY_DJANGO:
            assert {row.get("id") for row in rows} <= {row.get("id") for row in kept[name]}, name
    if lines_of(backup)[0]["migrations"] == lines_of(site.folder / "site.backup")[0]["migrations"]:
        assert kept == tables_of(backup)
    return site
