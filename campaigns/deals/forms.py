from typing import Any

from campaigns.core.fields import LineField, RowField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Force
from campaigns.deals.payments import LONGEST_PURPOSE
from campaigns.deals.selectors import partners_of
from campaigns.roster.models import Unit


class PaymentForm(ActionForm):
    to = RowField(label="To")
    amount = WholeField(label="Amount", min_value=1)
    reason = LineField(
        label="What it is for", max_length=LONGEST_PURPOSE, help_text="Such as a ransom, a loan repaid or a wager."
    )

    def __init__(self, data: Any, *, force: Force, currency: str) -> None:
        super().__init__(data)
        self.offer("to", partners_of(force), blank="Choose a force")
        self.fields["amount"].label = f"Amount, in {currency}"


class OfferForm(ActionForm):
    unit = RowField(label="Unit")
    to = RowField(label="To")
    price = WholeField(label="Price", help_text="0 makes it a gift.")

    def __init__(self, data: Any, *, force: Force, currency: str, unit: str) -> None:
        super().__init__(data, initial={"unit": unit})
        units = Unit.objects.filter(force=force, status=Unit.Status.ACTIVE, provisional=False)
        self.offer("unit", units.defer("build"), blank="Choose a unit")
        self.offer("to", partners_of(force), blank="Choose a force")
        self.fields["price"].label = f"Price, in {currency}"
