"""A GM's announcements, and posting the standings at their word."""

from datetime import timedelta

from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.letters import working_webhook
from campaigns.core.models import Letter, Member, Notice, Touch
from campaigns.core.models.notices import Topic
from campaigns.core.notify import mail
from campaigns.core.operation import Can, Operation
from campaigns.news.models import Announcement
from rules.refusal import Refusal

LONGEST = 1500
MOST_DAYS = 365
MOST_SHOWN = 5


@action("news.announce", needs=Can.GM)
def announce(op: Operation, *, text: str, days: int | None = 7, by_mail: bool = False) -> None:
    """It stays on Home for `days`, or with none until it is taken down."""
    if not text.strip() or len(text) > LONGEST:
        raise Refusal(f"Write from 1 to {LONGEST:,} characters.", field="text")
    if days is not None and not 1 <= days <= MOST_DAYS:
        raise Refusal(f"Show it for 1 to {MOST_DAYS} days.", field="days")
    if sum(not each.until or each.until > op.now for each in op.rows(Announcement)) >= MOST_SHOWN:
        raise Refusal(f"Home shows {MOST_SHOWN} announcements already. Take one down first.")
    made = op.save(Announcement(author=op.member, text=text, until=op.now + timedelta(days=days) if days else None))
    if by_mail:
        notice = Notice(title=f"An announcement from {op.member}", detail=text, button="Home", path=op.campaign.path)
        mail(op, notice, (member.pk for member in op.rows(Member)))
    op.record(f"{op.member} made an announcement", page=op.campaign.path, id=str(made.pk))


@action("news.take_down", needs=Can.GM)
def take_down(op: Operation, *, announcement: Announcement) -> None:
    op.retire(announcement)
    if not op.previewing:
        made = Touch.objects.filter(subject=announcement.pk, entry__kind=announce.kind).values("entry__number")
        Letter.objects.filter(campaign=op.campaign, entry_number__in=made).exclude(status=Letter.Status.SENT).delete()
    op.record(f"{op.member} took down an announcement", page=op.campaign.path)


@action("news.standings", needs=Can.GM, final=True)
def post_standings(op: Operation) -> None:
    if not (hook := working_webhook(op.campaign)):
        raise Conflict("Connect a Discord channel first.")
    if not hook.hears(Topic.STANDINGS):
        raise Conflict("The standings are switched off. Choose what Discord hears first.")
    op.record(f"{op.member} posted the standings to Discord", page=op.campaign.url("notifications"))
