import socket
from ipaddress import ip_address
from types import SimpleNamespace

import pytest
import segno
from django.http.request import split_domain_port, validate_host

from warchest import network
from warchest.management.commands.serve import welcome
from warchest.network import Place, machine_addresses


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


def test_phones_get_a_code_for_the_likeliest_address(monkeypatch, settings, db):
    addresses = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.20")]
    monkeypatch.setattr(network, "machine_addresses", machine_addresses)
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=addresses)])
    text = welcome(Place("0.0.0.0", ip_address("0.0.0.0"), 8000), None)
    drawn = [line[4:-2] for line in text.splitlines() if line.startswith("  █")][1:]
    # A character is two modules, one above the other. Ink is light.
    rows = [[int(mark not in light) for mark in line] for line in drawn for light in ("█▀", "█▄")]
    wanted = [list(row) for row in segno.make_qr("http://192.168.1.20:8000/").matrix]
    assert rows[: len(wanted)] == wanted
    assert "█" not in welcome(Place("localhost", ip_address("127.0.0.1"), 8000), None)
