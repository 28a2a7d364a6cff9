"""Who may open each page of a campaign. Each feature's `rights.py` says, and the API is held to the same.

The rows in the address are the player's, and the rival plays no part in them. A stranger gets 404 everywhere. That a
page opens does not mean that its form goes through: the action has the last word."""

from tests.features import modules_named

ROLES = ("spectator", "rival", "player", "gm")
MEMBERS, PLAYERS, OWNER_AND_GM, OWNER, GM = set(ROLES), set(ROLES[1:]), {"player", "gm"}, {"player"}, {"gm"}

GROUPS = {"members": MEMBERS, "players": PLAYERS, "owner_and_gm": OWNER_AND_GM, "owner": OWNER, "gm": GM}
WHO = {
    route: GROUPS[group]
    for feature in modules_named("rights").values()
    for group, routes in feature.OPEN_TO.items()
    for route in routes.split()
}
