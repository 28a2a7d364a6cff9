"""A form as a browser holds it, and the checks that every action gets."""

from html import unescape

from campaigns.core.models import Row
from tests import play
from tests.core.clients import FormFields


class Tab:
    """One person's open page."""

    def __init__(self, person, path):
        self.client, self.path = person.client, path
        self._draw(self.client.get(path))
        assert self.reply.status_code == 200

    def _draw(self, reply):
        self.reply = reply
        if reply.status_code != 302:
            fields = FormFields(reply.text)
            self.values, self.names = fields.values, fields.names
        return self

    def __getitem__(self, name):
        return ",".join(self.values.get(name, ()))

    @property
    def text(self):
        return unescape(self.reply.text)

    @property
    def errors(self):
        return {name: " ".join(errors) for name, errors in self.reply.context["form"].errors.items()}

    def fill(self, values=None, **more):
        for name, value in {**(values or {}), **more}.items():
            assert name in self.names, f"The page has no field {name} to fill in."
            self.values[name] = [str(each) for each in (value if isinstance(value, list) else [value])]
        return self

    def send(self, **more):
        return self._draw(self.client.post(self.path, {**self.values, **more}))

    def save(self, *, htmx):
        """Ask for a preview. HTMX swaps in the bill, and leaves the fields as they are."""
        if not htmx:
            return self.send(preview="1")
        self.reply = self.client.post(self.path, {**self.values, "preview": "1"}, headers={"HX-Request": "true"})
        assert self.reply.status_code == 200
        self.values |= FormFields(self.reply.text, fragment=True).values
        return self

    def commit(self):
        """Send it, and agree to the bill if it is shown first."""
        if self.send().reply.status_code == 200:
            self.send()
        assert self.reply.status_code == 302, self.errors
        return self

    def refused(self, field):
        """Send it, and give the message that the page shows beside this field."""
        assert self.send().reply.status_code == 400
        assert self.errors[field] in self.text
        return self.errors[field]


def as_quoted(action, person, **arguments):
    """Act at the price that the preview gave, and check that the entry says and moves just what it said."""
    # A preview trusts the rows that it is given, as a page has only just read them.
    arguments = {name: play.fresh(value) if isinstance(value, Row) else value for name, value in arguments.items()}
    quote = action.preview(person.call(), **arguments)
    entry = action(person.call(shown=quote.price), **arguments)
    assert [(line.currency, line.amount) for line in entry.lines.all()] == [
        (line.currency, line.amount) for line in quote.lines
    ]
    assert (entry.summary, entry.notes) == (quote.summary, quote.notes)
    assert entry.workings == [working.to_json() for working in quote.workings]
    return entry
