"""Which addresses and host names belong to the hub's own network."""

import ipaddress
from contextlib import suppress

import ifaddr

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Network = ipaddress.IPv4Network | ipaddress.IPv6Network

# 100.64.0.0/10 is where a VPN such as Tailscale puts its members.
_PRIVATE = "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 fc00::/7"
_LOCAL_NETWORKS = [ipaddress.ip_network(network) for network in _PRIVATE.split()]
# Endings that no name on the internet has.
_LOCAL_ENDINGS = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal", ".test")


def parsed_address(address: str) -> Address | None:
    with suppress(ValueError):
        parsed = ipaddress.ip_address(address)
        return getattr(parsed, "ipv4_mapped", None) or parsed
    return None


def is_loopback(address: str) -> bool:
    return (parsed := parsed_address(address)) is not None and parsed.is_loopback


def _adapters_networks() -> list[Network]:
    """A home's IPv6 addresses are public ones, and so are the IPv4 addresses of some campuses."""
    return [
        ipaddress.ip_network((ip.ip if isinstance(ip.ip, str) else ip.ip[0], ip.network_prefix), strict=False)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]


def is_local_address(address: str) -> bool:
    if (parsed := parsed_address(address)) is None:
        return False
    if parsed.is_loopback or parsed.is_link_local or any(parsed in network for network in _LOCAL_NETWORKS):
        return True
    return any(parsed in network for network in _adapters_networks())


def without_port(host: str) -> str:
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


def is_local_host(host: str) -> bool:
    """Of a Host header."""
    name = without_port(host).lower().removesuffix(".")
    if name in ("127.0.0.1", "0.0.0.0", "::"):
        return True
    return is_local_address(name) if parsed_address(name) else "." not in name or name.endswith(_LOCAL_ENDINGS)
