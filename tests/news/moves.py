from campaigns.news import actions
from campaigns.news.models import Announcement

MOVES = {
    actions.announce: (2, lambda m: {"text": m.one("Dues are due.", "@everyone", " "), "days": m.one(1, None, 0)}),
    actions.take_down: (1, lambda m: {"announcement": m.row(Announcement)}),
}
