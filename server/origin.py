"""Keeps out web pages of other sites, which a translator's browser would otherwise let in.

Such a page can send a form here, which `Origin` gives away. Or it can point its own name at this
address (DNS rebinding), which `Host` gives away.
"""

import ipaddress
import re
from collections.abc import Collection

from fastapi import HTTPException, Request

_HOST = re.compile(r"(?:\[(?P<ipv6>[^]]+)\]|(?P<name>[^:]+))(?::\d*)?")


def check_origin(request: Request, allowed_hosts: Collection[str]) -> None:
    headers = request.headers
    host = headers.get("host", "localhost").lower()  # A browser always sends one.
    found = _HOST.fullmatch(host)
    name = found["ipv6"] or found["name"] if found else host
    if not (_cannot_be_rebound(name) or name in allowed_hosts or "*" in allowed_hosts):
        raise HTTPException(
            403, f"this server does not go by the name {name}: start it with --allowed-host {name}"
        )
    origin = headers.get("origin")
    foreign = origin is not None and origin.lower().partition("://")[2] != host
    # An image or a script is fetched without `Origin`. A link that opens the editor is welcome.
    embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not (
        request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    )
    if foreign or embedded:
        raise HTTPException(
            403,
            "pages of other origins may not call this server (a proxy must pass Host unchanged)",
        )


def _cannot_be_rebound(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name == "localhost"
    return True
