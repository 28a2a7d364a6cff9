from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.core.audit import faults_in
from campaigns.core.models import Campaign
from rules.names import count
from warchest.site import prepare


class Command(BaseCommand):
    help = "Check every balance against its ledger, and every invariant. Exits with 1 on a fault."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare(create=False)
        campaigns, faults = list(Campaign.objects.order_by("created_at")), 0
        for campaign in campaigns:
            for fault in faults_in(campaign):
                self.stdout.write(f"{campaign}: {fault}")
                faults += 1
        if faults:
            raise CommandError(f"{count(faults, 'fault')} in {count(len(campaigns), 'campaign')}.")
        self.stdout.write(f"The books balance in {count(len(campaigns), 'campaign')}.")
