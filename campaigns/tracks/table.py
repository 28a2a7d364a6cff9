"""What a track brings to the tracker."""

from collections.abc import Iterator

from campaigns.battles.models import Battle
from campaigns.core.models import Member
from campaigns.core.seals import forces_played
from campaigns.tracker.engagements import TableRules
from campaigns.tracker.provisions import ENEMY, US, Arrival, Note, Provisions
from campaigns.tracks.buying import ENGAGEMENT
from campaigns.tracks.models import Purchase


def _notes(purchase: Purchase) -> Iterator[Note]:
    track, played = purchase.as_bought, purchase.scenario
    for place, (option, remarks) in enumerate(played.options_explained):
        if place in purchase.chosen:
            yield Note("Options", option.name, f"{option.text} {remarks}".strip())
    if track.special_rules:
        yield Note("Special rules", "For this track", track.special_rules)
    for rule in track.shared_rules:
        yield Note("Special rules", rule["name"], rule["text"])
    for title, words in played.setting:
        yield Note("Setup", f"{title}: {words}")
    if track.setup:
        yield Note("Setup", "Setting up", track.setup)


class TrackTableRules(TableRules):
    engagement = ENGAGEMENT

    def provisions(self, battle: Battle, member: Member) -> Provisions:
        """The setup is as the reader's force has it, or else the buyer."""
        challenging = battle.opponent_id is not None and battle.opponent_id in forces_played(member)
        if not (purchase := Purchase.objects.filter(battle=battle, challenger=challenging).first()):
            return Provisions()
        played = purchase.scenario
        return Provisions(
            turn_limit=played.turn_limit,
            notes=[*_notes(purchase)],
            arrivals=[
                Arrival(each.turn, ENEMY if each.side == "opposing" else US, each.text)
                for each in played.reinforcements
            ],
        )
