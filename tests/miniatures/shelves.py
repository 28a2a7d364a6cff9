from campaigns.formats.miniature_lists import read_miniatures
from campaigns.miniatures.actions import keep_collection
from campaigns.miniatures.models import Collection


def keep(person, text, **options):
    return keep_collection(person.call(), member=person.member, miniatures=read_miniatures(text.encode()), **options)


def counts_of(person):
    return Collection.objects.get(member=person.member).counts
