"""What the GM has set up in this room. It belongs to the computer, and never to a campaign."""

import re
from ipaddress import IPv4Address
from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from navicomputer.frozen import Frozen
from navicomputer.table.cues import RoomCue

SACN_PORT, LIGHTS_IN_A_UNIVERSE = 5568, 170
MOST_LIGHTS = 6 * LIGHTS_IN_A_UNIVERSE
Method = Literal["POST", "PUT", "GET"]


def host_and_port(address: str, usual_port: int) -> tuple[str, int]:
    found = re.fullmatch(r"((?:[\w-]{1,63}\.)*[\w-]{1,63})(?::(\d{1,5}))?", address, re.ASCII)
    if not found or not 0 < (port := int(found[2] or usual_port)) < 2**16:
        raise ValueError("it needs a name or an IPv4 address, such as wled.local or 192.168.1.50, and may add a :port")
    if found[1].replace(".", "").isdigit():
        # The system would take 192.168.50 for 192.168.0.50.
        IPv4Address(found[1])
    return found[1], port


class Call(Frozen):
    method: Method = "POST"
    address: str = Field(max_length=2000)
    body: str = Field(default="", max_length=10_000)

    @field_validator("address")
    @classmethod
    def _plain_http(cls, address: str) -> str:
        parts = urlsplit(address)
        if parts.scheme == "https":
            raise ValueError("Navicomputer has no https, so give the device's http:// address on your own network")
        if parts.scheme != "http":
            raise ValueError("it should begin with http://")
        host_and_port(parts.netloc, 80)
        return address


class Setup(Frozen):
    address: str = Field(default="", max_length=260)
    """Of the sACN receiver. With none, there are only the calls."""
    count: int = Field(default=60, ge=1, le=MOST_LIGHTS, title="Number of lights")
    calls: dict[RoomCue, Call] = Field(default_factory=dict)

    @field_validator("address")
    @classmethod
    def _reachable(cls, address: str) -> str:
        if address:
            host_and_port(address, SACN_PORT)
        return address
