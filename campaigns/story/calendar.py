"""The in-game date, worked out from the battles and the GM's settings, so that undoing a battle takes its days back."""

from collections import deque
from collections.abc import Iterable, Sequence
from datetime import date
from uuid import UUID

from campaigns.story.models import Dating

TRACK_DAYS = 30
CONTRACT_DAYS = 90


class Calendar:
    """Forces campaign side by side. Each needs so many days from its own last battle, and time never runs back, so a
    round in which six forces fight a track each takes as long as one track."""

    def __init__(self, year: int, datings: Iterable[Dating]) -> None:
        self._waiting = deque(datings)
        self._set(Dating(date=date(year, 1, 1), track_days=TRACK_DAYS, contract_days=CONTRACT_DAYS))

    def _set(self, dating: Dating) -> None:
        self.today = self._since = dating.date
        self.track_days, self.contract_days = dating.track_days, dating.contract_days
        self._last_fought: dict[UUID, date] = {}

    def reach(self, entry: int) -> None:
        """Take in what a GM set before this entry."""
        while self._waiting and self._waiting[0].after_entry < entry:
            self._set(self._waiting.popleft())

    def fight(self, entry: int, engagement: str, sides: Sequence[UUID]) -> date:
        """The date of the battle that this entry confirmed. A fight in a strategic game takes a day."""
        self.reach(entry)
        days = {"contract": self.contract_days, "strategic": 1}.get(engagement, self.track_days)
        ready = max(self._last_fought.get(side, self._since) for side in sides)
        self.today = max(self.today, date.fromordinal(min(ready.toordinal() + days, date.max.toordinal())))
        self._last_fought |= dict.fromkeys(sides, self.today)
        return self.today
