from campaigns.core.founding import start_campaign as start_campaign
