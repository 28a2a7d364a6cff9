"""A member keeps their own collection, and a GM may keep it for them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from campaigns.core.action import action
from campaigns.core.errors import Forbidden, NothingAsked
from campaigns.core.models import Member
from campaigns.core.operation import Can, Operation
from campaigns.formats.miniature_lists import MOST_OF_A_CHASSIS, MOST_ROWS, Miniatures
from campaigns.miniatures.chassis import Chassis, model_of
from campaigns.miniatures.models import Collection
from rules.names import count, listed
from rules.refusal import Refusal

MOST_NAMED = 12


def _counted(chassis: Chassis, miniatures: Iterable[Miniatures]) -> dict[str, int]:
    """A name that the catalogue lacks is kept as it was typed, since a later import may bring it."""
    counts: Counter[str] = Counter()
    spelled: dict[str, str] = {}
    for name, number in miniatures:
        known = chassis.named(name) or name
        counts[spelled.setdefault(model_of(known), known)] += number
    if len(counts) > MOST_ROWS:
        raise Refusal(f"A collection has {MOST_ROWS:,} chassis at most.", field="text")
    for name, number in counts.items():
        if not 0 < number <= MOST_OF_A_CHASSIS:
            raise Refusal(f"That counts {number:,} of {name}. Give from 1 to {MOST_OF_A_CHASSIS}.", field="text")
    return dict(sorted(counts.items()))


def _some(words: list[str]) -> str:
    return listed([*words[:MOST_NAMED], *[f"{len(words) - MOST_NAMED:,} more"] * (len(words) > MOST_NAMED)])


def _describe(op: Operation, chassis: Chassis, before: Counter[str], after: Counter[str]) -> None:
    for deed, change in (("Added", after - before), ("Taken out", before - after)):
        if change:
            op.note(f"{deed}: {_some([f'{number} × {name}' for name, number in sorted(change.items())])}.")
    unknown = [name for name in after - before if not chassis.named(name)]
    for name in unknown[:MOST_NAMED]:
        hint = f" Did you mean {listed(like, 'or')}?" if (like := chassis.like(name)) else ""
        op.note(f"The catalogue has no chassis “{name}”, so it is kept but not used yet.{hint}", grave=True)
    if len(unknown) > MOST_NAMED:
        op.note(f"The catalogue lacks {len(unknown) - MOST_NAMED:,} more of them.", grave=True)


@action("miniatures.keep", needs=Can.MEMBER)
def keep_collection(op: Operation, *, member: Member, miniatures: Sequence[Miniatures], adding: bool = False) -> None:
    """These take the place of the whole collection, unless they are for `adding` to it."""
    if member != op.member and not op.member.is_gm:
        raise Forbidden(f"Only {member} or a GM can change that collection.")
    collection = next(iter(op.rows(Collection, member=member)), None) or Collection(member=member)
    chassis, before = Chassis(op.campaign), Counter[str](collection.counts)
    counts = _counted(chassis, [*(Miniatures(*each) for each in before.items() if adding), *miniatures])
    if counts == collection.counts:
        raise NothingAsked("Nothing has changed. Write a line for each chassis, such as “2 Atlas”.")
    _describe(op, chassis, before, Counter(counts))
    op.save(collection, counts=counts)
    whose = "their collection" if member == op.member else f"the collection of {member}"
    size = f"{count(collection.size, 'miniature')} of {len(counts):,} chassis"
    op.outcome.headline = size
    op.record(f"{op.member} brought {whose} to {size}", page=collection.path)
