"""The most that a file, and a design's figures, may be."""

from rules.units import Kind

FILE_BYTES = 30 * 1024 * 1024
LINES = 100_000
LINE = 100_000
# A force's spreadsheet, in all its sheets together: the cells up to each row's last filled one, and their characters.
CELLS = 250_000
CELL_TEXT = 5_000_000
# For all that is imported at once, with every archive unpacked.
FILES = 40_000
UNPACKED_BYTES = 200 * 1024 * 1024
DESIGNS = 150_000
TABLE_ROWS_IN_ALL = 500_000
ARCHIVE_DEPTH = 3
# Text packs to about a tenth. Only a bomb does this much better.
PACKING = 200
XML_DEPTH = 30
XML_ELEMENTS = 300_000
DESIGN_FILE_LINES = 20_000
TABLE_ROWS = 5_000
TABLE_DEPTH = 10
WEIGHT = 1_000_000

NAME = 160
TONS = 3_000_000
# A ProtoMech's is for one of the Point.
TONS_OF = {Kind.MECH: 200, Kind.FIGHTER: 200, Kind.PROTOMECH: 15, Kind.VEHICLE: 100_000}
YEAR = 9999
BV = 1_000_000
COST = 10**13
MOVEMENT = 99
