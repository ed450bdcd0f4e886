"""Stands in for eight phones, or for a TV, from a process of its own. It prints what it timed, as JSON."""

import json
import sys
import time
from http.client import HTTPConnection
from threading import Thread
from typing import Any

PHONES = 8


def token(number: int) -> str:
    return f"{number:032x}"


class Phone(Thread):
    def __init__(self, port: int, key: str, number: int) -> None:
        super().__init__(daemon=True)
        self._port, self._headers = port, {"X-Key": key, "X-Device": token(number)}
        self.prompt: dict[str, Any] = {}
        self.heard = 0.0
        self.start()

    def run(self) -> None:
        line, seen = HTTPConnection("127.0.0.1", self._port), ""
        while True:
            line.request("GET", f"/view?seen={seen}", headers=self._headers)
            if body := (reply := line.getresponse()).read():
                seen, prompt = reply.headers["X-Version"], json.loads(body)["view"]["prompt"] or {}
                if prompt != self.prompt:
                    self.heard, self.prompt = time.monotonic(), prompt

    def roll(self) -> None:
        line = HTTPConnection("127.0.0.1", self._port)
        line.request("POST", "/do/roll", json.dumps({"request": self.prompt["request"]}), self._headers)
        line.getresponse().read()


def tap(phones: list[Phone], times: int) -> list[tuple[float, float]]:
    """When each tap was made, and when the last phone had its result."""
    found = []
    for _ in range(times):
        while not all(phone.prompt.get("called") for phone in phones):
            time.sleep(0.05)
        time.sleep(0.8)
        tapped = time.monotonic()
        phones[0].roll()
        while any(phone.heard < tapped for phone in phones):
            time.sleep(0.02)
        found.append((tapped, max(phone.heard for phone in phones)))
    return found


def frames_a_second(port: int, code: str, seconds: float) -> float:
    line, began, count = HTTPConnection("127.0.0.1", port), time.monotonic(), 0
    while time.monotonic() < began + seconds:
        line.request("GET", "/frame", headers={"X-Key": code})
        count += line.getresponse().read().startswith(b"\xff\xd8")
    return count / (time.monotonic() - began)


def main(task: str, port: str, key: str, amount: str) -> None:
    if task == "watch":
        print(frames_a_second(int(port), key, float(amount)))
        return
    phones = [Phone(int(port), key, number) for number in range(PHONES)]
    if task == "tap":
        print(json.dumps(tap(phones, int(amount))))
    else:
        time.sleep(float(amount))
        print("null")


if __name__ == "__main__":
    main(*sys.argv[1:])
