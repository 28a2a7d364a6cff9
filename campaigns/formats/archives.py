"""Zip files, within limits."""

import io
import lzma
import zipfile
import zlib
from pathlib import PurePosixPath

from campaigns.formats import limits
from campaigns.formats.cells import printable
from campaigns.formats.listed import Unreadable
from campaigns.formats.text import size

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, NotImplementedError)
_BROKEN = "It is a damaged zip file. Pack it again."


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def checked_zip(content: bytes) -> zipfile.ZipFile:
    """Refuses a bomb by the sizes that it declares. `unpacked` reads no further than those."""
    if len(content) > limits.FILE_BYTES:
        raise Unreadable(f"It is larger than the limit of {size(limits.FILE_BYTES)}. Split it into parts.")
    too_many = Unreadable(f"It holds more than the limit of {limits.FILES:,} files. Split it into parts.")
    # Counted before the directory is parsed, which is slow. An archive stored within another counts too.
    if content.count(b"PK\x01\x02") > limits.FILES:
        raise too_many
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _DAMAGE:
        raise Unreadable(_BROKEN) from None
    total = sum(member.file_size for member in archive.infolist())
    if total > limits.UNPACKED_BYTES:
        raise Unreadable(f"It unpacks to more than the limit of {size(limits.UNPACKED_BYTES)}. Split it into parts.")
    if total > max(2**20, limits.PACKING * len(content)):
        raise Unreadable(f"It unpacks to more than {limits.PACKING} times its size, which no real files do.")
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise Unreadable("It is locked with a password. Pack it again without one.")
    if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in archive.infolist()):
        raise Unreadable("It is packed by an unusual method. Pack it again as an ordinary zip file.")
    return archive


def hidden(name: str) -> bool:
    """What an operating system adds to a folder."""
    parts = PurePosixPath(name).parts
    return any(part.startswith(".") or part.lower() in ("__macosx", "thumbs.db", "desktop.ini") for part in parts)


def members(archive: zipfile.ZipFile) -> list[tuple[str, zipfile.ZipInfo]]:
    named = ((printable(member.filename[-500:]).replace("\\", "/"), member) for member in archive.infolist())
    files = ((name, member) for name, member in named if name and not name.endswith("/") and not hidden(name))
    return sorted(files, key=lambda file: file[0])


def unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(min(member.file_size, limits.FILE_BYTES) + 1)
    except _DAMAGE:
        raise Unreadable(_BROKEN) from None
