"""Who may change a generated force. Whoever changes one learns of it, so they must be able to see it."""

from uuid import UUID

from campaigns.core.models import Member
from campaigns.opposition.models import Muster
from campaigns.opposition.sight import commanders

NOT_YOURS = "Only a GM can do that, or the enemy's commander until it is revealed."
SEALED = "That force is sealed, from GMs too. Reveal it first, or undo its generation in the journal."


def commands(member: Member, fight_id: UUID) -> bool:
    return commanders().filter(battle=fight_id, member=member).exists()


def bar_to_changing(member: Member, muster: Muster, *, commanding: bool | None = None) -> str:
    """`commanding` says whether they command that fight's enemy, if that is known."""
    if member.is_gm and (muster.revealed or not muster.sealed):
        return ""
    theirs = not muster.revealed and not muster.allied
    if theirs and (commands(member, muster.battle_id) if commanding is None else commanding):
        return ""
    return SEALED if member.is_gm else NOT_YOURS
