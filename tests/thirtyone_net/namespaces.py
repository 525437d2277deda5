"""Computers, a network and a disk of a test's own, made of Linux namespaces.

They are joined to nothing outside, and each lasts only as long as the process that holds it.
"""

import contextlib
import shutil
import subprocess
from pathlib import Path

import pytest


class Namespace:
    def __init__(self, kind, needs):
        tools = ("unshare", "nsenter", *needs)
        if missing := [tool for tool in tools if not shutil.which(tool)]:
            pytest.skip(f"a {kind} namespace needs Linux with {', '.join(missing)}")
        self._holder = subprocess.Popen(
            ["unshare", f"--{kind}", "sh", "-c", "echo ready; exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        if (said := self._holder.stdout.readline().strip()) != "ready":
            self.close()
            pytest.skip(f"can't make a {kind} namespace: {said}")
        self.pid = self._holder.pid
        self.prefix = ("nsenter", f"--target={self.pid}", f"--{kind}", f"--wd={Path.cwd()}")
        """Put before a command, to run it in here."""

    def run(self, script):
        subprocess.run([*self.prefix, "sh", "-ec", script], check=True)

    def close(self):
        self._holder.communicate()


class Computer(Namespace):
    def __init__(self):
        super().__init__("net", needs=("ip", "nft"))
        self.run("ip link set lo up")

    def move_to(self, address):
        self.address = address
        self.run("ip -4 address flush dev eth0")
        if address:
            self.run(f"ip address add {address}/24 broadcast + dev eth0")

    def lose(self, percent):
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
    def __init__(self):
        self._switch = Computer()
        self._switch.run("ip link add switch up type bridge mcast_snooping 0")
        self._computers = []

    def add(self, address):
        """A new computer. With no address it has only IPv6's link-local one."""
        self._computers.append(computer := Computer())
        # Otherwise that address is unusable for its first second or two.
        computer.run("echo 0 > /proc/sys/net/ipv6/conf/default/accept_dad || true")
        self._switch.run(
            f"ip link add port{computer.pid} up type veth peer name eth0 netns {computer.pid}"
        )
        self.plug_in(computer)
        computer.run("ip link set eth0 up")
        computer.move_to(address)
        return computer

    def cut_off(self, computer):
        """At the switch, so that the computer itself is told nothing."""
        self._switch.run(f"ip link set port{computer.pid} nomaster")

    def plug_in(self, computer):
        self._switch.run(f"ip link set port{computer.pid} master switch")

    def close(self):
        for computer in (*self._computers, self._switch):
            computer.close()


class Disk(Namespace):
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
