"""The campaign's menu, to which each feature adds its links."""

from dataclasses import dataclass

from campaigns.core.features import features
from campaigns.core.models import Member


@dataclass(frozen=True)
class Link:
    """It is marked on the pages whose `section` is among its `sections`, but if it is about the reader's own force,
    only on that force's pages. Links stand by their `order`: `in_bar` in a phone's bar, and otherwise under More."""

    label: str
    icon: str
    path: str
    sections: tuple[str, ...]
    order: int
    in_bar: bool = False
    own_force: bool = False


def links_for(member: Member) -> list[Link]:
    every = (link for feature in features() if feature.menu for link in feature.menu(member))
    return sorted(every, key=lambda link: link.order)
