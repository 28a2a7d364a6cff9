"""The sweeps take a sample of their cases, unless the run has `--everything`."""

import os
import random
from collections import Counter

import pytest

# Each value gives other samples, and other falls of the dice.
LUCK = os.environ.get("WARCHEST_LUCK", "")


def drawn(name, one_in):
    """Whether the thing of this name is in the sample. That does not depend on what else there is."""
    return random.Random(name + LUCK).randrange(one_in) == 0


@pytest.fixture(scope="session")
def everything(pytestconfig):
    return pytestconfig.getoption("--everything")


@pytest.fixture(scope="session")
def sample(everything):
    """`sample(cases, kind)` gives the first `most` cases of each `kind(case)`."""

    def sample(cases, kind, most=1):
        counts = Counter()
        for case in cases:
            counts[key := kind(case)] += 1
            if everything or counts[key] <= most:
                yield case

    return sample
