from campaigns.core.models import Member
from campaigns.formats.miniature_lists import Miniatures
from campaigns.miniatures.actions import keep_collection


def some_miniatures(m):
    miniatures = [Miniatures(m.one(m.design().name, m.design().chassis, "Nonesuch"), m.one(1, 2, 3)) for _ in range(12)]
    return {"member": m.row(Member), "miniatures": miniatures, "adding": m.one(True, False)}


MOVES = {keep_collection: (2, some_miniatures)}
