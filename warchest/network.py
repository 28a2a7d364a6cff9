"""Where the server listens, and by which names it can be reached."""

import errno
import os
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr
from django.core.management import CommandError

IP = IPv4Address | IPv6Address


def _in_url(address: IP) -> str:
    return f"[{address}]" if address.version == 6 else str(address)


def machine_addresses() -> list[IP]:
    """The addresses at which other devices on the network find this machine."""
    listed = (entry.ip for adapter in ifaddr.get_adapters() for entry in adapter.ips)
    found = (ip_address(ip if isinstance(ip, str) else ip[0]) for ip in listed)
    usable = (address for address in found if not (address.is_loopback or address.is_link_local))
    # The likeliest Wi-Fi first. Containers' bridges are mostly in 172.16.0.0/12.
    return sorted(
        usable, key=lambda ip: (ip.version, not str(ip).startswith("192.168."), not str(ip).startswith("10."))
    )


@dataclass(frozen=True)
class Place:
    host: str
    address: IP
    port: int

    @property
    def from_here(self) -> IP:
        if self.address.is_unspecified:
            return ip_address("::1" if self.address.version == 6 else "127.0.0.1")
        return self.address

    @property
    def from_elsewhere(self) -> list[IP]:
        if self.address.is_unspecified:
            return [address for address in machine_addresses() if address.version <= self.address.version]
        return [] if self.address.is_loopback else [self.address]

    def url(self, address: IP) -> str:
        return f"http://{_in_url(address)}:{self.port}"

    def host_names(self) -> list[str]:
        """What a browser may put in its Host header."""
        names = [self.host, *map(_in_url, [self.address, *self.from_elsewhere])]
        if not self.address.is_loopback:
            machine = socket.gethostname()
            names += [machine, f"{machine.partition('.')[0]}.local"]
        return names

    def answers(self) -> bool:
        try:
            with socket.create_connection((str(self.from_here), self.port), timeout=1) as probe:
                # A worker that was forked just now holds a copy, which closing would leave open.
                probe.shutdown(socket.SHUT_RDWR)
        except OSError:
            return False
        return True


def free_place(host: str, port: int) -> Place:
    """Granian shares a busy port with another Granian without a word, so this tries the port first."""
    try:
        family, _, _, _, where = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        with socket.socket(family) as probe:
            if os.name == "posix":
                # Lets a restart take a port whose old connections are still closing.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(where)
            probe.listen()
            return Place(host, ip_address(where[0]), probe.getsockname()[1])
    except (socket.gaierror, UnicodeError):
        raise CommandError(f"“{host}” is not an address. Try --host 0.0.0.0 to serve your network.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Stop what is using it, or give another --port.") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
