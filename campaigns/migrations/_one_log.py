"""From the first release's taps and deeds to events. The database's migration and the upgrade of a version 1 export
both use it. It reads and gives plain values, and must not follow later changes to the code."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any
from uuid import UUID, uuid5

Record = dict[str, Any]
# Those whose one effect has the event's fields as its arguments.
_PLAIN = {
    "count": ("count.1", "card", "what", "by"),
    "tick": ("condition.1", "card", "what", "holds"),
    "place": ("status.1", "card", "status", "turns", "direction", "by"),
    "clear": ("status_end.1", "card", "status"),
    "fail_repair": ("repair_failed.1", "card", "status"),
    "initiative": ("initiative.1", "winner", "totals"),
    "objective": ("objective.1", "place", "met"),
    "seat": ("join.1", "member", "side"),
    "add": ("add.1", "piece"),
    "use": ("clause_use.1", "side", "clause", "success"),
    "shoot": ("artillery.1", "piece", "hex", "spotted", "hit", "moved"),
    "reveal": ("hex_reveal.1", "side", "clause", "hex", "fate"),
}
_MARKS = {"damage": ("damage.1", "level"), "killer": ("kill.1", "killer"), "captor": ("capture.1", "captor")}
_CHOICES = {"turn_limit": ("turn_limit.1", "turns"), "method": ("method.1", "method")}
_BARE = {"reset": "reset.1", "resume": "resume.1", "back": "back.1"}


class UnknownEffects(ValueError):
    """Its message completes a sentence about a damaged file."""


def _plain(name: str, arguments: list[Any]) -> Record:
    if name == "mark":
        card, what, value = arguments
        return {"type": _MARKS[what][0], "card": card, _MARKS[what][1]: value}
    if name == "choose":
        what, value = arguments
        return {"type": _CHOICES[what][0], _CHOICES[what][1]: value}
    kind, *fields = _PLAIN[name]
    return {"type": kind, **dict(zip(fields, arguments, strict=True))}


def _tap_event(verb: str, card: str, effects: list[list[Any]]) -> Record:
    named = defaultdict(list)
    for name, *arguments in effects:
        named[name].append(arguments)
    if verb in _BARE:
        return {"type": _BARE[verb]}
    if verb == "remove":
        return {"type": "remove.1", "card": card}
    if verb == "end":
        return {"type": "end.1", "holder": named["choose"][0][1], "revealed": [each[0] for each in named["clear"]]}
    if verb == "end_turn":
        rolls = [{"side": side, "name": name, "success": success} for side, name, success in named["use"]]
        return {"type": "turn_end.1", "held": next(iter(named["end_turn"][0]), []), "rolls": rolls}
    if verb == "catastrophe":
        hits = max(named["count"][0][2], 0)
        return {"type": "catastrophe.1", "card": card, "hits": hits, "head_destroyed": bool(named["tick"])}
    if not effects:
        return {"type": "note.1"}
    event = _plain(effects[0][0], effects[0][1:])
    for name, *arguments in effects[1:]:
        if name != "blast":
            event[name] = _plain(name, arguments)
        else:
            event |= {"lands": arguments[1]} | ({} if verb == "artillery" else {"reach": arguments[2]})
    return event


def tap_events(taps: Iterable[Record]) -> Iterator[Record]:
    """One table's, in order."""
    numbers = {}
    for tap in taps:
        numbers[tap["key"]] = tap["number"]
        try:
            data = _tap_event(tap["verb"], tap["card"], tap["effects"])
        except (LookupError, TypeError, ValueError):
            raise UnknownEffects(f"“effects” in tap {tap['number']} holds something that it cannot") from None
        same = ("fight", "number", "key", "member", "actor", "created_at", "turn", "verb", "card", "words")
        yield {name: tap[name] for name in (*same, "rolls", "workings")} | {
            "id": str(uuid5(UUID(str(tap["fight"])), str(tap["number"]))),
            "log": "table",
            "takes_back": numbers[tap["takes_back"]] if tap["takes_back"] else None,
            "data": data,
        }


def deed_events(deeds: Iterable[Record], names: Mapping[Any, str]) -> Iterator[Record]:
    """One firefight's, in order. `names` are the members', by id."""
    numbers, rounds = {}, set()
    for deed in deeds:
        numbers[deed["id"]], kind, details = deed["number"], deed["kind"], deed["details"]
        data = {"type": f"{kind}.1", **{name: deed[name] for name in ("involved", "after", "area")}}
        data |= {name: value for name, value in details.items() if name not in ("throws", "typed", "working")}
        data |= {"line": str(deed["refers_to"])} if kind == "clear" else {}
        takes_back = numbers[deed["refers_to"]] if kind == "take_back" else None
        yield {name: deed[name] for name in ("id", "number", "key", "fingerprint", "member", "created_at")} | {
            "log": "firefight",
            "fight": deed["firefight"],
            "actor": names[deed["member"]],
            "turn": len(rounds) + 1,
            "takes_back": takes_back,
            "verb": kind,
            "card": deed["by"],
            "data": data,
            "words": deed["summary"],
            "rolls": [{**throw, "sides": 10, "typed": details["typed"]} for throw in details["throws"]],
            "workings": [details["working"]] if "working" in details else [],
        }
        rounds = rounds | {deed["number"]} if kind == "round" else rounds - {takes_back}


def _exported(rows: list[Record], fight: str, convert: Callable[[list[Record]], Iterator[Record]]) -> list[Record]:
    """A file holds no keys. A tap that is taken back is named by its number, in hexadecimal."""
    logs = defaultdict(list)
    for row in sorted(rows, key=lambda row: row["number"]):
        logs[row[fight]].append(row | {"key": f"{row['number']:016x}", "fingerprint": ""})
    events = (event for log in logs.values() for event in convert(log))
    return [{name: value for name, value in event.items() if name not in ("key", "fingerprint")} for event in events]


def upgrade_export(document: Record) -> None:
    tables = document.get("tables")
    # The reader says what is wrong with such a file.
    if type(tables) is not dict or any(type(table) is not list for table in tables.values()):
        return
    names = {member["id"]: member["name"] for member in tables["member"]}
    tables["tap"] = _exported(tables.get("tap", []), "fight", tap_events)
    tables["deed"] = _exported(tables.get("deed", []), "firefight", lambda log: deed_events(log, names))
