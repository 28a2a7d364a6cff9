from campaigns.core.api.reading import *  # noqa: F403
