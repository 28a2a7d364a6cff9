import json

from tests.core.clients import Bot


class Caller(Bot):
    """A bot in its person's campaign, which expects to be answered."""

    def __init__(self, person):
        super().__init__(person)
        self.root = f"campaigns/{person.campaign.pk}/"

    def read(self, path):
        reply = self.get(self.root + path)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def rows(self, path):
        return self.read(path)["results"]

    def send(self, path, body=None, *, status=200, key=None):
        reply = self.post(self.root + path, json.dumps({} if body is None else body), key=key)
        assert reply.status_code == status, reply.text
        return reply.json()
