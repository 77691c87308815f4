"""Who may use the teaching pages, which spend the server's processor on request."""

import ipaddress
import re

from fastapi import Request

FORWARDING_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")  # how their names begin


def may_use_lab(request: Request) -> bool:
    setting: bool | None = request.app.state.lab
    return is_local(request) if setting is None else setting


def is_local(request: Request) -> bool:
    """Whether a browser on this machine asks directly. A proxy here connects from loopback too."""
    through_proxy = (
        any(name.startswith(FORWARDING_HEADERS) for name in request.headers)
        or request.scope.get("root_path")
        or request.scope["http_version"] == "1.0"  # no browser's, but that of an nginx that was told nothing
    )
    named = re.sub(r":\d+$", "", request.headers.get("host", "")).strip("[]").lower()
    # The sender chooses the Host header, so the address that it connects from must agree.
    return not through_proxy and is_loopback(named) and is_loopback(request.client and request.client.host)


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False
