"""The most that a file, and a design's figures, may be."""

from rules.units import Kind

FILE_BYTES = 30 * 1024 * 1024
LINES = 100_000

NAME = 160
TONS = 3_000_000
# A ProtoMech's is for one of the Point.
TONS_OF = {Kind.MECH: 200, Kind.FIGHTER: 200, Kind.PROTOMECH: 15, Kind.VEHICLE: 100_000}
YEAR = 9999
BV = 1_000_000
COST = 10**13
MOVEMENT = 99
