"""A pytest plugin: whatever a test makes the product store, an import must be willing to read back."""

import json

import pytest
from django.db import models
from django.db.models.signals import post_save

from campaigns.transfer.columns import Ids, Unfit
from campaigns.transfer.policies import policies
from campaigns.transfer.reading import fits, value_of
from campaigns.transfer.writing import plain

# The database gives these back in its own way, which the round trips cover.
_CONVERTED = models.DecimalField | models.DateTimeField | models.UUIDField | models.ForeignKey


def unreadable(row, names=None):
    if not (policy := policies().get(type(row))) or not policy.carried:
        return
    for name, column in policy.columns.items():
        if not isinstance(column, _CONVERTED) and (names is None or name in names):
            try:
                value_of(policy, name, json.loads(json.dumps(value := getattr(row, name), default=plain)), Ids())
            except Unfit as fault:
                yield f"{policy.name}.{name} {fault}: {value!r:.300}"
    if names is None and not fits(policy, row):
        yield f"{policy.name} contradicts itself: {vars(row)!r:.600}"


@pytest.fixture(autouse=True)
def _all_that_is_stored_can_be_imported():
    faults = []

    def check(instance, update_fields, **signal):
        faults.extend(unreadable(instance, update_fields))

    post_save.connect(check)
    yield
    post_save.disconnect(check)
    assert faults == [], "An export of this would not import. See the feature's export.py."
