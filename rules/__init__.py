"""The games' rules as plain functions: no Django, no clock, and dice passed in."""

from rules.moves import MOVES, Moves

Moves(MOVES).install()
