"""Private namespaces in which another system's root can be used, with this machine's mounts and settings untouched."""

import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bundle.debian import unpack
from bundle.project import NATIVE
from bundle.tools import need

USER_ID = 1000
# Debian 12's Wine can't start Qt 6.9, and its qemu can't run Debian 13's Wine.
NEWER_DEBIAN = "trixie"
# How the kernel tells each machine's programs: an ELF header, and the bits of it that matter.
ELF_MACHINES = {"x86_64": "3e", "aarch64": "b7"}
ELF_HEADER = "7f454c4602010100000000000000000002" + "00{}00"
ELF_MASK = "fffffffffffefe00fffffffffffffffffe" + "ffffff"


def _emulation(machine: str) -> list[str]:
    if machine == NATIVE:
        return []
    qemu = unpack("qemu", NEWER_DEBIAN, NATIVE, ["qemu-user"]).root / f"usr/bin/qemu-{machine}"
    header, mask = (
        "".join(f"\\x{byte:02x}" for byte in bytes.fromhex(digits))
        for digits in (ELF_HEADER.format(ELF_MACHINES[machine]), ELF_MASK)
    )
    rule = f":qemu-{machine}:M::{header}:{mask}:{qemu}:F"
    # Mounted in a user namespace this is a table of its own. Before Linux 6.7 the mount is refused.
    return [
        "mount -t binfmt_misc private /proc/sys/fs/binfmt_misc",
        f"printf %s {shlex.quote(rule)} > /proc/sys/fs/binfmt_misc/register",
    ]


@contextmanager
def _namespaces(kinds: list[str], setup: list[str]) -> Iterator[list[str]]:
    """Yields the words that run a command inside. Leaving ends every process there."""
    script = "; ".join(["set -e", *setup, "echo ready", "read over"])
    inner = ["unshare", *kinds, "--pid", "--fork", "--mount-proc", "sh", "-c", script]
    # It waits for its table of users, which only a process outside may write.
    outer = ["unshare", "--user", "sh", "-c", 'echo; read mapped && exec "$@"', "-", *inner]
    with subprocess.Popen(outer, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as holder:
        assert holder.stdin and holder.stdout
        process = Path(f"/proc/{holder.pid}")
        if holder.stdout.readline():
            for table in ("uid_map", "gid_map"):
                (process / table).write_text("0 0 65536")
            holder.stdin.write("\n")
        if not holder.stdout.readline():
            sys.exit("This machine refused the private namespaces that the proof needs.")
        yield ["nsenter", f"--target={holder.pid}", "--user", *kinds, f"--pid={process}/ns/pid_for_children"]


@contextmanager
def able_to_run(machine: str) -> Iterator[list[str]]:
    """This machine's files and network, and the other machine's programs."""
    with _namespaces(["--mount"], _emulation(machine)) as enter:
        yield enter


@contextmanager
def offline(root: Path, machine: str, shared: dict[str, Path]) -> Iterator[list[str]]:
    """No network but a loopback of its own, and `shared` folders of this machine at the given places in the root."""
    need("ip")
    mounts = []
    for place, folder in {"proc": Path("/proc"), "dev": Path("/dev"), **shared}.items():
        (root / place).mkdir(parents=True, exist_ok=True)
        mounts.append(shlex.join(["mount", "--rbind", str(folder), str(root / place)]))
    with _namespaces(["--mount", "--net"], [*_emulation(machine), *mounts, "ip link set lo up"]) as enter:
        yield enter


def inside(enter: list[str], root: Path, user: int, **environment: str) -> list[str]:
    """The words that run a command in the root, as that user, with nothing of this machine's environment."""
    settings = {"PATH": "/usr/bin:/usr/sbin:/bin:/sbin", "LANG": "C.UTF-8", **environment}
    chroot = ["chroot", f"--userspec={user}:{user}", f"--groups={user}", str(root)]
    return [*enter, *chroot, "/usr/bin/env", "-i", *(f"{name}={value}" for name, value in settings.items())]
