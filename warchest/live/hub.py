"""The tabs that listen to one worker."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import UUID

from campaigns.core.changes import Admission, Version


@dataclass(eq=False)
class Tab:
    member_id: UUID
    # The campaign's, as the tab is to be told it. A slow tab is told only the latest.
    version: Version
    notices: int
    ended: bool = False
    has_news: asyncio.Event = field(default_factory=asyncio.Event)

    def hear(self, version: Version, notices: int) -> None:
        """Other members' notices are no news to it."""
        if (version.counter, version.overdue, notices) != (self.version.counter, self.version.overdue, self.notices):
            self.version, self.notices = version, notices
            self.has_news.set()

    def end(self) -> None:
        self.ended = True
        self.has_news.set()


class Hub:
    """All but `watched` is for the event loop's thread alone."""

    def __init__(self) -> None:
        self._tabs: dict[UUID, set[Tab]] = {}
        self._versions: dict[UUID, Version] = {}
        self.closed = False

    def watched(self) -> dict[UUID, Version | None]:
        """Each campaign that has a tab, with what was last published of it."""
        return {campaign_id: self._versions.get(campaign_id) for campaign_id in list(self._tabs)}

    @contextmanager
    def listening(self, admission: Admission) -> Iterator[Tab]:
        campaign_id, member_id, version, notices = admission
        tab = Tab(member_id, max(version, self._versions.get(campaign_id, version)), notices, ended=self.closed)
        self._tabs.setdefault(campaign_id, set()).add(tab)
        try:
            yield tab
        finally:
            self._tabs[campaign_id].remove(tab)
            if not self._tabs[campaign_id]:
                del self._tabs[campaign_id]
                self._versions.pop(campaign_id, None)

    def publish(self, changed: Mapping[UUID, Version | None], notices: Mapping[UUID, int]) -> None:
        """A deleted campaign has no version. `notices` has each member who is still in a campaign that changed."""
        for campaign_id, version in changed.items():
            if version and campaign_id in self._tabs:
                self._versions[campaign_id] = version
            for tab in self._tabs.get(campaign_id, ()):
                if version and tab.member_id in notices:
                    tab.hear(version, notices[tab.member_id])
                else:
                    tab.end()

    def close(self) -> None:
        self.closed = True
        for tabs in self._tabs.values():
            for tab in tabs:
                tab.end()
