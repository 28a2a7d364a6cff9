from typing import Any

from campaigns.core.fields import LineField, RowField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Force
from campaigns.deals.payments import LONGEST_PURPOSE
from campaigns.deals.selectors import partners_of
from campaigns.roster.models import Unit


def _offer_partners(form: ActionForm, force: Force) -> None:
    partners = partners_of(force)
    form.offer("to", partners, blank=None if len(partners) == 1 else "Choose a force")


class PaymentForm(ActionForm):
    to = RowField(label="The other force")
    amount = WholeField(label="Amount", min_value=1)
    reason = LineField(
        label="What it is for", max_length=LONGEST_PURPOSE, help_text="Such as a ransom, a loan repaid or a wager."
    )

    def __init__(self, data: Any, *, force: Force, currency: str) -> None:
        super().__init__(data)
        _offer_partners(self, force)
        self.fields["amount"].label = f"Amount, in {currency}"


class OfferForm(ActionForm):
    unit = RowField(label="Unit")
    to = RowField(label="The other force")
    price = WholeField(label="Price", help_text="0 makes it a gift.")

    def __init__(self, data: Any, *, force: Force, currency: str, unit: str) -> None:
        super().__init__(data, initial={"unit": unit})
        units = Unit.objects.filter(force=force, status=Unit.Status.ACTIVE, provisional=False)
        self.offer("unit", units.defer("build"), blank="Choose a unit")
        _offer_partners(self, force)
        self.fields["price"].label = f"Price, in {currency}"
