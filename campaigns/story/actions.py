"""Writing up battles, bestowing awards, and opening the story to the public."""

import secrets

from campaigns.battles.models import Battle
from campaigns.core.action import action
from campaigns.core.errors import Conflict, Forbidden, NothingAsked
from campaigns.core.models import Force, Member
from campaigns.core.operation import Can, Operation
from campaigns.core.rights import seat_of
from campaigns.roster.models import Crew
from campaigns.story.models import Award, PublicLink, WriteUp, chapter_path
from rules.refusal import Refusal

LONGEST_WRITE_UP = 10_000
MOST_AWARDS = 30
NOT_THEIRS = "Only the players who fought a battle, and a GM, write it up."
NOT_OVER = "A battle is written up once its report is confirmed."


@action("story.write")
def write_up(op: Operation, *, battle: Battle, text: str) -> None:
    forces = (op.get(Force, pk) for pk in battle.sides)
    side = next((force for force in forces if seat_of(op, force, op.member.pk)), None)
    if not side and not op.member.is_gm:
        raise Forbidden(NOT_THEIRS)
    if battle.status != Battle.Status.SETTLED:
        raise Conflict(NOT_OVER)
    if not text.strip() or len(text) > LONGEST_WRITE_UP:
        raise Refusal(f"Write from 1 to {LONGEST_WRITE_UP:,} characters.", field="text")
    (own, *_) = op.rows(WriteUp, about=battle.pk, author=op.member) or [WriteUp(about=battle.pk, author=op.member)]
    if own.text == text:
        raise NothingAsked()
    did = "revised their write-up of" if own.text else "wrote up"
    op.save(own, text=text, voice=side.name if side else "the GM")
    op.record(f"{op.member} {did} {battle}", page=chapter_path(op.campaign.pk, battle.pk))


@action("story.take_down")
def take_down(op: Operation, *, written: WriteUp, reason: str = "") -> None:
    if written.author_id != op.member.pk:
        if not op.member.is_gm:
            raise Forbidden("Only its author and a GM can take a write-up down.")
        if not reason:
            raise Refusal("Say why it comes down. Everyone will see it in the journal.", field="reason")
    if not written.text:
        raise Conflict("That write-up is down already.")
    op.save(written, text="")
    op.outcome.reason = reason
    battle, author = op.cache.any(Battle, written.about), op.get(Member, written.author_id)
    op.record(f"{op.member} took down the write-up of {battle} by {author}", page=op.campaign.url("story"))


@action("story.award", needs=Can.GM)
def bestow(op: Operation, *, crew: Crew, title: str, citation: str = "") -> None:
    if not title:
        raise Refusal("Give the award a name.", field="title")
    if len(op.rows(Award, crew=crew)) >= MOST_AWARDS:
        raise Refusal(f"{crew} has {MOST_AWARDS} awards, which is all that a tunic holds. Withdraw one first.")
    op.save(Award(crew=crew, title=title, citation=citation))
    op.outcome.reason = citation
    op.record(f"{op.member} decorated {crew}: {title}", page=crew.path)


@action("story.award", needs=Can.GM)
def withdraw_award(op: Operation, *, award: Award, reason: str) -> None:
    crew = op.get(Crew, award.crew_id)
    op.retire(award)
    op.outcome.reason = reason
    op.record(f"{op.member} withdrew an award from {crew}: {award}", page=crew.path)


# Both are final: undo must never bring back a link that was revoked.
@action("story.publish", needs=Can.GM, final=True)
def publish(op: Operation) -> None:
    if op.rows(PublicLink):
        raise Conflict("The story has a public link already. Revoke it to make another.")
    op.save(PublicLink(token=secrets.token_urlsafe(24)))
    op.record(f"{op.member} opened the story to anyone who has its link", page=op.campaign.url("story_share"))


@action("story.unpublish", needs=Can.GM, final=True)
def unpublish(op: Operation) -> None:
    if not (links := op.rows(PublicLink)):
        raise Conflict("The story has no public link.")
    for link in links:
        op.retire(link)
    op.record(f"{op.member} revoked the story's public link", page=op.campaign.url("story_share"))
