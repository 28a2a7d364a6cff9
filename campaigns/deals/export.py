from campaigns.core.export import Exported
from campaigns.core.export.shapes import Id, Name, Record, between
from campaigns.core.fields import LARGEST_AMOUNT
from campaigns.deals.models import Deal
from campaigns.deals.offers import TAKE_OVER
from campaigns.deals.payments import PAY


class PaymentRequest(Record):
    to: Id
    amount: between(1, LARGEST_AMOUNT)  # type: ignore[valid-type]
    reason: Name


class UnitRequest(Record):
    deal: Id
    unit: Id


TABLES = [
    Exported(
        Deal, {"price": between(0, LARGEST_AMOUNT)}, requests={PAY.kind: PaymentRequest, TAKE_OVER.kind: UnitRequest}
    )
]
