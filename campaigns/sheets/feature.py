from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.sheets import marking

FEATURE = Feature(name="sheets", commands=commands_in(marking))
