"""Passing on the running of a party's table when the leader's phone has gone to sleep.

The table can't see that for itself, because the laptop keeps a sleeping phone's seat connected.
"""

from collections.abc import Sequence

from client.ui.web.guest import Guest
from protocol.wire import messages as m
from protocol.wire.limits import AWAY_WAIT

LEADERS_SILENCE = AWAY_WAIT


def replace_silent_leader(seated: Sequence[Guest]) -> None:
    """Have a leader who has been silent too long hand over to the longest seated who is awake."""
    awake = {guest.name for guest in seated if guest.is_awake}
    for guest in seated:
        session = guest.controls.sitting.session
        leads = session.me is not None and session.me.leads
        if not (leads and session.status and guest.seconds_silent >= LEADERS_SILENCE):
            continue
        for person in session.status.players:  # They are listed in the order in which they came.
            if person.may_lead and not person.leads and person.name in awake:
                session.request(m.HandOver(person.name))
                guest.controls.flush()
                return
