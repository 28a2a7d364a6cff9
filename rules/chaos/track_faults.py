"""Where a track's terms disagree with each other. The editor, a pack and a campaign's file are held to the same."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from rules.chaos.objectives import Condition, TrackObjective, objectives_for
from rules.chaos.roll_tables import tables_of
from rules.refusal import Refusal


class TermFault(NamedTuple):
    """`key` is a term, or a field of the row at `place` in the list `rows`."""

    key: str
    sentence: str
    rows: str = ""
    place: int = 0


def unknown_name(what: str, name: str, known: Sequence[str]) -> str:
    close = "".join(f" Did you mean “{each}”?" for each in get_close_matches(name, known, 1))
    return f"There is no {what} called “{name}”.{close}"


def unknown_objective(name: str, objectives: Sequence[TrackObjective]) -> str | None:
    if not name:
        return "Name an objective, or a group of them."
    if any(each.answers_to(name) for each in objectives):
        return None
    return unknown_name("objective or group", name, [word for each in objectives for word in (each.name, each.group)])


def condition_fault(condition: Condition, terms: Mapping[str, Any]) -> str | None:
    if not condition.names_an_objective:
        return "That result does not ask for an objective." if condition.objective else None
    return unknown_objective(condition.objective, [TrackObjective(**row) for row in terms["objectives"]])


def _objective_faults(objective: TrackObjective, role: str) -> Iterator[tuple[str, str]]:
    if objective.penalty and objective.group:
        yield "group", "A penalty cannot be in a group."
    if objective.most and not objective.counted:
        yield "most", "Only a counted objective has a limit."
    if objective.counts and not objective.counted:
        yield "counts", "Only a counted objective counts kills or losses."
    if (objective.kind or objective.crippled) and not objective.counts:
        yield "kind" if objective.kind else "crippled", "That is only for an objective that counts kills or losses."
    if objective.exclusive and objective.counted:
        yield "exclusive", "Both sides can score a counted objective."
    if objective.side and not role:
        yield "side", "Give the track a role first: attacker or defender."


def faults_in(terms: Mapping[str, Any]) -> Iterator[TermFault]:
    role, objectives = terms.get("role", ""), [TrackObjective(**row) for row in terms["objectives"]]
    for place, objective in enumerate(objectives):
        for key, sentence in _objective_faults(objective, role):
            yield TermFault(key, sentence, "objectives", place)
    if role and objectives and not objectives_for(terms["objectives"], role):
        yield TermFault("role", f"The {role} has no objective.")
    needed = terms.get("salvage_objective", "")
    if terms.get("salvage") == "objective":
        if unknown := unknown_objective(needed, objectives_for(terms["objectives"], role)):
            yield TermFault("salvage_objective", unknown)
    elif needed:
        yield TermFault("salvage_objective", "The salvage rule does not ask for an objective.")
    options = [option["name"] for option in terms.get("options", ())]
    for place, extra in enumerate(terms.get("extra_units", ())):
        name = extra.get("option", "")
        if name and (found := [each.casefold() for each in options].count(name.casefold())) != 1:
            sentence = f"Several options are called “{name}”." if found else unknown_name("option", name, options)
            yield TermFault("option", sentence, "extra_units", place)
    tables = {table.term: table for table in tables_of(terms.get("rolled", ()))}
    for table in tables.values():
        try:
            table.check()
        except Refusal as refusal:
            yield TermFault("rolled", refusal.message)
    for term, roll in terms.get("rolls", {}).items():
        if term in tables and roll > tables[term].bands[-1].most:
            yield TermFault("rolled", "A roll is not on its table.")
