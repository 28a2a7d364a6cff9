import pytest

from tests.browsers import browser_type_launch_args  # noqa: F401
from tests.cast import Cast


@pytest.fixture
def cast(db):
    return Cast()
