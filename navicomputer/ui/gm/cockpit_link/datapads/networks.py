"""This computer's addresses, with those that a phone is likeliest to reach first."""

import re
from ipaddress import IPv4Address
from typing import NamedTuple

from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

_VIRTUAL = re.compile(
    r"vpn|virtual|vmware|vbox|hyper-v|wsl|tailscale|zerotier|^(u?tun|tap|wg|docker|br|veth|vir|vm|zt)"
)
_KINDS = QNetworkInterface.InterfaceType


class Network(NamedTuple):
    address: str
    name: str
    kind: QNetworkInterface.InterfaceType = _KINDS.Ethernet


def networks(reached: str = "") -> list[Network]:
    """`reached` is the address at which a phone last found us."""
    flags = QNetworkInterface.InterfaceFlag
    found = [
        Network(entry.ip().toString(), interface.humanReadableName(), interface.type())
        for interface in QNetworkInterface.allInterfaces()
        if interface.flags() & flags.IsUp and interface.flags() & flags.IsRunning
        for entry in interface.addressEntries()
        if entry.ip().protocol() is QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    ]
    return ranked(found, reached)


def ranked(found: list[Network], reached: str = "") -> list[Network]:
    def doubts(network: Network) -> tuple[bool, ...]:
        address = IPv4Address(network.address)
        is_virtual = network.kind in (_KINDS.Virtual, _KINDS.Ppp) or bool(_VIRTUAL.search(network.name.lower()))
        return (
            address.is_loopback,
            network.address != reached,
            address.is_link_local,
            is_virtual,
            not address.is_private,
            network.kind is not _KINDS.Wifi,
        )

    return sorted(found, key=doubts)
