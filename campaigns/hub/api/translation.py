from campaigns.core.api.translation import *  # noqa: F403
