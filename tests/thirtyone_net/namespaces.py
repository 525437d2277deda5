"""These helpers give a test its own computers, network and disk, made of Linux namespaces.

The namespaces are joined to nothing outside, and each lasts only as long as its holding process.
"""

import contextlib
import shutil
import subprocess
from pathlib import Path

import pytest


class Namespace:
    """A new namespace of one kind. The test is skipped if this system cannot make one."""

    def __init__(self, kind, needs):
        tools = ("unshare", "nsenter", *needs)
        missing = [tool for tool in tools if not shutil.which(tool)]
        if missing:
            pytest.skip(f"a {kind} namespace needs Linux with {', '.join(missing)}")
        self._holder = subprocess.Popen(
            ["unshare", f"--{kind}", "sh", "-c", "echo ready; exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        first_line = self._holder.stdout.readline().strip()
        if first_line != "ready":
            self.close()
            pytest.skip(f"can't make a {kind} namespace: {first_line}")
        self.pid = self._holder.pid
        self.prefix = ("nsenter", f"--target={self.pid}", f"--{kind}", f"--wd={Path.cwd()}")
        """A command that follows these arguments runs inside the namespace."""

    def run(self, script):
        """Run a shell script inside the namespace."""
        subprocess.run([*self.prefix, "sh", "-ec", script], check=True)

    def close(self):
        self._holder.communicate()


class Computer(Namespace):
    """A computer has its own network adapters and firewall, and shares everything else."""

    def __init__(self):
        super().__init__("net", needs=("ip", "nft"))
        self.run("ip link set lo up")

    def move_to(self, address):
        """Replace the computer's IPv4 address, or just remove it if `address` is None."""
        self.address = address
        self.run("ip -4 address flush dev eth0")
        if address:
            self.run(f"ip address add {address}/24 broadcast + dev eth0")

    def lose_packets(self, percent):
        """Drop this share of the packets that arrive."""
        chance = f"numgen random mod 100 lt {percent}" if percent < 100 else ""
        self.run("nft flush ruleset")
        if percent:
            self.run(f"""
                nft add table inet trouble
                nft 'add chain inet trouble in {{ type filter hook input priority 0; }}'
                nft add rule inet trouble in iifname eth0 {chance} drop
            """)


class Lan:
    """A LAN is one switch and the computers that are plugged into it."""

    def __init__(self):
        self._switch = Computer()
        self._switch.run("ip link add switch up type bridge mcast_snooping 0")
        self._computers = []

    def add(self, address):
        """Plug in a new computer. Given no address, it has only a link-local IPv6 address."""
        computer = Computer()
        self._computers.append(computer)
        # Checking for duplicates would make the IPv6 address unusable for a second or two.
        computer.run("echo 0 > /proc/sys/net/ipv6/conf/default/accept_dad || true")
        self._switch.run(
            f"ip link add port{computer.pid} up type veth peer name eth0 netns {computer.pid}"
        )
        self.plug_in(computer)
        computer.run("ip link set eth0 up")
        computer.move_to(address)
        return computer

    def cut_off(self, computer):
        """Disconnect a computer at the switch, so that the computer itself is told nothing."""
        self._switch.run(f"ip link set port{computer.pid} nomaster")

    def plug_in(self, computer):
        self._switch.run(f"ip link set port{computer.pid} master switch")

    def close(self):
        for computer in (*self._computers, self._switch):
            computer.close()


class Disk(Namespace):
    """A disk of 2 MiB is mounted at `folder`, for the processes inside the namespace only."""

    def __init__(self, folder):
        super().__init__("mount", needs=("mount",))
        folder.mkdir()
        self.run(f"mount -t tmpfs -o size=2m small '{folder}'")
        self._folder = folder
        self._filler = Path(f"/proc/{self.pid}/root{folder}", "filler")

    def fill(self):
        with contextlib.suppress(OSError):
            self._filler.write_bytes(bytes(4 * 2**20))

    def free(self):
        self._filler.unlink()

    def make_read_only(self):
        self.run(f"mount -o remount,ro '{self._folder}'")
