import gc
import random
import re
from itertools import compress

import pytest
from django.conf import settings
from django.core.cache import caches

from rules.dice import RandomDice
from tests import postgres, real_files
from tests.browsers import browser_type_launch_args  # noqa: F401
from tests.sampling import LUCK, drawn, everything, sample  # noqa: F401
from tests.scenes import stage_cast

pytest_plugins = ["tests.fixtures", "tests.notifying", "tests.transfer.readable"]

# Where the two databases can differ: constraints, odd text and numbers, searches, and whole campaigns or sites.
ON_BOTH = (
    "tests/core/test_api",
    "tests/core/test_constraints.py",
    "tests/core/test_filters.py",
    "tests/core/test_forces.py",
    "tests/core/test_numbers.py",
    "tests/catalogue/test_api.py",
    "tests/catalogue/test_design_field.py",
    "tests/catalogue/test_search.py",
    "tests/catalogue/test_typing_in.py",
    "tests/home/test_finding.py",
    "tests/transfer/test_round_trip.py",
    "tests/accounts/test_bad_input.py",
    "tests/accounts/test_close.py",
    "tests/accounts/test_owner.py",
    "tests/warchest/test_postgres.py",
    "tests/warchest/test_requests.py",
    "tests/warchest/test_streams.py",
    "tests/warchest/test_restored_site.py::test_every_frozen",
)
# Random play makes each feature's moves on PostgreSQL, so the whole suite repeats only a sample of its tests there.
FEATURES, ONE_IN = tuple(f"tests/{feature}/" for feature in settings.FEATURES), 6
# These are about pages, each of which the junk input and random play already take through PostgreSQL.
ONLY_ON_SQLITE = re.compile(r"test_(.*pages?|secrecy|secrets|random_histories|editor|tables|bad_files)\.py")
# After the browser tests, the longest. The first two share one survey of the site, so they belong in one process.
LONG = (
    "tests/site/test_every_page.py",
    "tests/site/test_bad_input.py",
    "tests/site/test_secrecy_elsewhere.py",
    "tests/contracts/test_secrecy.py",
    "tests/site/test_random_play.py",
    "tests/site/test_demo.py",
    "tests/release/test_played_site.py",
    "tests/warchest/",
)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that skips, but for absent real files.")
    parser.addoption("--everything", action="store_true", help="Take no samples, and run every test on PostgreSQL too.")


def pytest_configure():
    gc.set_threshold(50_000, 20, 20)


def pytest_collection_finish():
    """Otherwise the collector walks all of Django and every test again and again."""
    gc.freeze()


def pytest_report_header():
    return f"database: {settings.TEST_DATABASE}"


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


def _runs_in_this_pass(item, config):
    if settings.TEST_DATABASE == "sqlite":
        return not item.get_closest_marker("postgres")
    if item.get_closest_marker("browser"):
        return False
    if item.get_closest_marker("postgres") or config.getoption("--everything"):
        return True
    uses_it = item.get_closest_marker("django_db") or "django_db_modify_db_settings" in item.fixturenames
    if not uses_it or ONLY_ON_SQLITE.fullmatch(item.path.name):
        return False
    if item.nodeid.startswith(ON_BOTH) or item.path.name == "test_races.py":
        return True
    named = config.args_source == pytest.Config.ArgsSource.ARGS
    return item.nodeid.startswith(FEATURES) and (named or drawn(item.nodeid, ONE_IN))


def _long_ones_first(items):
    """Each of two workers starts on one half of the list, and whichever ends first takes from the other's tail."""
    first = [item for item in items if item.get_closest_marker("browser")]
    others = [item for item in items if not item.get_closest_marker("browser")]
    long = [item for start in LONG for item in others if item.nodeid.startswith(start)]
    short = [item for item in others if not item.nodeid.startswith(LONG)]
    if not first:
        first = [item for item in long if item.nodeid.startswith(LONG[:2])]
        long = long[len(first) :]
    cut = max(0, len(items) // 2 - len(first))
    return first + short[:cut] + long + short[cut:]


def pytest_collection_modifyitems(config, items):
    wanted = [_runs_in_this_pass(item, config) for item in items]
    config.hook.pytest_deselected(items=[item for item, keep in zip(items, wanted, strict=True) if not keep])
    items[:] = _long_ones_first(list(compress(items, wanted)))


def _excused(report):
    """A test that reads the real files may skip where there are none at all."""
    return hasattr(report, "wasxfail") or (real_files.VARIABLE in report.longrepr[2] and not real_files.FOLDER.is_dir())


def _fail_if_skipped(report, config):
    if report.skipped and config.getoption("--no-skips") and not _excused(report):
        report.outcome, report.longrepr = "failed", f"Not allowed with --no-skips. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each pytest process has a database of its own: a file in its data folder, or a whole cluster."""
    if settings.TEST_DATABASE == "sqlite":
        yield
        return
    if postgres.programs() is None:
        pytest.skip("PostgreSQL is not installed. Put its initdb on PATH to run the tests on it too.")
    with postgres.cluster() as host:
        settings.DATABASES["default"]["HOST"] = host
        yield


@pytest.fixture(autouse=True)
def _fresh_caches():
    for name in ("throttle", "local", "versioned"):
        caches[name].clear()


@pytest.fixture(autouse=True)
def _repeatable_dice(request, monkeypatch):
    """Dice that a test leaves to chance fall alike in every run."""
    luck, seeded = random.Random(request.node.nodeid + LUCK), RandomDice.__init__
    monkeypatch.setattr(
        RandomDice, "__init__", lambda dice, seed=None: seeded(dice, luck.getrandbits(64) if seed is None else seed)
    )


@pytest.fixture
def cast(db):
    return stage_cast()
