"""Short ways to plan a night and to read its tables."""

from datetime import timedelta

from django.utils import timezone

from campaigns.nights import plan as plans
from campaigns.nights.actions import answer_night, plan_night
from campaigns.nights.models import Night
from campaigns.nights.readiness import readiness_of
from tests import play


def plan(cast, title="Friday", ahead=timedelta(days=3), **options):
    options = {"starts_at": timezone.now() + ahead, "place": "The back room", **options}
    return Night.objects.get(pk=plan_night(cast.gm.call(), title=title, **options).answer["id"])


def say(night, answer, *people):
    return [answer_night(person.call(), night=night, answer=answer) for person in people][-1]


def plan_of(night, person):
    return plans.plan_of(play.fresh(person.campaign), play.fresh(night))


def readiness(night, person):
    return readiness_of(plan_of(night, person), person.member)


def seating(night, person):
    """Each table's number and sides."""
    tables = plan_of(night, person).tables
    return [(each.row.number, list(map(str, each.forces)), list(map(str, each.opponents))) for each in tables]
