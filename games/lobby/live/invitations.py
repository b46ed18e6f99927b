"""A link that other devices can open."""

from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.utils.safestring import SafeString


@dataclass(frozen=True)
class Invitation:
    link: str
    reachable: bool
    """False if the link works on this machine alone."""

    @property
    def qr_code(self) -> SafeString:
        return _qr_code(self.link)


def invite(link: str) -> Invitation:
    """The invitation to a page. In a link to localhost, the network's address is put instead."""
    parts = urlsplit(link)
    if not _is_this_machine(parts.hostname or ""):
        return Invitation(link, reachable=True)
    if settings.NETWORK_ADDRESS:
        return Invitation(parts._replace(netloc=settings.NETWORK_ADDRESS).geturl(), reachable=True)
    return Invitation(link, reachable=False)


def _is_this_machine(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return f".{host}".endswith(".localhost")
    return address.is_loopback or address.is_unspecified


@lru_cache(maxsize=256)
def _qr_code(link: str) -> SafeString:
    code = segno.make_qr(link)
    return SafeString(
        code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="The link as a QR code")
    )
