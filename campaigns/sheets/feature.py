from campaigns.core.features import Feature

FEATURE = Feature(name="sheets")
