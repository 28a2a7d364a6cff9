"""What restore refuses before it touches the database."""

import gzip
import json
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command
from django.db import models

from tests.warchest.backups import lines_of, write_lines
from warchest.backups.file import Header, read_lines, writing
from warchest.backups.loading import examine

HEADER = Header("0.1.0", "3067-01-01T00:00:00+00:00", frozenset({("accounts", "0001_initial")}))


@pytest.fixture
def backup(tmp_path, settings):
    settings.MIGRATION_MODULES = {}
    with writing(path := tmp_path / "site.backup", HEADER) as write:
        for line in ({"model": "accounts.user", "columns": ["id"]}, [1], [2], {"rows": 2}):
            write(line)
    assert (examine(path), path.stat().st_mode & 0o777) == (HEADER, 0o600)
    return path


def refusal(path):
    """With no access to the database, which pytest would fail."""
    with pytest.raises(CommandError, match=r"Nothing was changed\.$") as caught:
        call_command("restore", path, "--replace")
    return str(caught.value)


def test_a_file_cut_anywhere_is_refused(backup):
    whole = backup.read_bytes()
    for length in [*range(0, len(whole), 11), len(whole) - 1]:
        backup.write_bytes(whole[:length])
        assert any(words in refusal(backup) for words in ("is damaged or cut short", "is not a file that"))


@pytest.mark.parametrize(
    "content", [b"SQLite format 3\0", *map(gzip.compress, [b"\xff", b"[]", b"{}", b"[" * 10**5])], ids=len
)
def test_a_foreign_file_is_refused(backup, content):
    backup.write_bytes(content)
    assert "is not a file that `warchest backup` wrote" in refusal(backup)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda lines: lines.pop(), "damaged"),
        (lambda lines: lines.pop(2), "damaged"),
        (lambda lines: lines.append([3]), "damaged"),
        (lambda lines: lines[0].update(migrations=7), "damaged"),
        (lambda lines: lines[0].update(migrations=[]), "damaged"),
        (lambda lines: lines[0].update(version=2), "later release"),
        (lambda lines: lines[0]["migrations"].append(["campaigns", "9999_omnimechs"]), "later release"),
    ],
)
def test_a_changed_or_newer_file_is_refused(backup, change, words):
    change(lines := lines_of(backup))
    assert words in refusal(write_lines(backup, lines))


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    assert "No such file" in refusal(tmp_path / "none")
    assert "Is a directory" in refusal(tmp_path)


def test_a_backup_that_fails_leaves_the_last_one(backup):
    before = backup.read_bytes()
    with pytest.raises(OSError, match="full"), writing(backup, HEADER):
        raise OSError("The disk is full")
    assert ([*backup.parent.iterdir()], backup.read_bytes()) == ([backup], before)


def test_a_backup_overwrites_no_other_file(tmp_path):
    (notes := tmp_path / "notes").write_text("Mine")
    with pytest.raises(CommandError, match="is not a backup"):
        call_command("backup", notes)
    assert notes.read_text() == "Mine"


def test_values_come_back_exactly(backup):
    values = {
        models.DateTimeField(): datetime(3067, 1, 2, 3, 4, 5, 678901, UTC),
        models.DecimalField(): Decimal("12.50"),
        models.BinaryField(): bytes(range(256)),
        models.TextField(): "Ō'Brien\r\n\u2028🤖",
        models.JSONField(): {"rows": [2**62, 0.1, None, json.dumps("text")]},
    }
    with writing(backup, HEADER) as write:
        write(list(values.values()))
        write({"rows": 1})
    [(row, _)] = read_lines(backup)
    assert [field.to_python(value) for field, value in zip(values, row, strict=True)] == list(values.values())
