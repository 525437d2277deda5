"""The address that phones are given is one that the laptop has now."""

import ipaddress

from protocol.wire.adapters import Adapter
from thirtyone_net.phones.addresses import PageAddresses


def adapter(ip, down=False):
    return Adapter("net", 1, ipaddress.ip_interface(f"{ip}/24"), down)


HOME = adapter("192.168.1.5")
HOTSPOT = adapter("10.0.0.7")
LOOPBACK = adapter("127.0.0.1")


def test_the_address_follows_the_laptop_and_there_may_be_none():
    addresses = PageAddresses("::", 80, [HOME, LOOPBACK])
    assert addresses.shown == "http://192.168.1.5:80/"
    addresses.update([adapter("192.168.1.5", down=True), LOOPBACK])
    assert addresses.shown is None
    assert "not on a network" in addresses.trouble
    addresses.update([HOTSPOT, LOOPBACK])
    assert addresses.shown == "http://10.0.0.7:80/"
    assert addresses.trouble == ""


def test_an_address_that_was_picked_is_shown_whenever_the_laptop_has_it():
    addresses = PageAddresses("0.0.0.0", 80, [HOME, HOTSPOT])
    [other] = addresses.others
    addresses.pick(other)
    addresses.update([HOME])
    assert addresses.shown == "http://192.168.1.5:80/"
    addresses.update([HOME, HOTSPOT])
    assert addresses.shown == other


def test_a_bound_address_that_no_phone_can_reach_is_explained():
    assert "--bind keeps it" in PageAddresses("127.0.0.1", 80, [HOME]).trouble
    assert "no longer has" in PageAddresses("10.0.0.7", 80, [HOME]).trouble


def test_a_second_network_does_not_change_an_address_that_works():
    addresses = PageAddresses("::", 80, [HOME])
    addresses.update([HOTSPOT, HOME])
    assert addresses.shown == "http://192.168.1.5:80/"
