"""The way around a campaign. The menu has a few areas, and each feature adds its pages to them as tabs."""

from dataclasses import dataclass
from enum import Enum
from uuid import UUID

from campaigns.core.features import features
from campaigns.core.models import Member
from campaigns.core.models.base import path_of


class Area(Enum):
    """In the menu's order, each with its label and icon. It opens its first tab, and is left out if it has none."""

    HOME = "Home", "home"
    OWN_FORCE = "My force", "force"
    FORCES = "Forces", "people"
    MISSIONS = "Missions", "tracks"
    BATTLES = "Battles", "battle"
    STORY = "Story", "story"
    RULES = "Rules", "rules"
    RUN = "Run the campaign", "settings"

    def __init__(self, label: str, icon: str) -> None:
        self.label, self.icon = label, icon


@dataclass(frozen=True)
class Tab:
    """It leads to the first of its `routes`, and the area's tabs stand above all of them. The menu marks the area on
    each page whose `section` is among its `sections`. With a `force_id`, both hold only on that force's pages."""

    area: Area
    label: str
    routes: tuple[str, ...]
    sections: tuple[str, ...]
    order: int
    force_id: UUID | None = None

    def path(self, member: Member) -> str:
        return path_of(self.routes[0], member.campaign_id, *filter(None, [self.force_id]))


class Group(Enum):
    PEOPLE = "People"
    MISSIONS = "Missions"
    RULES = "Rules and designs"
    CAMPAIGN = "The campaign"


@dataclass(frozen=True)
class GmLink:
    """A job on the page Run the campaign. Only a GM is shown it."""

    group: Group
    label: str
    icon: str
    route: str


class Menu:
    def __init__(self, member: Member) -> None:
        every = [each for feature in features() if feature.menu for each in feature.menu(member)]
        self.tabs = sorted((each for each in every if isinstance(each, Tab)), key=lambda tab: tab.order)
        self.gm_links = [each for each in every if isinstance(each, GmLink) and member.is_gm]

    def tabs_in(self, area: Area) -> list[Tab]:
        return [tab for tab in self.tabs if tab.area == area]

    @property
    def areas(self) -> list[Area]:
        return [area for area in Area if self.tabs_in(area)]

    @property
    def in_bar(self) -> list[Area]:
        """What a phone's bar holds beside More."""
        forces = Area.OWN_FORCE if Area.OWN_FORCE in self.areas else Area.FORCES
        return [area for area in self.areas if area in (Area.HOME, forces, Area.MISSIONS, Area.BATTLES)]

    def tab_at(self, route: str, force_id: UUID | None) -> Tab | None:
        return next((tab for tab in self.tabs if route in tab.routes and tab.force_id in (None, force_id)), None)

    def area_of(self, section: str, force_id: UUID | None) -> Area | None:
        """`force_id` is of the force that the page is about, if it is about one."""
        fitting = (tab for tab in self.tabs if section in tab.sections)
        return next((tab.area for tab in fitting if not force_id or tab.force_id in (None, force_id)), None)
