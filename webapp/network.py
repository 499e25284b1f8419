"""Where other machines find this one. Only its own tables are read, and nothing is sent."""

import re
import socket
import subprocess
import sys
from ipaddress import IPv4Address, IPv4Interface, IPv4Network
from pathlib import Path

import psutil

_HOME_NETWORKS = IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8")
_LINUX_DEFAULT = re.compile(r"^\S+\t0{8}\t(\w{8})\t\w+\t\d+\t\d+\t(\d+)\t0{8}", re.MULTILINE)
_NETSTAT_DEFAULT = re.compile(
    r"^ *(?:default|0\.0\.0\.0 +0\.0\.0\.0) +(\d+\.\d+\.\d+\.\d+)(?: +[\d.]+ +(\d+))?", re.MULTILINE
)


def network_addresses() -> list[str]:
    """The likeliest first: the one beside the router, and then any in the ranges that homes use.

    A virtual machine's or a VPN's address may be in those ranges too.
    """
    states, routers = psutil.net_if_stats(), _routers()
    found = [
        IPv4Interface((it.address, it.netmask or 32))
        for card, addresses in psutil.net_if_addrs().items()
        for it in addresses
        if it.family == socket.AF_INET and card in states and states[card].isup
    ]
    found.sort(
        key=lambda it: [
            *(router not in it.network for router in routers),
            it.is_link_local,
            *(it.ip not in home for home in _HOME_NETWORKS),
        ]
    )
    return [str(it.ip) for it in found if not it.ip.is_loopback]


def _routers() -> list[IPv4Address]:
    """The gateways of the default routes, by their metrics. A Mac lists them in order."""
    try:
        if sys.platform == "linux":
            found = _LINUX_DEFAULT.findall(Path("/proc/net/route").read_text("latin-1"))
            routes = [(IPv4Address(bytes.fromhex(it)[::-1]), metric) for it, metric in found]
        else:
            run = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5, check=False)
            found = _NETSTAT_DEFAULT.findall(run.stdout.decode("latin-1"))
            routes = [(IPv4Address(it), metric) for it, metric in found]
    except (OSError, subprocess.TimeoutExpired):
        return []
    return [router for router, _ in sorted(routes, key=lambda it: int(it[1] or 0))]
