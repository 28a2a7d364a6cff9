from pathlib import Path

import pytest

RECORDS = sorted(file.parent for file in Path(__file__).parent.glob("*/api.json"))
assert RECORDS, "No release is recorded. Run scripts/record_release.py."
for_each_release = pytest.mark.parametrize("record", RECORDS, ids=lambda folder: folder.name)


def lines_of(record, name):
    return (record / f"{name}.txt").read_text("utf-8").splitlines()
