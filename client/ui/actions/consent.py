"""Answering the question that comes before a game which needs the person's consent."""

from client.ui.actions import quitting
from client.ui.actions.declaring import ActionGroup
from client.ui.sitting import Sitting

group = ActionGroup()


def _is_asked(sitting: Sitting) -> bool:
    return sitting.session.asked


@group.action("agree", key="a", when=_is_asked, works_offline=True)
def agree_to_play(sitting: Sitting) -> None:
    sitting.session.agree()


@group.action("decline", key="n", when=_is_asked, works_offline=True)
def decline_and_quit(sitting: Sitting) -> None:
    quitting.quit_in_way(sitting, quitting.WayToQuit.DECLINE)
