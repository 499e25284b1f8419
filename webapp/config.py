"""Where the server listens and keeps its data."""

import contextlib
import ipaddress
import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from search.core.errors import InputError, quoted
from search.process.workers import all_cores
from webapp.limits import NO_LIMITS, Limits

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8400
MAX_MESSAGE_BYTES = 200_000
USUAL_PORTS = {"http": 80, "https": 443}


def data_folder() -> Path:
    chosen = os.environ.get("PLYGLASS_DATA_DIR")
    return Path(chosen or platformdirs.user_data_dir("plyglass")).expanduser()


def ip_address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def is_loopback(name: str) -> bool:
    address = ip_address(name)
    return address.is_loopback if address else name.lower() == "localhost"


def read_public_url(text: str) -> str:
    """The origin, as a browser writes it."""
    with contextlib.suppress(ValueError):
        url = urlsplit(text.strip().lower())
        is_bare = url.path in ("", "/") and not (url.query or url.fragment or url.username)
        if url.scheme in USUAL_PORTS and url.hostname and is_bare and url.port != 0:
            host = url.netloc.removesuffix(f":{USUAL_PORTS[url.scheme]}")
            return f"{url.scheme}://{host.encode('idna').decode()}"
    raise InputError(
        f"--public-url must be like https://games.example.org, with no path, not {quoted(text)}."
    )


@dataclass(frozen=True)
class Config:
    host: str = DEFAULT_HOST
    data: Path = field(default_factory=data_folder)
    cores: int = field(default_factory=all_cores)
    cluster: str | None = None
    """The address of a Dask scheduler for matches and tuning."""
    public_url: str = ""
    shared_limits: Limits = field(default_factory=Limits)
    code: tuple[Path, ...] = ()
    """The files and folders of users' own code."""
    shares_checks: bool = False

    @property
    def is_shared(self) -> bool:
        """Whether others can reach the server. Then everyone is a visitor, its host too."""
        return bool(self.public_url) or not is_loopback(self.host)

    @property
    def shows_checks(self) -> bool:
        """Whether the lab may say if a loaded file passes `check`, which is someone's mark."""
        return self.shares_checks or not self.is_shared

    @property
    def limits(self) -> Limits:
        return self.shared_limits if self.is_shared else NO_LIMITS


def training_folder(data: Path, game: str) -> Path:
    """Holds a folder for each run of `plyglass train`."""
    return data / "networks" / game
