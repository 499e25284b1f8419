"""Keeps other web sites away from the app. It wraps the pages and the socket alike.

A page on another site can make a browser send requests here, but cannot forge the `Origin` or
`Sec-Fetch-Site` that the browser adds. By pointing its own name at this machine it can pass for
the same origin, but its name is then in `Host`.
"""

import ipaddress
import socket
from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wrappers import Response

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
        "object-src 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name.lower() == "localhost"


class SameSiteOnly:
    """WSGI middleware for a server that listens on `host`."""

    def __init__(self, application: WSGIApplication, host: str) -> None:
        self._application = application
        self._is_shared = not is_loopback(host)
        machine = socket.gethostname().lower()
        self._names = {host.lower(), machine, f"{machine}.local"}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        refusal = self._refusal(environ)
        answer = (
            Response(refusal[1], refusal[0], SECURITY_HEADERS) if refusal else self._application
        )
        return answer(environ, start_response)

    def _refusal(self, environ: WSGIEnvironment) -> tuple[int, str] | None:
        host = environ.get("HTTP_HOST", "").lower()
        if not self._is_own_host(host):
            return 400, "Refused: the Host header does not name this server.\n"
        if environ.get("HTTP_ORIGIN", f"http://{host}").lower() != f"http://{host}":
            return 403, "Refused: the Origin header names another site.\n"
        is_own_page = environ.get("HTTP_SEC_FETCH_SITE", "none") in ("same-origin", "none")
        if environ["REQUEST_METHOD"] not in ("GET", "HEAD") and not is_own_page:
            return 403, "Refused: this request came from another site.\n"
        return None

    def _is_own_host(self, host: str) -> bool:
        try:
            parts = urlsplit(f"//{host}")
            name, _ = parts.hostname or "", parts.port
        except ValueError:
            return False
        if parts.netloc != host or "@" in host:
            return False
        return is_loopback(name) or (
            self._is_shared and bool(name in self._names or _address(name))
        )
