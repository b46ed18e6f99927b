"""Where other devices can reach this machine."""

from ipaddress import ip_address

import ifaddr


def network_address(listening_on: str) -> str | None:
    """None if the server listens on this machine alone, or the machine is on no network."""
    if not ip_address(listening_on).is_unspecified:
        return None if ip_address(listening_on).is_loopback else listening_on
    own = [
        ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    usable = [str(address) for address in own if not (address.is_loopback or address.is_link_local)]
    # Home routers hand out 192.168, and 172 is most often a container's bridge.
    return min(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")), default=None)
