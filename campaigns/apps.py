from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        """Where an earlier feature needs a later one, the later one registers here."""
        from accounts.watchers import WATCHERS
        from campaigns.battles.engagement import DEPARTURE_WATCHERS, ENGAGEMENTS
        from campaigns.contracts import at_the_table, clauses
        from campaigns.contracts.engagement import ContractEngagement
        from campaigns.contracts.watcher import ContractWatcher
        from campaigns.core import approvals, watchers
        from campaigns.core.account_watcher import CampaignWatcher
        from campaigns.hub.transfer import setup as transfer
        from campaigns.market import sales, searches
        from campaigns.opposition import setup as opposition
        from campaigns.roster import refits
        from campaigns.roster.company import CompanyWatcher
        from campaigns.roster.construction import acceptance
        from campaigns.squads import setup as squads
        from campaigns.strategic import setup as strategic
        from campaigns.tracker import setup as tracker
        from campaigns.tracker.provisions import PROVIDERS
        from campaigns.tracks import buying, hard_times
        from campaigns.tracks.engagement import TrackEngagement
        from campaigns.tracks.joint.actions import JOIN

        WATCHERS.append(CampaignWatcher())
        ENGAGEMENTS[buying.ENGAGEMENT] = TrackEngagement()
        ENGAGEMENTS[clauses.ENGAGEMENT] = ContractEngagement()
        PROVIDERS[clauses.ENGAGEMENT] = at_the_table.provisions
        watchers.WATCHERS.extend([CompanyWatcher(), ContractWatcher()])
        DEPARTURE_WATCHERS.append(searches.lapse_market)
        approvals.register(
            acceptance.ACCEPT,
            refits.REFIT,
            searches.ROLL,
            sales.SELL,
            JOIN,
            buying.BORROW,
            buying.SECOND_REFIT,
            hard_times.DISBAND,
        )
        for feature in (opposition, tracker, squads, strategic, transfer):
            feature.register()
