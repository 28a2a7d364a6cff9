"""One Django app with a package for each feature; docs/develop/architecture.md gives their order."""

from campaigns.moves import MOVES
from rules.moves import Moves

Moves(MOVES).install()
