"""How a server ends, and what it does when a worker ends first."""

import os
import signal
from contextlib import contextmanager, suppress

import pytest

from tests.warchest.faults import until
from tests.warchest.processes import Visitor, finish, workers_of


@pytest.fixture(scope="module")
def site(started_site):
    return started_site()


@contextmanager
def hangups(handling):
    """A process started meanwhile inherits it."""
    usual = signal.signal(signal.SIGHUP, handling)
    try:
        yield
    finally:
        signal.signal(signal.SIGHUP, usual)


def healthy(server):
    try:
        return Visitor().get(f"{server.url}/health/")[0] == 200
    except OSError:
        return False


def test_ctrl_c_is_left_to_the_server(site):
    with site.serving("--workers", "1") as server:
        [worker] = workers_of(server)
        os.kill(worker, signal.SIGINT)
        assert healthy(server)
        assert workers_of(server) == [worker]
        os.killpg(server.pid, signal.SIGINT)
        assert finish(server) == (0, "", "")


def test_a_stop_that_a_worker_obeys_first_is_no_failure(site):
    with site.serving("--workers", "1") as server:
        [worker] = workers_of(server)
        server.send_signal(signal.SIGSTOP)
        os.killpg(server.pid, signal.SIGTERM)
        until(lambda: worker not in workers_of(server))
        server.send_signal(signal.SIGCONT)
        assert finish(server)[0] == 0


def test_closing_the_terminal_stops_it(site):
    with hangups(signal.SIG_DFL), site.serving() as server:
        os.killpg(server.pid, signal.SIGHUP)
        until(lambda: server.poll() is not None, 30)
        assert finish(server) == (0, "", "")


def test_under_nohup_it_outlives_the_terminal_and_replaces_a_lost_worker_but_not_forever(site):
    with hangups(signal.SIG_IGN), site.serving("--workers", "1") as server:
        [first] = workers_of(server)
        os.killpg(server.pid, signal.SIGHUP)
        os.kill(first, signal.SIGKILL)
        until(lambda: first not in workers_of(server))
        until(lambda: healthy(server))

        def gave_up():
            for worker in workers_of(server):
                with suppress(ProcessLookupError):
                    os.kill(worker, signal.SIGKILL)
            return server.poll() is not None

        until(gave_up)
        status, _, errors = finish(server)
    assert status == 1
    assert " ERROR " in errors
