from campaigns.core.tasks import refuse as refuse
