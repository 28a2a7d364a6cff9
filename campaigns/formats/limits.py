"""The most that a file, and a design's figures, may be."""

FILE_BYTES = 30 * 1024 * 1024
ROWS = 100_000

NAME = 160
TONS = 3_000_000
YEAR = 9999
BV = 1_000_000
COST = 10**13
MOVEMENT = 99
