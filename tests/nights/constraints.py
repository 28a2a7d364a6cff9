from campaigns.nights.models import FeedReset, Reminder, Reply
from tests.core.constraints import copy

BAD_WRITES = {
    "one_reply_a_night": lambda: copy(Reply),
    "one_reminder": lambda: copy(Reminder, id=None),
    "one_reset_for_a_key": lambda: copy(FeedReset, id=None),
}
