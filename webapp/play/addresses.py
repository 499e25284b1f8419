"""The ids in the addresses of a visitor's own games, and where other machines find this one."""

import hashlib
import ipaddress
import socket

import psutil

from webapp.storage.database import new_id
from webapp.storage.games import GameStore

_RANDOM_DIGITS = 8
_HOME_NETWORKS = ipaddress.ip_network("192.168.0.0/16"), ipaddress.ip_network("10.0.0.0/8")


def new_own_id(owner: str, games: GameStore) -> str:
    """It ends in a check of its owner, so an address that was passed on can be told as one."""
    while not games.is_free(game_id := _checked(new_id(), owner)):
        pass
    return game_id


def was_made_for(owner: str, game_id: str) -> bool:
    return game_id == _checked(game_id, owner)


def _checked(game_id: str, owner: str) -> str:
    random = game_id[:_RANDOM_DIGITS]
    return (random + hashlib.sha256(f"{owner} {random}".encode()).hexdigest())[: len(game_id)]


def network_addresses() -> list[str]:
    """The likeliest first: containers and VPNs mostly take addresses in other ranges."""
    states = psutil.net_if_stats()
    found = [
        ipaddress.IPv4Address(it.address)
        for card, addresses in psutil.net_if_addrs().items()
        for it in addresses
        if it.family == socket.AF_INET and card in states and states[card].isup
    ]
    found.sort(key=lambda it: [it.is_link_local, *(it not in home for home in _HOME_NETWORKS)])
    return [str(it) for it in found if not it.is_loopback]
