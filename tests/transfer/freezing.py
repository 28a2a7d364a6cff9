"""What scripts/freeze_export.py runs. The suite does not collect it."""

from campaigns.transfer import versions, writing
from tests.transfer.moving import FROZEN
from warchest import __version__


def test_freeze(played):
    FROZEN.mkdir(exist_ok=True)
    file = FROZEN / f"format-{versions.VERSION:02}-release-{__version__}.json"
    file.write_bytes(writing.export(played.gm.member))
    print(f"Wrote {file}. Commit it.")
