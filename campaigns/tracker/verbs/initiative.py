from campaigns.tracker.events import InitiativeSettled
from campaigns.tracker.pending import PendingTap
from campaigns.tracker.provisions import ENEMY, SIDES, US, other

MOST_TIES = 20


def settle_initiative(tap: PendingTap, standing: dict[str, int]) -> tuple[InitiativeSettled, str]:
    """Each side that has no `standing` total rolls 2d6. On a tie, both roll again."""
    for _ in range(MOST_TIES):
        totals = {side: standing.get(side) or tap.roll(f"for the initiative of {tap.names[side]}") for side in SIDES}
        if totals[US] != totals[ENEMY]:
            winner = max(SIDES, key=totals.__getitem__)
            words = f"{tap.names[winner]} won the initiative, {totals[winner]} to {totals[other(winner)]}"
            return InitiativeSettled(winner, totals), words
        standing = {}
    return InitiativeSettled(), "The initiative is still tied"
