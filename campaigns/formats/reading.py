"""Recognizes a catalogue's file by its content, and reads it."""

from campaigns.formats import blk, book_tables, mtf, rat, renames
from campaigns.formats.force_generator import Era, Factions, read_generator
from campaigns.formats.listed import UnitList, Unreadable, Unrecognized
from campaigns.formats.text import lines_of
from campaigns.formats.unit_lists import has_list_header, is_unit_list, unit_list_in

Reading = UnitList | rat.TableList | renames.Renames | Era | Factions

UNKNOWN = (
    "It is not a unit list, design, table or force list that Warchest knows. It reads lists from MekBay and MegaMek, "
    ".mtf, .blk and .mul files, name_changes.txt, random assignment tables, force generator XML, and zips of these."
)
_START = 60_000


def is_unmistakable(content: bytes, *, tables: bool = True) -> bool:
    """Whether it begins as only a catalogue's file does. A roster's headings are loose enough to match these too.
    Without `tables`, a title over names and numbers is left open: the numbers could be tons."""
    try:
        lines = lines_of(content[:_START])
    except Unreadable:
        return False
    if renames.has_renames_header(lines) or (tables and rat.is_plain_rat(lines)):
        return True
    return blk.is_blk(lines) or mtf.is_mtf(lines) or book_tables.is_book_table(lines) or is_unit_list(lines)


def read_file(content: bytes, path: str = "") -> Reading:
    """The path only helps to file a table. Raises `Unreadable`, or `Unrecognized` if the format is none of these."""
    start = lines_of(content[:_START])
    # XML may be all on one line.
    if not blk.is_blk(start) and "".join(start).lstrip().startswith("<"):
        return read_generator(content, path)
    lines = lines_of(content)
    if blk.is_blk(lines):
        return blk.blk_in(lines)
    if mtf.is_mtf(lines):
        return mtf.mtf_in(lines)
    if book_tables.is_book_table(lines):
        return book_tables.book_tables_in(lines, path)
    if has_list_header(lines):
        return unit_list_in(lines)
    if renames.is_renames(lines):
        return renames.renames_in(lines)
    if rat.is_rat(lines):
        return rat.rat_in(lines, path)
    raise Unrecognized(UNKNOWN)
