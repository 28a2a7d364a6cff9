"""What a design comes to in a campaign."""

from typing import Any

from django.urls import reverse

from campaigns.catalogue.models import Design, Figures
from campaigns.catalogue.selectors import called, known_to
from campaigns.core.models import Campaign
from campaigns.core.operation import Operation
from rules.names import listed
from rules.ruleset import Ruleset
from rules.working import Worked


def purchase_price(rules: Ruleset, design: Figures) -> Worked:
    return rules.economy.unit_value(design.spec, design.cost).rounded_up()


def workings_of(rules: Ruleset, design: Figures) -> list[Worked]:
    return [purchase_price(rules, design), *rules.economy.ratings([design.spec])]


def _unknown(campaign: Campaign, figures: dict[str, Any]) -> dict[str, str]:
    needed = {"bv": "BV", **({"cost": "cost"} if campaign.rules.economy.uses_design_cost else {})}
    return {name: label for name, label in needed.items() if figures[name] is None}


def _design_of(campaign: Campaign, figures: dict[str, Any]) -> Design | None:
    same = {name: figures[name] for name in ("name", "kind", "tons", "troopers")}
    return called(known_to(campaign), figures["name"]).filter(**same).first()


def completed(campaign: Campaign, offer: Figures) -> dict[str, Any]:
    """Its figures, with a BV or cost that the catalogue has learned since the offer was made."""
    figures = offer.figures()
    design = _design_of(campaign, figures) if (unknown := _unknown(campaign, figures)) else None
    return figures | {name: getattr(design, name) for name in unknown if design}


def ask_for_unknowns(op: Operation, figures: dict[str, Any]) -> None:
    """The preview of a purchase says what is unknown, and leads to where it is entered."""
    if not op.previewing or not (unknown := _unknown(op.campaign, figures)):
        return
    if "bv" in unknown:
        op.note("Its BV is unknown, and it cannot go on a contract without one. You can enter it later on its page.")
    if design := _design_of(op.campaign, figures):
        path = reverse("design_figures", args=[op.campaign.pk, design.pk])
        op.outcome.detours.append((f"Enter its {listed(unknown.values())} first", path))
