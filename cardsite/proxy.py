"""Who a request is really from. Forwarded headers count only when a configured proxy sends them."""

from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from cardsite.middleware import Handler


def trust_proxies(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        if not _is_proxy(meta.get("REMOTE_ADDR", "")):
            meta.pop("HTTP_X_FORWARDED_PROTO", None)
            return get_response(request)
        # Each proxy adds to the end, and all before the first stranger is the stranger's own word.
        for hop in reversed(meta.get("HTTP_X_FORWARDED_FOR", "").split(",")):
            try:
                meta["REMOTE_ADDR"] = str(ip_address(hop.strip()))
            except ValueError:
                break
            if not _is_proxy(meta["REMOTE_ADDR"]):
                break
        return get_response(request)

    return middleware


def _is_proxy(text: str) -> bool:
    try:
        return any(
            ip_address(text.removeprefix("::ffff:")) in network for network in settings.TRUSTED_PROXIES
        )
    except ValueError:
        return False
