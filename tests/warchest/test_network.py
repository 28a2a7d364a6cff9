import socket
from ipaddress import ip_address

import pytest
from django.http.request import split_domain_port, validate_host

from warchest import network
from warchest.management.commands.serve import welcome
from warchest.network import Place


@pytest.fixture(autouse=True)
def _on_a_club_network(monkeypatch):
    monkeypatch.setattr(network, "machine_addresses", lambda: [ip_address("192.0.2.7"), ip_address("2001:db8::7")])
    monkeypatch.setattr(socket, "gethostname", lambda: "Dropship.lan")


def place(host):
    return Place(host, ip_address(host), 8000)


@pytest.mark.parametrize(
    ("host", "accepted"),
    [
        ("127.0.0.1", []),
        ("192.0.2.7", ["192.0.2.7", "dropship.lan", "dropship.local"]),
        ("0.0.0.0", ["192.0.2.7", "dropship.lan", "dropship.local"]),
        ("::", ["192.0.2.7", "[2001:db8::7]", "dropship.lan", "dropship.local"]),
    ],
)
def test_the_names_that_phones_may_use(host, accepted):
    tried = ["192.0.2.7", "[2001:db8::7]", "dropship.lan", "dropship.local", "192.0.2.8", "example.org"]
    names = place(host).host_names()
    assert [name for name in tried if validate_host(split_domain_port(f"{name}:8000")[0], names)] == accepted


def test_the_welcome_gives_an_address_for_phones(db):
    assert welcome(place("0.0.0.0"), None).splitlines()[:2] == [
        "Warchest is running at http://127.0.0.1:8000/",
        "On the same network: http://192.0.2.7:8000/",
    ]
