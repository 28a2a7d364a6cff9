"""Naming the member who plays a fight's enemy (ruling 64)."""

from campaigns.battles.models import Battle
from campaigns.core.action import action
from campaigns.core.errors import Conflict, NothingAsked
from campaigns.core.models import Force, Member
from campaigns.core.operation import Can, Operation
from campaigns.core.rights import players_of, seat_of
from campaigns.core.watchers import Watcher
from campaigns.opposition.fight import Fight
from campaigns.opposition.models import Commander, Muster
from rules.refusal import Refusal


def require_no_commander(op: Operation, battle: Battle, force: Force) -> None:
    """For a force that is about to join the battle's fight."""
    named = {each.member_id for each in op.rows(Commander, battle=battle.fight_id)}
    for player in players_of(op, force):
        if player.pk in named:
            raise Refusal(f"{player} commands the enemy at {battle}, so {force} cannot fight there.")


class SeatWatcher(Watcher):
    def seating(self, op: Operation, force: Force, member: Member) -> None:
        fights = {each.battle_id for each in op.rows(Commander, member=member)}
        for battle in op.rows(Battle, force=force) if fights else ():
            if battle.status in Battle.OPEN and battle.fight_id in fights:
                raise Refusal(f"{member} commands the enemy at {battle}, and can join {force} once that is over.")


@action("opposition.commander", needs=Can.GM)
def name_commander(op: Operation, *, battle: Battle, member: Member | None) -> None:
    """With None, nobody plays the enemy any more. What was sealed stays so, or a GM could look by taking it back."""
    fight = Fight.of(battle)
    if battle.opponent_id:
        raise Conflict(f"Players run both sides of {battle}.")
    if not any(each.status in Battle.OPEN for each in fight.battles):
        raise Conflict(f"{battle} is over.")
    earlier = op.rows(Commander, battle=battle.fight_id)
    if [each.member_id for each in earlier] == ([member.pk] if member else []):
        raise NothingAsked(f"{member or 'Nobody'} commands the enemy at {battle} already.")
    if member and not member.plays:
        raise Refusal(f"{member} is not a player here. Change their role first.", field="member")
    for each in fight.battles:
        if member and seat_of(op, each.force_id, member.pk):
            raise Refusal(f"{member} plays {each.force}, which fights in this battle.", field="member")
    for row in earlier:
        op.retire(row)
    if member is None:
        op.record(f"{op.member} left the enemy at {battle} without a commander", page=battle.url("opposition"))
        return
    op.save(Commander(battle_id=battle.fight_id, member=member))
    for muster in op.rows(Muster, battle=battle.fight_id, side=Muster.Side.OPPOSING, revealed=False):
        op.save(muster, sealed=True)
    op.note(f"Until the enemy is revealed, {member} alone sees it. They earn nothing from the battle.")
    op.record(f"{op.member} named {member} to command the enemy at {battle}", page=battle.url("opposition"))
