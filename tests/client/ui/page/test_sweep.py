"""In every state nothing is cut off or overlapped, text has 12 px, and buttons have 44 px.

The slow tests sweep phones and televisions. THIRTYONE_SWEEP=full adds every other combination.
"""

import itertools
import os

import pytest

from tests.client.ui.page.stage import Device
from tests.client.ui.page.states import LONG_NAMES, SHORT_NAMES

SMALLEST_TEXT = 12
LARGE_TEXT = 28
WIDE_FONT = "DejaVu Sans"
SEATS = (2, 5, 9, 14, 20)
PHONES = ((320, 568), (568, 320), (390, 844), (820, 1180), (960, 540), (1920, 1080))
TELEVISIONS = ((960, 540), (1920, 1080))

IN_CI = [
    (Device(320, 568, font=WIDE_FONT), 9, LONG_NAMES),
    (Device(320, 568, text_size=LARGE_TEXT), 20, LONG_NAMES),
    (Device(568, 320, font=WIDE_FONT), 9, LONG_NAMES),
    (Device(568, 320, text_size=LARGE_TEXT), 2, SHORT_NAMES),
    (Device(390, 844, text_size=LARGE_TEXT, font=WIDE_FONT), 5, SHORT_NAMES),
    (Device(820, 1180), 14, LONG_NAMES),
    (Device(960, 540, is_television=True, font=WIDE_FONT), 20, LONG_NAMES),
    (Device(960, 540, is_television=True), 2, SHORT_NAMES),
    (Device(1920, 1080, is_television=True), 14, LONG_NAMES),
]


def every_combination():
    screens = [(*size, False) for size in PHONES] + [(*size, True) for size in TELEVISIONS]
    looks = [(16, "Roboto", SHORT_NAMES), (16, WIDE_FONT, LONG_NAMES)]
    looks.append((LARGE_TEXT, WIDE_FONT, LONG_NAMES))
    for screen, seats, (text_size, font, names) in itertools.product(screens, SEATS, looks):
        yield Device(*screen, text_size, font), seats, names


def faults_on(stage, device, seats, names, smallest_text=SMALLEST_TEXT):
    stage.load(device)
    return [
        f"{state}: {fault}"
        for state in stage.each_state(seats, names)
        for fault in stage.call("faults", smallest_text)
    ]


def describe(value):
    return {SHORT_NAMES: "short", LONG_NAMES: "long"}.get(value, str(value))


def test_a_small_phone_fits_every_state(stage):
    assert faults_on(stage, Device(320, 568), 5, SHORT_NAMES) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("device", "seats", "names"),
    list(every_combination()) if os.environ.get("THIRTYONE_SWEEP") == "full" else IN_CI,
    ids=describe,
)
def test_every_state_fits(stage, device, seats, names):
    assert faults_on(stage, device, seats, names) == []


@pytest.mark.slow
def test_a_television_still_fits_a_crowd_in_smaller_text(stage):
    assert faults_on(stage, Device(960, 540, is_television=True), 40, LONG_NAMES, 6) == []
