"""Real files and published examples, which are kept outside the repository."""

import os
from pathlib import Path

FOLDER = Path(os.environ.get("WARCHEST_SHARED") or Path(__file__).resolve().parents[2] / "shared")
DATA = FOLDER / "data"
EXAMPLES = FOLDER / "examples" / "calculators.json"
# A test that skips for want of the folder names this in its reason.
VARIABLE = "WARCHEST_SHARED"
