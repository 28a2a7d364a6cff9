from campaigns.battles.foes import FOE_SOURCES
from campaigns.opposition.selectors import foes


def register() -> None:
    FOE_SOURCES.append(foes)
