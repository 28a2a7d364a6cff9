"""Special rules that a GM writes once for many tracks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from campaigns.core.action import action
from campaigns.core.models import Campaign, Member
from campaigns.core.operation import Can, Operation
from campaigns.tracks.models import SpecialRule, Track
from campaigns.tracks.sight import Sight
from rules.chaos.packs import MOST_RULES, MOST_RULES_USED
from rules.chaos.special_rules import SharedRule, library
from rules.names import count
from rules.refusal import Refusal


def own_rules(campaign: Campaign) -> list[SharedRule]:
    return [rule.shared for rule in SpecialRule.objects.filter(campaign=campaign)]


def uses(track: Track, name: str) -> bool:
    return any(rule["name"].casefold() == name.casefold() for rule in track.shared_rules)


@dataclass(frozen=True)
class SeenRule:
    """A special case has no `row`."""

    name: str
    text: str
    row: SpecialRule | None
    tracks: list[Track]


def rules_seen(member: Member) -> list[SeenRule]:
    """A GM sees them all. Others see the special cases, and the rules of the tracks that they can see."""
    visible = Sight.of(member, whole=True).visible
    rows = SpecialRule.objects.filter(campaign=member.campaign_id)
    own = {row.name.casefold(): row for row in rows if member.is_gm or any(uses(track, row.name) for track in visible)}
    return [
        SeenRule(*rule, own.get(key), [track for track in visible if uses(track, key)])
        for key, rule in sorted(library(row.shared for row in own.values()).items())
    ]


def library_in(op: Operation) -> Mapping[str, SharedRule]:
    return library(rule.shared for rule in op.rows(SpecialRule))


def _called(op: Operation, name: str) -> SpecialRule | None:
    return next((rule for rule in op.rows(SpecialRule) if rule.name.casefold() == name.casefold()), None)


def _renew(op: Operation, name: str, rule: SharedRule | None) -> list[Track]:
    """Replaces, or takes out, each track's copy of the rule that had this name. Gives those tracks."""
    tracks = [track for track in op.rows(Track) if uses(track, name)]
    for track in tracks:
        copies = (
            rule if each["name"].casefold() == name.casefold() else SharedRule(**each) for each in track.shared_rules
        )
        op.save(track, shared_rules=[copy._asdict() for copy in dict.fromkeys(copies) if copy])
    return tracks


def store(op: Operation, rule: SharedRule, row: SpecialRule | None = None) -> SpecialRule:
    """In place of `row`, or else of the rule with its name."""
    row = row or _called(op, rule.name)
    if not row and len(op.rows(SpecialRule)) >= MOST_RULES:
        raise Refusal(f"A campaign holds {MOST_RULES} special rules at most. A GM can remove some.")
    for name in dict.fromkeys([rule.name, row.name if row else rule.name]):
        _renew(op, name, rule)
    return op.save(row or SpecialRule(), **rule._asdict())


def current_copies(op: Operation, rules: Iterable[Mapping[str, str]]) -> list[dict[str, str]]:
    """For a track: each rule as the campaign has it. One that it lacks is added to it."""
    wanted = {rule["name"].casefold(): SharedRule(**rule) for rule in rules}
    if len(wanted) > MOST_RULES_USED:
        raise Refusal(f"A track uses {MOST_RULES_USED} shared rules at most.", field="shared_rules")
    known = library_in(op) if wanted else {}
    return [(known.get(key) or store(op, rule).shared)._asdict() for key, rule in wanted.items()]


def _record(op: Operation, deed: str, **answer: str) -> None:
    """Everyone reads the journal, and the rule may be for a hidden track, so it goes unnamed."""
    op.record(f"{op.member} {deed} a special rule", page=op.campaign.url("special_rules"), **answer)


@action("track.rule", needs=Can.GM)
def write_rule(
    op: Operation, *, name: str, text: str, rule: SpecialRule | None = None, tracks: Sequence[Track] | None = None
) -> None:
    """`tracks` are those that are to use it. Forces that have bought one keep the words that they bought."""
    if _called(op, name) not in (None, rule):
        raise Refusal("Another special rule has that name.", field="name")
    written = store(op, SharedRule(name, text), rule)
    for track in () if tracks is None else op.rows(Track):
        if (track in (tracks or ())) != uses(track, name):
            others = [each for each in track.shared_rules if each["name"] != name]
            op.save(
                track,
                shared_rules=others if uses(track, name) else current_copies(op, [*others, written.shared._asdict()]),
            )
    _record(op, "edited" if rule else "wrote", id=str(written.pk))


@action("track.rule_remove", needs=Can.GM)
def remove_rule(op: Operation, *, rule: SpecialRule) -> None:
    op.retire(rule)
    special_case = library().get(rule.name.casefold())
    if (tracks := _renew(op, rule.name, special_case)) and op.previewing:
        change = "The special case of that name takes its place in" if special_case else "It is taken out of"
        op.note(f"{change} {count(len(tracks), 'track')}.")
    _record(op, "removed")
