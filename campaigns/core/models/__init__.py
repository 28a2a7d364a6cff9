from campaigns.core.models.base import Journaled, Row
from campaigns.core.models.campaign import Approval, Campaign, Force, Invitation, Member, Role, Seat
from campaigns.core.models.events import Event
from campaigns.core.models.journal import Category, Currency, Entry, Line, Roll, Touch
from campaigns.core.models.notices import Letter, NoMail, Notice, Webhook

__all__ = [
    "Approval",
    "Campaign",
    "Category",
    "Currency",
    "Entry",
    "Event",
    "Force",
    "Invitation",
    "Journaled",
    "Letter",
    "Line",
    "Member",
    "NoMail",
    "Notice",
    "Role",
    "Roll",
    "Row",
    "Seat",
    "Touch",
    "Webhook",
]
