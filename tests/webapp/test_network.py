"""The address for other machines, on made-up machines."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from webapp.network import network_addresses

CARDS = {
    "lo": ("127.0.0.1", "255.0.0.0"),
    "vboxnet0": ("192.168.56.1", "255.255.255.0"),
    "tun0": ("10.8.0.6", None),
    "eth1": ("10.1.1.9", "255.255.255.0"),
    "wlan0": ("172.20.4.77", "255.255.252.0"),
}
TABLES = {
    "linux": "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\n"
    "tun0\t00000000\t0600080A\t0003\t0\t0\t0\t00000080\t0\t0\t0\n"
    "eth1\t00000000\t0101010A\t0003\t0\t0\t1000\t00000000\t0\t0\t0\n"
    "wlan0\t00000000\t010414AC\t0003\t0\t0\t600\t00000000\t0\t0\t0\n",
    "win32": "Netzwerkziel    Netzwerkmaske     Gateway    Schnittstelle Metrik\r\n"
    "        0.0.0.0        128.0.0.0       10.8.0.6        10.8.0.6      3\r\n"
    "        0.0.0.0          0.0.0.0       10.1.1.1        10.1.1.9    281\r\n"
    "        0.0.0.0          0.0.0.0     172.20.4.1     172.20.4.77     35\r\n",
    "darwin": "Destination        Gateway            Flags        Netif Expire\n"
    "default            link#19            UCSg          tun0\n"
    "default            172.20.4.1         UGScIg       wlan0\n"
    "default            10.1.1.1           UGScIg        eth1\n",
}


@pytest.fixture(autouse=True)
def _cards(monkeypatch):
    cards = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address, netmask=mask)]
        for name, (address, mask) in CARDS.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: cards)
    states = dict.fromkeys(cards, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


@pytest.mark.parametrize("system", TABLES)
def test_the_default_routes_address_comes_first_and_the_others_follow(system, monkeypatch):
    table = TABLES[system]
    monkeypatch.setattr("webapp.network.sys", SimpleNamespace(platform=system))
    monkeypatch.setattr("webapp.network.Path", lambda _: SimpleNamespace(read_text=lambda _: table))
    monkeypatch.setattr("subprocess.run", lambda *_, **__: SimpleNamespace(stdout=table.encode()))
    assert network_addresses() == ["172.20.4.77", "10.1.1.9", "192.168.56.1", "10.8.0.6"]


def test_with_no_table_of_routes_a_home_network_comes_first(monkeypatch):
    monkeypatch.setattr("webapp.network.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setenv("PATH", "")
    assert network_addresses()[0] == "192.168.56.1"
