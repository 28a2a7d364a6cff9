from campaigns.core.api.shapes import *  # noqa: F403
