"""The form for a design's costs, which starts from those that it has."""

from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from campaigns.catalogue.selectors import called, designs_in
from campaigns.core import edits
from campaigns.core.models import Campaign
from campaigns.core.tasks import Attempt, FormFactory, Submission, Task
from campaigns.strategic import making
from campaigns.strategic.pricing import VALUES, quotes
from campaigns.strategic.setup_forms import GEAR, CostsForm
from rules.units import Kind


def _form_for(campaign: Campaign, name: str) -> FormFactory:
    initial: dict[str, Any] = {}
    if design := name and called(designs_in(campaign).filter(kind=Kind.MECH), name).first():
        quote = quotes(campaign, campaign.rules, [design])[design.name]
        initial = {"design": design.name, "walk": design.walk, "jump": design.jump, "price": design.cost}
        if quote.costed:
            known = {each: getattr(quote.costed.profile, each) for each in (*VALUES, *GEAR)}
            initial |= {
                each: float(v) if each.endswith("tons") else v for each, v in known.items() if v or each in VALUES
            }
            initial["give"] = "price" if quote.problem else "values"
    return partial(CostsForm, campaign=campaign, initial=initial)


def _design_in(stamp: str) -> str | None:
    try:
        return msgspec.json.decode(stamp, type=dict[str, str]).get("design")
    except (msgspec.DecodeError, UnicodeError):
        return None


class CostsTask(Task):
    """The address names the design only when the page is opened. After that, the form does."""

    def __init__(self, campaign: Campaign, name: str, **context: Any) -> None:
        super().__init__(making.type_costs, _form_for(campaign, name), edits=True, **context)
        self.campaign = campaign

    def attempt(self, submission: Submission) -> Attempt:
        if (data := submission.data) is not None and data.get("drawn"):
            self.stored = _form_for(self.campaign, "".join(filter(str.isprintable, data.get("design", ""))))
            if _design_in(data["drawn"]) != _design_in(edits.stamp(self.stored(None))):
                # The page was drawn for another design, so its values say nothing of changes to this one.
                data = data.copy()
                del data["drawn"]
        return super().attempt(replace(submission, data=data))
