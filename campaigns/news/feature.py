from collections.abc import Iterator

from campaigns.core.additions import Errand, HomePanel
from campaigns.core.commands import commands_in
from campaigns.core.export import Exported
from campaigns.core.features import Feature
from campaigns.core.menu import GmLink, Group
from campaigns.core.models import Member
from campaigns.core.news import Reporter
from campaigns.core.outbox import PictureSource
from campaigns.news import views
from campaigns.news.models import Announcement, Coverage
from campaigns.news.reporter import report
from campaigns.news.standings import post_due_standings
from campaigns.pictures.selectors import content_of


def menu(member: Member) -> Iterator[GmLink]:
    yield GmLink(Group.PEOPLE, "Make an announcement", "alert", "announce")


FEATURE = Feature(
    name="news",
    commands=commands_in(views),
    api=views.reads,
    menu=menu,
    transfer=[Exported(Announcement), Exported(Coverage, carried=False)],
    provides=[
        Reporter(report),
        PictureSource(content_of),
        Errand(post_due_standings),
        HomePanel("news/_announcements.html", views.on_home, leads=True),
    ],
)
