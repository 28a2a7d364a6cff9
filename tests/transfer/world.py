from accounts.models import User
from campaigns.core.action import action
from campaigns.core.models import Member
from campaigns.transfer.claims import STAND_IN, offer
from campaigns.transfer.models import Claim


@action("campaign.import", final=True)
def await_someone(op, *, user):
    offer(op, op.save(Member(user=user, name=user.username[-12:], role="player", present=False)))
    op.record("A place waits to be claimed")


def furnish(world):
    for number in range(world.size):
        user = User.objects.create(username=f"{STAND_IN}{world.cast.prefix}{number}", is_active=False)
        await_someone(world.cast.gm.call(), user=user)
    world.rows["claim"] = {"open": Claim.objects.filter(campaign=world.cast.campaign).first()}
