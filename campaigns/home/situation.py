from campaigns.core.situation import Situation as Situation
