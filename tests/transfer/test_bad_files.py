"""No edited or cut file gives a 500 or leaves anything behind."""

import json
import os
import random
from contextlib import suppress
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from campaigns.core.models import Force
from campaigns.transfer import reading
from campaigns.transfer.reading import BadFile
from tests.core.clients import said
from tests.scenes import rolled_back
from tests.transfer.moving import FROZEN, arrive, census

EDITS = int(os.environ.get("WARCHEST_EDITS", "8"))
JUNK = [None, True, 0, -1, 7, 2**31, 10**30, 1.5, "", "x", "a\0b", "\ud800", "1e999999999", "1/0", "y" * 3000]
JUNK += [[], {}, [[]], [None], {"a": 1}, str(uuid4()), "9999-12-31T23:59:59-23:00", "javascript:alert(1)"]
DEEP = json.loads("[" * 30 + "]" * 30)


def setting(table, column, value):
    def edit(document):
        (document["tables"][table][0] if table else document)[column] = value

    return edit


BAD = {
    "newer Warchest": setting("", "version", 99),
    "no format version": setting("", "version", True),
    "not a Warchest campaign": setting("", "format", "other"),
    "its tables are missing": setting("", "tables", []),
    "knows no table 'webhook'": lambda document: document["tables"].update(webhook=[]),
    "knows no entry column 'page'": setting("entry", "page", "https://elsewhere.example/"),
    "knows no entry column 'changes'": setting("entry", "changes", []),
    "knows no member column 'user'": setting("member", "user", 1),
    "“name” in force 1 is missing": lambda document: document["tables"]["force"][0].pop("name"),
    "“name” in force 1 is longer than 80": setting("force", "name", "x" * 81),
    "“faction” in force 1 holds something": setting("force", "faction", "martians"),
    "“notes” in entry 1 is nested too deeply": setting("entry", "notes", DEEP),
    "“spent_ammo” in unit 1": setting("unit", "spent_ammo", {"standard": "1e999999999"}),
    "“data” in tap 1": setting("tap", "data", {"type": "__class__"}),
    "“loadout” in soldier 1": lambda document: document["tables"]["soldier"][0]["loadout"].update(more=1),
    "“house_rules” in campaign 1": lambda document: document["campaign"]["house_rules"].update(gone="1"),
    "“house_rules” in contract 1": setting("contract", "house_rules", {"formation.lance": "0"}),
    "approval 1 contradicts itself": setting("approval", "payload", {"unit": 1}),
    "is used twice": lambda document: document["tables"]["crew"].append(document["tables"]["crew"][0]),
    "breaks a rule of the books": setting("force", "wp", -1),
    "fails the audit. Wolfmen holds 5 WP": setting("force", "wp", 5),
    "do not fit together": lambda document: document["tables"].update(envelope=[]),
}


@pytest.mark.parametrize("message", BAD)
def test_an_edited_file_is_refused_with_the_cause_and_leaves_nothing(game, document, message):
    BAD[message](document)
    before = census()
    with pytest.raises(BadFile) as refused:
        arrive(game.stranger.user, document)
    assert message in refused.value.message
    assert census() == before


def test_the_first_formats_taps_are_checked_as_they_are_upgraded(db, first_document):
    first_document["tables"]["tap"][0]["effects"] = [["choose", "__class__", "x"]]
    with pytest.raises(BadFile, match="“effects” in tap 1"):
        reading.read(json.dumps(first_document).encode())


def test_a_file_cannot_name_a_row_of_this_site(game, force, document):
    document["tables"]["line"][0]["force"] = str(force.pk)
    with pytest.raises(BadFile, match="line 1 names a force that is not in it"):
        arrive(game.stranger.user, document)
    document["tables"]["line"][0]["force"] = old = document["tables"]["force"][0]["id"]
    arrival = reading.read(json.dumps(document).replace(old, str(force.pk)).encode())
    assert arrival.rows[Force][0].pk != force.pk


def test_what_is_no_whole_export_gets_a_plain_answer(cast, document, monkeypatch):
    whole, before = json.dumps(document).encode(), census()
    monkeypatch.setattr(reading, "MOST_BYTES", len(whole))
    monkeypatch.setattr(reading, "MOST_VALUES", 100_000)
    for content, message in (
        (b"", "file is empty"),
        (b"Name,Tons\nAtlas,100", "not a Warchest campaign"),
        (b"\xff\xfe\x00", "not a Warchest campaign"),
        (b"[" * 50_000, "not a Warchest campaign"),
        (b'{"format": "warchest-campaign", "version": ' + b"9" * 5000 + b"}", "goes wrong"),
        (whole[: len(whole) // 2], "breaks off"),
        (whole + b" ", "at most"),
        (b"[" + b"0," * 100_000 + b"0]", "at most"),
    ):
        reply = cast.gm.client.post("/campaigns/import/", {"file": SimpleUploadedFile("c.json", content)})
        assert (reply.status_code, message in said(reply)) == (400, True), message
    assert census() == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_reads_the_same(game, document, encoding):
    text = json.dumps(document, ensure_ascii=False, indent=1, sort_keys=True).replace("\n", "\r\n")
    assert reading.read(text.encode(encoding)).rows[Force][0].notes == "<b>Ō'Brien & Söhne</b>"


def places_in(value):
    """(container, key) of every value."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from places_in(item)


def edit_at_random(document, luck):
    """Each table is as likely as another. A value becomes junk, or another of its table's, or goes."""
    places = list(places_in(luck.choice([*document["tables"].values(), document["campaign"], document])))
    holder, key = luck.choice(places)
    if (how := luck.random()) < 0.15:
        del holder[key]
    else:
        alike = [other[name] for other, name in places if type(other[name]) is type(holder[key])]
        holder[key] = json.loads(json.dumps(luck.choice(JUNK if how < 0.7 else alike)))


@pytest.mark.parametrize("file", sorted(FROZEN.glob("*.json")), ids=lambda file: file.stem)
def test_random_edits(game, file):
    text, before = file.read_bytes(), census()
    for seed in range(EDITS):
        edit_at_random(edited := json.loads(text), random.Random(seed))
        with rolled_back():
            with suppress(BadFile):
                arrive(game.stranger.user, edited)
                connection.check_constraints()
                continue
            assert census() == before, seed
