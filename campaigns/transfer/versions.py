"""The format's version, and the steps that bring an older file up to it.

A new column with a default needs no step, and nor does a new table. Anything else raises `VERSION`, adds a step that
changes the parsed file in place, and freezes a new fixture with `scripts/freeze_export.py`.
"""

from collections.abc import Callable
from typing import Any

from campaigns.migrations._one_log import upgrade_export

FORMAT = "warchest-campaign"
VERSION = 2
# From each version to the next.
UPGRADES: dict[int, Callable[[dict[str, Any]], None]] = {1: upgrade_export}
