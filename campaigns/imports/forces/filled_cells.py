"""Which cells of a report's draft came from a file, so that the next file can replace them all."""

from collections.abc import Callable, Mapping

# The draft keeps, under this and a cell's name, what the cell held before the file and what the file put in it.
PREFIX = "file-"
_BETWEEN = "\n"


def withdrawn(draft: Mapping[str, str], replaces: Callable[[str], bool]) -> dict[str, str]:
    """The changes that take back the cells that earlier files set. One that someone has changed since stays."""
    changes = {}
    for key, memory in draft.items():
        name = key.removeprefix(PREFIX)
        if name != key and replaces(name):
            before, _, put = memory.partition(_BETWEEN)
            changes[key] = ""
            if draft.get(name, "") == put:
                changes[name] = before
    return changes


def remembered(draft: Mapping[str, str], changes: Mapping[str, str]) -> dict[str, str]:
    """A file's changes to the draft, with the keys that let the next file take them back."""
    before = {name: draft.get(name, "") for name, value in changes.items() if value != draft.get(name, "")}
    return {**changes, **{f"{PREFIX}{name}": f"{was}{_BETWEEN}{changes[name]}" for name, was in before.items()}}
