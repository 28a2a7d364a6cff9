from campaigns.battles.foes import FOE_SOURCES
from campaigns.opposition.selectors import foes


def register() -> None:
    """Tell the earlier features about this one."""
    FOE_SOURCES.append(foes)
